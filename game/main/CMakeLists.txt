hr_program(headroom
  game_bench
  game_cli
  game_compare
  game_play
  game_replay
  game_shot
  game_scale
)
target_compile_definitions(headroom PRIVATE HEADROOM_VERSION="${PROJECT_VERSION}")
