hr_library(game_path game_assets game_sim game_text game_world)
