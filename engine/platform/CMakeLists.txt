pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.18)
hr_library(hr_platform hr_base hr_image hr_scale)
target_link_libraries(hr_platform PRIVATE PkgConfig::SDL2)
