hr_library(game_scale game_cli game_loop hr_scale)
