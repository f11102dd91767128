#!/usr/bin/env bash
# The program that a double click starts, in a real window with real keys.
# shellcheck source=tests/windows/unpacked.sh
source "$(dirname "$0")/unpacked.sh"

wait_for() {
    for _ in $(seq 450); do
        "$@" && return
        sleep 0.2
    done
    return 1
}

# Without a window manager, a window that has just been mapped may miss its focus or a key.
takes_screenshot() {
    window=$(xdotool search --onlyvisible --name '^Headroom$') &&
        xdotool windowfocus "$window" key F12 && [[ -s $profile/captures/headroom-0001.png ]]
}

(cd / && WINEPATH='' exec wine "$game/headroom.exe" --size 320x180 --quality low --csv "$work/frames.csv") &
wait_for takes_screenshot
xdotool getwindowgeometry "$window" | grep 'Geometry: 320x180'
[[ $(png_size "$profile/captures/headroom-0001.png") == 320x180 && -s $profile/settings.ini ]]

wine taskkill /im headroom.exe # as the window's close button does
wait $!
(($(wc -l <frames.csv) > 2))
