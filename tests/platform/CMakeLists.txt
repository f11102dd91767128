hr_tests(game_sound hr_platform PkgConfig::SDL2)
