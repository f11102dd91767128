#!/usr/bin/env bash
# Installs the renderer, and builds and runs the tutorial against it, outside the tree.
set -euo pipefail
tutorial=$(cd "$(dirname "$0")/../../docs/tutorial" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cmake --install "$1" --component engine --prefix "$work/installed"
cp -r "$tutorial" triangle
cmake -S triangle -B build -G Ninja -DCMAKE_PREFIX_PATH="$work/installed"
cmake --build build --verbose | tee log
grep -q -- '-O2 .*stripes.simd.c' log
build/triangle | grep -x 'triangle.png: 1 triangle drawn'
file triangle.png | grep '640 x 360'
