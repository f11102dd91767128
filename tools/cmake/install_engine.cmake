# Installs the renderer and the scaler for other programs: find_package(Headroom) gives
# Headroom::render, Headroom::scale and hr_add_kernels. docs/shaders.md has the tutorial.
set(engine_package ${CMAKE_INSTALL_LIBDIR}/cmake/Headroom)
foreach(part base image render scale)
  set_target_properties(hr_${part} PROPERTIES EXPORT_NAME ${part})
  install(TARGETS hr_${part} EXPORT Headroom COMPONENT engine
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/headroom)
  install(DIRECTORY engine/${part} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/headroom/engine
          COMPONENT engine FILES_MATCHING PATTERN *.h PATTERN internal EXCLUDE
          PATTERN linux EXCLUDE PATTERN windows EXCLUDE)
endforeach()
target_compile_definitions(hr_render INTERFACE CGLM_ALL_UNALIGNED)
install(EXPORT Headroom NAMESPACE Headroom:: FILE HeadroomTargets.cmake
        DESTINATION ${engine_package} COMPONENT engine)
install(FILES tools/cmake/HeadroomConfig.cmake tools/cmake/kernels.cmake
        DESTINATION ${engine_package} COMPONENT engine)
