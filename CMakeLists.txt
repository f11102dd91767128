cmake_minimum_required(VERSION 3.20)
project(Headroom VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "A demo game drawn by the CPU, with dynamic resolution")

option(HEADROOM_WERROR "Treat compiler warnings as errors" OFF)
option(HEADROOM_TESTS "Build the tests, which need cmocka" OFF)
option(HEADROOM_EMULATE_WIDTHS "Make 8 and 16 lanes of 4, to test them on any x86 processor" OFF)
set(HEADROOM_SANITIZE "" CACHE STRING "Value of -fsanitize=, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(tools/cmake/compiler.cmake)
include(tools/cmake/kernels.cmake)
include(tools/cmake/targets.cmake)

find_package(PkgConfig REQUIRED)
pkg_check_modules(CGLM REQUIRED IMPORTED_TARGET GLOBAL cglm)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED DOC "The folder of stb's headers")
add_library(Stb::headers INTERFACE IMPORTED GLOBAL)
target_include_directories(Stb::headers INTERFACE ${STB_INCLUDE_DIR})

# From the bottom up: a folder can depend only on those before it.
hr_add_folders(engine base image pacing render scale temporal ui display platform)
add_subdirectory(shaders_sw)
hr_add_folders(game/support text cli report)
hr_add_folders(game world sim path)
hr_add_folders(game view loop hud)
hr_add_folders(game/commands scale replay shot bench compare play)
add_subdirectory(game)
hr_add_folders(tools baker peers)
include(tools/cmake/notices.cmake)
if(WIN32)
  add_subdirectory(assets/windows windows) # in a build folder, assets/ is a link to the source
  include(tools/cmake/install_windows.cmake)
else()
  include(tools/cmake/install.cmake)
  include(tools/cmake/install_engine.cmake)
endif()

if(HEADROOM_TESTS)
  enable_testing()
  pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)
  add_subdirectory(tests)
endif()
