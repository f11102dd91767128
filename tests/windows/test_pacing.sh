#!/usr/bin/env bash
# The pacing library builds by itself for Windows, and its example runs.
# shellcheck source=tests/support/command.sh
source "$(dirname "$0")/../support/command.sh"
root=$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$build/CMakeCache.txt")
library=$root/engine/pacing
cross=(-G Ninja --toolchain "$root/tools/cmake/windows.cmake")

cmake -S "$library" -B library "${cross[@]}" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_C_FLAGS_RELEASE=-O1
cmake --build library
cmake --install library --prefix "$work/installed"
cmake -S "$library/example" -B example "${cross[@]}" \
    -DHeadroomPacing_DIR="$work/installed/lib/cmake/HeadroomPacing"
cmake --build example
wine example/foreign_loop.exe | grep '^0 frames over budget, final width 1920'

# MSVC is not to be had here. In its place: ISO C17 with no extension of GCC's, no header of POSIX,
# and none of the parts of C17 that are optional.
sources=("$library"/*.c "$library"/internal/*.c "$library/example/foreign_loop.c")
for source in "${sources[@]}"; do
    [[ $source == *_posix.c ]] || clang --target=x86_64-w64-mingw32 -I"$root" -fsyntax-only \
        -std=c17 -pedantic-errors -Wgnu -Wvla -Werror "$source"
done
if grep -nE '__attribute__|__builtin|__int128|typeof|_Atomic|_Complex|\[static |<(std(atomic|noreturn)|threads|complex|unistd|strings|sys/.*)\.h>' \
    "${sources[@]}" "$library"/*.h "$library"/internal/*.h; then
    exit 1
fi
