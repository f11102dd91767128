# shellcheck shell=bash
# Unpacks the zip as a user does, into a folder with an awkward name. `headroom` then runs that copy,
# with no libraries but its own and a new profile; `linux` is the Linux build's folder.
# shellcheck source=tests/support/command.sh
source "$(dirname "$0")/../support/command.sh"

linux=$(dirname "$(readlink "$build/baked")")
unzip -q "$build"/headroom-*-windows.zip
game="$work/Мои игры 遊戲"
mv headroom-*-windows "$game"
export linux

# Wine sets APPDATA itself, for every program that it starts.
profile=$(winepath "$(wine cmd /c 'echo %APPDATA%' | tr -d '\r')")/headroom
rm -rf "$profile"

from_zip() {
    WINEPATH='' wine "$game/headroom.com" "$@"
}
headroom=from_zip
