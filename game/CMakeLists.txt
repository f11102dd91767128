hr_program(headroom hr_base hr_platform game_cli game_bench game_compare game_play game_replay
           game_scale game_shot)
target_compile_definitions(headroom PRIVATE HEADROOM_VERSION="${PROJECT_VERSION}")
foreach(function sin cos sincos tan asin acos atan atan2 exp exp2 log log2 hypot pow) # rounding.c
  target_link_options(headroom PRIVATE LINKER:--wrap=${function}f)
endforeach()

# Windows gives a program of one kind a console, also on a double click, and its shells do not wait
# for one of the other kind. So the program comes as both, and `headroom` finds the .com first.
if(WIN32)
  set_target_properties(headroom PROPERTIES SUFFIX .com)
  target_link_options(headroom PRIVATE -l:CRT_glob.o) # expands *.json, which those shells do not
  add_custom_command(TARGET headroom POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
                     COMMAND ${CMAKE_OBJCOPY} --strip-all --subsystem windows headroom.com headroom.exe)
endif()
