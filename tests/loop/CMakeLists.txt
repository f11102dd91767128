hr_tests(game_loop)
add_dependencies(test_loop_frames baked)
set_tests_properties(loop.frames PROPERTIES ENVIRONMENT HEADROOM_DATA=${PROJECT_BINARY_DIR}
                                            LABELS "loop;threads")
