#!/bin/bash
# The real program under Weston: headless, where there is no seat, and on a HiDPI desktop.
set -euo pipefail
command -v weston >/dev/null || exit 77
# shellcheck source=tests/game/commands/play/desktop.sh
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
        "$headroom" --sandbox --captures "$scratch" --size 400x224 --quality low \
        2>"$scratch/errors" &
    game=$!
    wait_for shows_frames_after create_buffer
}

shows_frames_after() {
    (($(sed -n "/$1/,\$p" "$scratch/errors" | grep -c '\.attach(wl_buffer') >= 10))
}

# Of the full screen. Weston learns where the pointer is only when it comes in from outside.
points_at_middle() {
    xdotool mousemove 1270 710 mousemove --window "$window" 470 300 \
        mousemove --window "$window" 480 300
    grep -q 'wl_pointer@[0-9]*\.motion(.*, 240\.0*, 150\.0*)' "$scratch/errors"
}

# Whether a recording's soldiers stand within a degree or so of where its camera looks.
spawned_ahead() {
    awk '$2 == "camera" { x = $4; z = $6; ahead = atan2($8 - x, z - $10) }
         $2 == "spawn" { sub(/.* at /, ""); east = $1; south = $2 }
         END { off = atan2(east - x, z - south) - ahead; exit !(east != "" && off * off < 0.0004) }' "$1"
}

has_buffer() {
    grep -q "create_buffer(.*, $1, $2, " "$scratch/errors"
}

# No buffer is attached again before the desktop has released it.
waits_for_buffers() {
    grep -oE 'attach\(wl_buffer@[0-9]+|wl_buffer@[0-9]+\.release' "$scratch/errors" |
        awk -F '[@.]' '/release/ { held[$2] = 0; next } held[$2]++ { exit 1 }'
}

has_ended() {
    ! kill -0 "$game" 2>/dev/null
}

start headless --backend=headless-backend.so --width=480 --height=300
has_buffer 480 300 || fail "the window does not fill the screen"
kill "$desktop"
wait_for has_ended
waits_for_buffers || fail "a buffer was reused while the desktop held it"
wait "$game" || fail "exit status $? after the desktop had gone"

start hidpi --backend=x11-backend.so --scale=2 --width=480 --height=300
has_buffer 400 224 || fail "the window does not start pixel for pixel"
window=$(xdotool search --class 'Weston Compositor')
xdotool key alt+Return # without a window manager, keys go to the window under the pointer
wait_for shows_frames_after 'create_buffer(.*, 960, 600, '
wait_for points_at_middle
xdotool key F9 click 1 key F9
wait_for test -s "$scratch/flight-0001.path"
spawned_ahead "$scratch/flight-0001.path" || fail "the click missed the middle of the view"
kill "$game"
wait "$game" || fail "exit status $?"
kill "$desktop"
wait "$desktop"
