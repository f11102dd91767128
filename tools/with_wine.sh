#!/usr/bin/env bash
# tools/with_wine.sh COMMAND...: runs a command with build-windows' own Wine at hand, on a screen of
# its own. For example: tools/with_wine.sh wine build-windows/headroom.com bench --headless
set -euo pipefail
if [[ ! -v IN_XVFB ]]; then
    IN_XVFB=1 exec xvfb-run -a -s '-screen 0 1280x720x24' "$0" "$@"
fi
folder=$(dirname "$(dirname "$(readlink -f "$0")")")/build-windows
export WINEPREFIX=$folder/wine WINEPATH=$folder/libraries/bin WINEDEBUG=-all LC_ALL=C.UTF-8
# No offers to install anything, no entries in the user's menus, and no debugger after a crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='

stop_wine() {
    wineserver --kill || true # it fails if there is none
    wineserver --wait
}

# Wine's services start here and stay. Started by a test, they would hold its output open.
mkdir -p "$WINEPREFIX"
stop_wine
trap stop_wine EXIT
wineserver --persistent
coproc wine cmd &>/dev/null # it waits for input, and so keeps the desktop's service alive
winecfg -v win10 &>"$folder/wine.log"
"$@"
