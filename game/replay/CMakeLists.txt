hr_library(game_replay game_cli game_report hr_pacing)
