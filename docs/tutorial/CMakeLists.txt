cmake_minimum_required(VERSION 3.20)
project(Triangle LANGUAGES C)

find_package(Headroom REQUIRED)
add_executable(triangle main.c)
target_link_libraries(triangle PRIVATE Headroom::render)
hr_add_kernels(triangle stripes.simd.c)
