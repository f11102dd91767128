hr_library(game_compare hr_base hr_image hr_scale hr_ui hr_platform game_cli game_loop game_report
           game_path game_hud PkgConfig::DEFLATE)
