hr_tests(hr_display)
set_property(TEST display.planes APPEND PROPERTY LABELS threads)
