#!/usr/bin/env bash
# Installs missing packages, cross-builds Headroom for 64-bit Windows, runs the tests under Wine and
# leaves a zip in build-windows. It needs Debian. Arguments go to CMake.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"
folder=$root/build-windows

install_packages build windows
"$root/tools/windows_libraries.sh"

# The Linux build bakes the valley, and is what the tests compare with.
build "$root/build" headroom -DHEADROOM_TESTS=ON
build "$root/build" tests/game/sim/all
build "$folder" all --toolchain "$root/tools/cmake/windows.cmake" --no-warn-unused-cli \
    -DHEADROOM_TESTS=ON -DHEADROOM_BAKED_DIR="$root/build/baked" "$@"
rm -f "$folder"/*.zip
cpack --config "$folder/CPackConfig.cmake" -B "$folder"

# The scripts of other folders are written for the Linux program.
ctest=("$root/tools/with_wine.sh" ctest --test-dir "$folder" --output-on-failure)
"${ctest[@]}" --parallel "$(nproc)" --label-exclude script
"${ctest[@]}" --label-regex '^windows$'
ls "$folder"/*.zip
