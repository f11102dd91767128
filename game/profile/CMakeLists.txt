pkg_check_modules(INIH REQUIRED IMPORTED_TARGET GLOBAL inih)
hr_library(game_profile game_cli game_loop game_text hr_platform PkgConfig::INIH)
