hr_library(game_sim game_world hr_base PkgConfig::CGLM)
