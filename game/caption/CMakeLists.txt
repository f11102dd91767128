hr_library(game_caption game_hud game_path)
