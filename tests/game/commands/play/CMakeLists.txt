hr_tests(game_play test_sim_shared PkgConfig::SDL2)
hr_script_tests()
add_dependencies(test_play_shared baked)
set_tests_properties(play.screens play.field play.gamepad play.random_player play.ui_cost
                     play.whole_game PROPERTIES ENVIRONMENT HEADROOM_DATA=${PROJECT_BINARY_DIR})
set_tests_properties(play.random_player PROPERTIES LABELS "play;threads")
# The desktop's libraries keep memory that a leak check would report.
set_tests_properties(play.window play.wayland play.nothing_lost
                     PROPERTIES LABELS "play;script;unsanitized")
set_property(TEST play.gamepad play.random_player APPEND PROPERTY ENVIRONMENT
             LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp)
