pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
hr_library(game_report hr_base hr_pacing game_text PkgConfig::JANSSON ${CSV_LIBRARY} Stb::headers)
