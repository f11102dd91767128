# The manifest, the icon and the version. Every program gets them by way of hr_base, since the tests
# need the manifest too.
foreach(size 16 24 32 48 256)
  add_custom_command(OUTPUT ${size}.png DEPENDS ../headroom.svg VERBATIM
                     COMMAND rsvg-convert -w ${size} -o ${size}.png
                             ${PROJECT_SOURCE_DIR}/assets/headroom.svg)
  list(APPEND pictures ${size}.png)
endforeach()
list(TRANSFORM pictures PREPEND --raw= OUTPUT_VARIABLE layers)
add_custom_command(OUTPUT headroom.ico COMMAND icotool --create -o headroom.ico ${layers}
                   DEPENDS ${pictures} VERBATIM)

configure_file(headroom.rc.in headroom.rc @ONLY)
configure_file(headroom.manifest headroom.manifest COPYONLY)
add_custom_command(OUTPUT resources.obj COMMAND ${CMAKE_RC_COMPILER} headroom.rc resources.obj
                   DEPENDS headroom.ico headroom.manifest ${CMAKE_CURRENT_BINARY_DIR}/headroom.rc)
add_custom_target(resources DEPENDS resources.obj)
add_dependencies(hr_base resources)
target_link_libraries(hr_base INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/resources.obj>)
