pkg_check_modules(ZIMG IMPORTED_TARGET GLOBAL zimg)
pkg_check_modules(MESA IMPORTED_TARGET GLOBAL egl gl)

# The scaler's tests use this one too.
if(ZIMG_FOUND)
  add_library(peers_zimg STATIC)
  hr_add_sources(peers_zimg zimg_scaler.c)
  target_link_libraries(peers_zimg PUBLIC hr_scale PkgConfig::ZIMG)
endif()

# And the renderer's tests this one.
if(MESA_FOUND)
  add_library(peers_llvmpipe STATIC)
  hr_add_sources(peers_llvmpipe llvmpipe.c)
  target_link_libraries(peers_llvmpipe PUBLIC hr_image PkgConfig::MESA)
endif()

if(NOT ZIMG_FOUND OR NOT MESA_FOUND)
  message(STATUS "headroom-peers is not built: it needs Mesa (EGL and GL) and zimg")
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(llvmpipe|zimg_scaler)\\.c$")
add_executable(headroom-peers)
hr_add_sources(headroom-peers ${sources})
target_link_libraries(headroom-peers PRIVATE game_cli game_loop game_path game_report
                                             peers_llvmpipe peers_zimg)
set_target_properties(headroom-peers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
