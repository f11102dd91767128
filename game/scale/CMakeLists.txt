hr_library(game_scale game_cli hr_scale)
