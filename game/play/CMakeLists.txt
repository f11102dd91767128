hr_library(game_play game_cli game_frame_csv game_hud game_loop game_overlay game_path game_profile
           game_sound)
