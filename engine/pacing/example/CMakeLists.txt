# Builds against the installed library:  cmake -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.20)
project(ForeignLoop C)
find_package(HeadroomPacing 0.1 REQUIRED)
add_executable(foreign_loop foreign_loop.c)
target_link_libraries(foreign_loop PRIVATE Headroom::pacing)
