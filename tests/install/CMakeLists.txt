hr_script_tests()
set_property(TEST install.game install.package APPEND PROPERTY LABELS unsanitized)
