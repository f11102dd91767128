hr_library(game_compare game_cli game_hud game_loop game_path game_report game_scale hr_platform
           hr_scale hr_ui Threads::Threads)
