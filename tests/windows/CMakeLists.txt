# tools/windows.sh runs these, once it has made the zip.
if(WIN32)
  hr_script_tests()
endif()
