hr_library(test_support hr_base PkgConfig::CMOCKA)
if(WIN32)
  target_link_libraries(test_support PUBLIC -l:libwinpthread.a) # for clock_gettime
endif()
