hr_library(game_shot game_caption game_cli game_loop game_path hr_scale)
