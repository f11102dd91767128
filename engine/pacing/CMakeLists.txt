# The pacing library needs the C library alone. It is part of Headroom's build, and a project of
# its own:  cmake -S engine/pacing -B build-pacing && cmake --build build-pacing
cmake_minimum_required(VERSION 3.20)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(HeadroomPacing VERSION 0.2.0 LANGUAGES C)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  add_compile_definitions(_GNU_SOURCE)
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

file(GLOB sources CONFIGURE_DEPENDS *.c internal/*.c)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "system_posix\\.c$")
  set(system_libraries winmm)
else()
  list(FILTER sources EXCLUDE REGEX "system_windows\\.c$")
  set(system_libraries m pthread)
endif()
file(GLOB headers CONFIGURE_DEPENDS *.h)
get_filename_component(root ../.. ABSOLUTE)
set(include_folder ${CMAKE_INSTALL_INCLUDEDIR}/headroom)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/HeadroomPacing)

add_library(hr_pacing STATIC ${sources})
add_library(Headroom::pacing ALIAS hr_pacing)
target_compile_features(hr_pacing PRIVATE c_std_17)
target_include_directories(hr_pacing PUBLIC $<BUILD_INTERFACE:${root}>
                                            $<INSTALL_INTERFACE:${include_folder}>)
target_link_libraries(hr_pacing PUBLIC ${system_libraries})
set_target_properties(hr_pacing PROPERTIES EXPORT_NAME pacing POSITION_INDEPENDENT_CODE ON)

# Both package files find the library from their own place, so an installed tree can be moved.
file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR}/headroom)
list(JOIN system_libraries " -l" pkgconfig_libraries)
configure_file(headroom-pacing.pc.in headroom-pacing.pc @ONLY)
write_basic_package_version_file(HeadroomPacingConfigVersion.cmake COMPATIBILITY SameMajorVersion)

install(TARGETS hr_pacing EXPORT HeadroomPacing COMPONENT pacing)
install(FILES ${headers} DESTINATION ${include_folder}/engine/pacing COMPONENT pacing)
install(EXPORT HeadroomPacing NAMESPACE Headroom:: FILE HeadroomPacingConfig.cmake
        DESTINATION ${package_folder} COMPONENT pacing)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/HeadroomPacingConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT pacing)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/headroom-pacing.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT pacing)
