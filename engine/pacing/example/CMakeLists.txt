# Builds against the installed library:  cmake -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.20)
project(PacingExamples C)
find_package(HeadroomPacing 0.2 REQUIRED)
add_executable(foreign_loop foreign_loop.c)
target_link_libraries(foreign_loop PRIVATE Headroom::pacing)

find_package(SDL2 CONFIG)
find_package(OpenGL)
if(SDL2_FOUND AND OPENGL_FOUND AND NOT WIN32) # Windows exports only the calls of OpenGL 1.1
  add_executable(opengl opengl.c)
  target_link_libraries(opengl PRIVATE Headroom::pacing SDL2::SDL2 OpenGL::GL)
endif()
