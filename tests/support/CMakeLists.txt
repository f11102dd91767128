hr_library(test_support hr_base PkgConfig::CMOCKA)
