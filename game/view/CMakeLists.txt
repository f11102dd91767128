hr_library(game_view game_sim game_world hr_render shaders_sw)
add_dependencies(game_view baked)
