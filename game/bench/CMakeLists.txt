hr_library(game_bench game_caption game_cli game_frame_csv game_loop game_path game_report
           hr_scale)
target_compile_definitions(game_bench PRIVATE HEADROOM_VERSION="${PROJECT_VERSION}")
