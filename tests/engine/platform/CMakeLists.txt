hr_tests(hr_platform PkgConfig::SDL2)
if(TARGET test_platform_window)
  # The desktop's libraries keep memory that a leak check would report.
  set_property(TEST platform.window APPEND PROPERTY LABELS unsanitized)
endif()
