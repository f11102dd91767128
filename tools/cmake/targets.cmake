# One folder is one target. Sources are the folder's *.c; those named *.simd.c are kernels.

# Each line is a folder, then the folders that it may include. tools/check_layers.sh reads it.
set(HEADROOM_LAYERS ${PROJECT_BINARY_DIR}/layers.txt)
file(WRITE ${HEADROOM_LAYERS} "")

# Of the folders named linux and windows, only this one is built.
string(TOLOWER ${CMAKE_SYSTEM_NAME} HEADROOM_PORT)

# hr_add_folders(PARENT NAME...): adds those folders of PARENT, in that order.
function(hr_add_folders parent)
  foreach(name IN LISTS ARGN)
    add_subdirectory(${parent}/${name})
  endforeach()
endfunction()

# hr_declare_layer(DEPENDENCY...): this folder may include the folders of those targets.
function(hr_declare_layer)
  set(folders ${CMAKE_CURRENT_SOURCE_DIR})
  list(FILTER ARGN EXCLUDE REGEX "::|/|^m$") # the system's libraries
  foreach(dependency IN LISTS ARGN)
    if(NOT TARGET ${dependency})
      message(FATAL_ERROR "${dependency} does not come before this folder in CMakeLists.txt")
    endif()
    get_target_property(folder ${dependency} SOURCE_DIR)
    list(APPEND folders ${folder})
  endforeach()
  string(REPLACE "${PROJECT_SOURCE_DIR}/" "" folders "${folders}")
  list(JOIN folders " " line)
  file(APPEND ${HEADROOM_LAYERS} "${line}\n")
endfunction()

# hr_add_sources(TARGET SOURCE...): adds plain sources and kernels, each in its own way.
function(hr_add_sources target)
  set(plain ${ARGN})
  set(kernels ${ARGN})
  list(FILTER plain EXCLUDE REGEX "\\.simd\\.c$")
  list(FILTER kernels INCLUDE REGEX "\\.simd\\.c$")
  target_sources(${target} PRIVATE ${plain})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  if(kernels)
    hr_add_kernels(${target} ${kernels})
  endif()
endfunction()

# hr_library(NAME [DEPENDENCY...]): a static library of this folder and the folders below it.
function(hr_library name)
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.c)
  file(GLOB port CONFIGURE_DEPENDS ${HEADROOM_PORT}/*.c)
  list(FILTER sources EXCLUDE REGEX "^(linux|windows)/")
  add_library(${name} STATIC)
  hr_add_sources(${name} ${sources} ${port})
  target_link_libraries(${name} PUBLIC ${ARGN})
  hr_declare_layer(${ARGN})
endfunction()

# hr_program(NAME [DEPENDENCY...]): this folder's own sources as a program at the top of the build
# folder.
function(hr_program name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_executable(${name})
  hr_add_sources(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN})
  hr_declare_layer(${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

# hr_tests([DEPENDENCY...]): each test_NAME.c of this folder is the cmocka test FOLDER.NAME, with
# the label FOLDER. Those for one system are in its linux/ or windows/. The folder's other sources
# are shared by them.
function(hr_tests)
  get_filename_component(area ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB tests CONFIGURE_DEPENDS test_*.c ${HEADROOM_PORT}/test_*.c)
  file(GLOB shared CONFIGURE_DEPENDS *.c)
  list(REMOVE_ITEM shared ${tests})
  set(dependencies ${ARGN} test_support)
  if(shared)
    add_library(test_${area}_shared STATIC)
    hr_add_sources(test_${area}_shared ${shared})
    target_link_libraries(test_${area}_shared PUBLIC ${dependencies})
    set(dependencies test_${area}_shared)
  endif()
  foreach(source IN LISTS tests)
    string(REGEX REPLACE "^.*/test_([^.]*).*$" "\\1" name ${source})
    add_executable(test_${area}_${name})
    hr_add_sources(test_${area}_${name} ${source})
    target_link_libraries(test_${area}_${name} PRIVATE ${dependencies})
    add_test(NAME ${area}.${name} COMMAND test_${area}_${name})
    set_tests_properties(${area}.${name} PROPERTIES LABELS ${area} SKIP_RETURN_CODE 77 TIMEOUT 300)
  endforeach()
endfunction()

# hr_script_tests(): each test_NAME.sh of this folder is the test FOLDER.NAME. It gets the build
# folder as its argument, and exits with 77 to report itself skipped.
function(hr_script_tests)
  get_filename_component(area ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB scripts CONFIGURE_DEPENDS test_*.sh)
  foreach(script IN LISTS scripts)
    string(REGEX REPLACE "^.*/test_(.*)\\.sh$" "\\1" name ${script})
    add_test(NAME ${area}.${name} COMMAND bash ${script} ${PROJECT_BINARY_DIR})
    set_tests_properties(${area}.${name} PROPERTIES LABELS "${area};script" SKIP_RETURN_CODE 77
                                                    TIMEOUT 300)
  endforeach()
endfunction()
