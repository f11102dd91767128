hr_library(game_loop game_assets game_cli game_sim game_view game_world
           hr_display hr_platform hr_render)
