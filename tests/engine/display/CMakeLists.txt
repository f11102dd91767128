hr_tests(hr_display)
set_property(TEST display.planes APPEND PROPERTY LABELS threads)
target_link_options(test_display_start PRIVATE
                    LINKER:--wrap=hr_thread_start,--wrap=hr_allocate_large,--wrap=calloc)
