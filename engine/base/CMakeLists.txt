hr_library(hr_base Threads::Threads m)
if(WIN32)
  target_link_libraries(hr_base PUBLIC winmm)
endif()
