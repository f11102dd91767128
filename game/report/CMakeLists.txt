pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
find_library(CSV_LIBRARY csv REQUIRED)
hr_library(game_report game_text hr_pacing PkgConfig::JANSSON ${CSV_LIBRARY})
