#!/bin/bash
# The real program in a real X11 window, with real key and mouse events, under a German locale and
# without a sound device.
set -euo pipefail
# shellcheck source=tests/game/commands/play/desktop.sh
source "$(dirname "$0")/desktop.sh"
headroom=$1/headroom
captures=$XDG_DATA_HOME/headroom/captures
settings=$XDG_CONFIG_HOME/headroom/settings.ini
export SDL_VIDEODRIVER=x11

# Once a screenshot is saved, the game has seen all the input before it.
shots=0
catch_up() {
    shots=$((shots + 1))
    xdotool key F12
    wait_for test -s "$(printf '%s/headroom-%04d.png' "$captures" "$shots")"
}

pointer_can_leave() {
    xdotool mousemove 5 5
    [[ $(xdotool getmouselocation) == "x:5 y:5 "* ]]
}

pointer_is_held() {
    ! pointer_can_leave
}

# Without a window manager, a window that has just been mapped may miss its focus or a key.
resumes() {
    xdotool mousemove --window "$window" 5 5 windowfocus "$window" key Escape
    for _ in $(seq 20); do
        sleep 0.05
        pointer_is_held && return
    done
    return 1
}

# Under 5% of a processor, by the ticks that it uses in half a second.
is_idle() {
    local before
    before=$(awk '{ print $14 + $15 }' "/proc/$pid/stat")
    sleep 0.5
    (($(awk '{ print $14 + $15 }' "/proc/$pid/stat") - before <= 2))
}

localedef -i de_DE -f ISO-8859-1 "$scratch/de_DE" 2>/dev/null || echo "no German locale"
LOCPATH=$scratch LC_ALL=de_DE SDL_AUDIODRIVER=none "$headroom" --size 320x180 --quality low \
    --csv "$scratch/frames.csv" >"$scratch/output" 2>"$scratch/errors" &
pid=$!
wait_for test -f "$settings"
window=$(xdotool search --name '^Headroom$')
xdotool windowmove "$window" 400 200 windowfocus "$window"
catch_up

# Settings by the keys: from 59.94 Hz to 60 and back.
xdotool key Down Down Down Down Down Return Down Down Down Right Escape
wait_for grep -qx 'refresh = 60' "$settings"
xdotool key Return Down Down Down Left Escape
wait_for grep -qx 'refresh = 59.94' "$settings"

# "Sandbox" by the mouse, in a window of twice the picture's size.
xdotool windowsize --sync "$window" 640 360
catch_up
xdotool mousemove --window "$window" 120 157 click 1
catch_up
xdotool key g
wait_for pointer_is_held
xdotool key F9
catch_up
xdotool key 2 click 1 key q
catch_up
xdotool key F9
wait_for test -s "$captures/flight-0001.path"
for event in 'spawn 100 ' 'shell ' 'explode '; do
    grep -q "$event" "$captures/flight-0001.path" || fail "no '$event' was recorded"
done
"$headroom" shot "$captures/flight-0001.path" --size 64x36 -o "$scratch/replayed.png" >/dev/null

# Prints how many different views a recording holds. A remote desktop's jump is no turn.
record_turn() {
    local flight=$captures/flight-$1.path
    shift
    xdotool key F9
    catch_up
    "$@"
    catch_up
    xdotool key F9
    wait_for test -s "$flight"
    grep ' camera ' "$flight" | sed 's/.* camera //' | sort -u | wc -l
}
record_turn 0002 xdotool mousemove_relative 2000 0 >"$scratch/views"
[ "$(cat "$scratch/views")" = 1 ] || fail "a huge jump of the mouse turned the view"
record_turn 0003 xdotool mousemove_relative 100 0 >"$scratch/views"
[ "$(cat "$scratch/views")" -gt 1 ] || fail "the mouse did not turn the view"
record_turn 0004 xdotool key Left >"$scratch/views"
[ "$(cat "$scratch/views")" -gt 1 ] || fail "the keys did not turn the view"

xdotool key Escape
wait_for pointer_can_leave
xdotool mousemove --window "$window" 5 5 key Escape
wait_for pointer_is_held
# SDL grabs the pointer again when it sees it enter. If by then the window is gone, it never does so
# again.
catch_up
xdotool windowunmap --sync "$window"
wait_for pointer_can_leave
wait_for is_idle
xdotool windowmap --sync "$window" windowfocus "$window"
wait_for resumes

kill -TERM "$pid"
wait "$pid" || fail "exit status $?"
[ "$(wc -l <"$scratch/errors")" = 1 ] || fail "more than one line of warning"
grep -q 'playing silently' "$scratch/errors" || fail "no warning about the sound"
awk -F, 'NR == 1 { columns = NF } NF != columns { ragged = 1 } END { exit ragged || NR < 20 }' \
    "$scratch/frames.csv" || fail "the CSV file has ragged or too few rows"

# Without a desktop: one line, and no file.
if env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER -u XDG_RUNTIME_DIR "$headroom" \
    --frames 1 --csv "$scratch/none.csv" 2>"$scratch/errors"; then
    fail "it claims to have played without a desktop"
fi
[ "$(wc -l <"$scratch/errors")" = 1 ] || fail "more than one line without a desktop"
grep -q 'cannot open a window' "$scratch/errors" || fail "the cause is not named"
[ ! -e "$scratch/none.csv" ] || fail "an empty CSV file was left"
