hr_library(game_world hr_base m)
