hr_library(game_sound game_sim hr_platform)
