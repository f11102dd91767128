# Compiles kernels and shaders once for each instruction set; engine/base/isa.h picks at run time.

# hr_add_kernels(TARGET SOURCE...): adds every instruction set's build of the sources to TARGET.
function(hr_add_kernels target)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    set(isas baseline avx2)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    set(isas neon)
  else()
    set(isas baseline)
  endif()
  set(flags_avx2 -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)

  foreach(isa IN LISTS isas)
    set(objects ${target}_${isa})
    add_library(${objects} OBJECT ${ARGN})
    target_include_directories(${objects} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${objects} PRIVATE HR_ISA_SUFFIX=${isa}
                               $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
    # Vectors never cross between instruction sets, so notes on their calling convention are noise.
    target_compile_options(${objects} PRIVATE ${flags_${isa}} -ffp-contract=off -Wno-psabi)
    # CMake's own default is no optimisation, under which the SIMD wrappers are many times slower.
    target_compile_options(${objects} PRIVATE $<$<CONFIG:>:-O2>)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
  list(GET isas 0 first)
  target_compile_definitions(${target}_${first} PRIVATE HR_ISA_IS_FIRST)
endfunction()
