#!/usr/bin/env bash
# Builds the libraries for Windows from Debian's source packages, into build-windows/libraries with
# their notices. Each is built once. tools/windows.sh runs this.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

# SOURCE_PACKAGE RECIPE ARGUMENT...
libraries=(
    "libsdl2 with_cmake -DSDL_STATIC=0 -DSDL_TEST=0 -DSDL2_DISABLE_SDL2MAIN=1 -DSDL_RENDER=0
        -DSDL_OPENGL=0 -DSDL_OPENGLES=0 -DSDL_VULKAN=0"
    "libpng1.6 with_cmake -DPNG_STATIC=0 -DPNG_TESTS=0 -DPNG_EXECUTABLES=0"
    "libjpeg-turbo with_cmake -DENABLE_STATIC=0 -DWITH_TURBOJPEG=0"
    "jansson with_cmake -DJANSSON_BUILD_SHARED_LIBS=1 -DJANSSON_BUILD_DOCS=0 -DJANSSON_EXAMPLES=0
        -DJANSSON_WITHOUT_TESTS=1"
    "cmocka with_cmake -DWITH_EXAMPLES=0"
    "lcms2 directly lcms2 include/lcms2.h src/*.c -Iinclude"
    "libdeflate directly libdeflate libdeflate.h lib/*.c lib/x86/*.c"
    "libinih directly inih ini.h ini.c -DINI_HANDLER_LINENO=1"
    "libcsv directly csv csv.h libcsv.c"
    "libexif exif"
)

prefix=$root/build-windows/libraries
mkdir -p "$prefix"/{bin,include,lib/pkgconfig,notices,built,work/lists/partial}

with_cmake() {
    cmake -B build -G Ninja --toolchain "$root/tools/cmake/windows.cmake" \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2 "$@"
    cmake --build build --target install/strip
}

# describe NAME LINKER_FLAGS: for pkg-config.
describe() {
    printf '%s\n' "Name: $1" "Description: $1" "Version: 0" "Libs: -L\${pcfiledir}/.. $2" \
        >"$prefix/lib/pkgconfig/$1.pc"
}

# directly NAME HEADERS COMPILER_ARGUMENT...: for a library that one compiler command builds.
directly() {
    local name=${1#lib}
    x86_64-w64-mingw32-gcc-win32 -O2 -s -shared -I. "${@:3}" -o "$prefix/bin/lib$name.dll" \
        -Wl,--out-implib,"$prefix/lib/lib$name.dll.a"
    cp -r "$2" "$prefix/include"
    describe "$1" "-l$name"
}

# Its configure script would need all of autotools, and writes no more than this.
exif() {
    echo '#define GETTEXT_PACKAGE ""' >config.h
    echo '#include <stdint.h>' >libexif/_stdint.h
    directly libexif libexif libexif/*.c libexif/*/*.c
}

# apt-get with a list of its own, of the sources of what the system's list has: no root is needed.
apt_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$prefix/work/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$prefix/work/lists" -o Dir::Cache="$prefix/work" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

for library in "${libraries[@]}"; do
    read -r package recipe <<<"${library//$'\n'/}"
    [[ $(cat "$prefix/built/$package" 2>/dev/null) != "$recipe" ]] || continue
    echo "Building $package for Windows" >&2
    if [[ ! -v updated ]]; then
        # shellcheck disable=SC2016 # apt expands these
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
            sort -u >"$prefix/work/sources.list"
        apt_sources update
        updated=1
    fi
    work=$prefix/work/$package
    rm -rf "$work"
    mkdir "$work"
    trap 'tail -n 30 "$work/log" >&2' EXIT
    (
        cd "$work"
        apt_sources source --only-source "$package"
        cd ./*/
        $recipe
        cp debian/copyright "$prefix/notices/$package.txt"
    ) >"$work/log" 2>&1
    trap - EXIT
    echo "$recipe" >"$prefix/built/$package"
done

# These are headers alone, and so the same for every system.
ln -sf /usr/include/{cglm,simde,stb} "$prefix/include"
describe cglm ""
sed -i "s/ -mwindows//" "$prefix/lib/pkgconfig/sdl2.pc" # game/CMakeLists.txt chooses that itself
cp /usr/x86_64-w64-mingw32/lib/zlib1.dll "$prefix/bin"
