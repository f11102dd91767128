hr_library(game_hud hr_ui)
