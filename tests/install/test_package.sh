#!/usr/bin/env bash
# The .deb names the libraries that it needs, and what it unpacks runs.
# shellcheck source=tests/support/command.sh
source "$(dirname "$0")/../support/command.sh"

needs dpkg-deb dpkg-shlibdeps file
cpack --config "$build/CPackConfig.cmake" -B "$work" -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd
dpkg-deb --field headroom_*.deb Depends | grep libsdl2
dpkg-deb --extract headroom_*.deb root
[[ -s root/usr/share/applications/headroom.desktop && ! -e root/usr/include ]]
root/usr/bin/headroom shot vista --size 160x90 -o vista.png
[[ -s vista.png ]]
