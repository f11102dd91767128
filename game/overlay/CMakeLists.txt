hr_library(game_overlay game_hud game_loop)
