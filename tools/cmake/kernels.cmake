# Compiles kernels and shaders once for each instruction set; engine/base/isa.h picks at run time.

# hr_add_kernels(TARGET SOURCE...): adds every instruction set's build of the sources to TARGET.
function(hr_add_kernels target)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    set(isas baseline avx2 avx512)
    set(flags_baseline -msse4.1)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    set(isas neon)
  else()
    set(isas baseline)
  endif()
  set(flags_avx2 -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
  set(flags_avx512 ${flags_avx2} -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi -mavx512vnni)
  # On Windows, GCC spills wide vectors with aligned moves to a stack that it does not align.
  if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    list(APPEND flags_avx2 -Wa,-muse-unaligned-vector-move)
    list(APPEND flags_avx512 -Wa,-muse-unaligned-vector-move)
  endif()
  if(HEADROOM_EMULATE_WIDTHS)
    set(flags_avx2 ${flags_baseline})
    set(flags_avx512 ${flags_baseline})
  endif()
  set(lanes_baseline 4)
  set(lanes_neon 4)
  set(lanes_avx2 8)
  set(lanes_avx512 16)

  foreach(isa IN LISTS isas)
    set(objects ${target}_${isa})
    add_library(${objects} OBJECT ${ARGN})
    target_include_directories(${objects} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${objects} PRIVATE HR_ISA_SUFFIX=${isa} HR_LANES=${lanes_${isa}}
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
