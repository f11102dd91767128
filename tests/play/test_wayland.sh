#!/bin/bash
# The real program under Weston: headless, where there is no seat, and on a HiDPI desktop.
set -euo pipefail
command -v weston >/dev/null || exit 77
# shellcheck source=tests/play/desktop.sh
source "$(dirname "$0")/desktop.sh"
headroom=$1/headroom
unset SDL_VIDEODRIVER

# start NAME WESTON_OPTION...: a desktop and the game on it. All that they say goes to "errors".
start() {
    weston --no-config --use-pixman --socket="$1" "${@:2}" >"$scratch/weston" 2>&1 &
    desktop=$!
    wait_for test -S "$scratch/$1"
    : >"$scratch/errors"
    env -u DISPLAY WAYLAND_DISPLAY="$1" WAYLAND_DEBUG=client SDL_AUDIODRIVER=dummy \
        "$headroom" --size 400x224 --quality low 2>"$scratch/errors" &
    game=$!
    wait_for shows_frames
}

shows_frames() {
    (($(grep -c 'wl_surface@[0-9]*\.attach(wl_buffer' "$scratch/errors") >= 10))
}

has_buffer() {
    grep -q "create_buffer(.*, $1, $2, " "$scratch/errors"
}

has_ended() {
    ! kill -0 "$game" 2>/dev/null
}

start headless --backend=headless-backend.so --width=480 --height=300
has_buffer 480 300 || fail "the window does not fill the screen"
kill "$desktop"
wait_for has_ended
wait "$game" || fail "exit status $? after the desktop had gone"

start hidpi --backend=x11-backend.so --scale=2 --width=480 --height=300
has_buffer 400 224 || fail "the window does not start pixel for pixel"
window=$(xdotool search --class 'Weston Compositor')
xdotool windowfocus "$window" key alt+Return
wait_for has_buffer 960 600
# "Quit" lies at (200, 389) of the 960x540 picture, which is 30 pixels from the top.
quits() {
    xdotool mousemove --window "$window" 200 419 click 1
    has_ended
}
wait_for quits
wait "$game" || fail "exit status $?"
kill "$desktop"
wait
