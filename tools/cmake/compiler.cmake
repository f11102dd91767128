# Language level, warnings and floating-point rules for everything in the tree.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Assertions stay on in every build: they guard interfaces, not inner loops.
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g1")

add_compile_definitions(_GNU_SOURCE CGLM_ALL_UNALIGNED)
add_compile_options(
  -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes
  -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings
  # No fused multiply-add unless asked for: results are then the same bits on every machine.
  -ffp-contract=off -fno-math-errno)

if(WIN32)
  # Windows 10, and a printf that knows C99. The main thread's stack is as large as the others'.
  add_compile_definitions(_WIN32_WINNT=0x0a00 __USE_MINGW_ANSI_STDIO=1 SDL_MAIN_HANDLED)
  add_link_options(LINKER:--stack,0x800000)
  add_compile_options(-Wno-float-conversion) # MinGW's isnan and isfinite set it off
endif()

if(HEADROOM_WERROR)
  add_compile_options(-Werror)
endif()

if(HEADROOM_EMULATE_WIDTHS)
  add_compile_definitions(HR_EMULATE_WIDTHS)
endif()

if(HEADROOM_SANITIZE)
  add_compile_options(-fsanitize=${HEADROOM_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=${HEADROOM_SANITIZE})
endif()
