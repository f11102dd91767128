#!/usr/bin/env bash
# The same pictures as on Linux, byte for byte, and the same simulation.
# shellcheck source=tests/windows/unpacked.sh
source "$(dirname "$0")/unpacked.sh"

same_picture() {
    echo "$@"
    from_zip shot "$@" --size 640x360 -o windows.png
    "$linux/headroom" shot "$@" --size 640x360 -o linux.png
    cmp windows.png linux.png
}

for isa in baseline avx2 avx512; do
    if "$linux/headroom" shot vista --isa $isa --size 16x9 -o probe.png; then
        same_picture battle --time 31.2 --quality ultra --scene-width 480 --isa $isa
    fi
done
for path in "$game"/assets/paths/*.path; do
    same_picture "$(basename "$path" .path)" --frame 240
done
same_picture vista --quality low --scene-width 400 --filter temporal
same_picture vista --quality high --scene-width 400 --filter edge --sharpen 0.5

for test in game soldiers; do
    wine "$build/tests/test_sim_$test.exe" | tr -d '\r' | grep '^hash' >windows.hash
    "$linux/tests/test_sim_$test" | grep '^hash' | diff - windows.hash
done
