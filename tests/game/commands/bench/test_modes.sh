#!/usr/bin/env bash
# Thread scaling, a fitted load, a scene at half rate, and runs that are lighter or uncapped.
# shellcheck source=tests/support/command.sh
source "$(dirname "$0")/../../../support/command.sh"

quick=(bench --headless --size 128x72 --warm-up 1)

"$headroom" "${quick[@]}" vista --threads 3,1,2,2 --frames 4 --json t.json --report t.html >out
jq -e '[.paths[].threads] == [1, 2, 3] and .paths[0].speed_up == 1 and .settings.uncapped
       and ([.paths[].picture_hash] | unique | length) == 1
       and (.paths[2].speed_up / (.paths[0].render_ms.mean / .paths[2].render_ms.mean) - 1 | fabs) < 0.02' t.json
grep -Eq '^vista on 1 thread .* 1\.00x$' out
grep -q 'Speed-up over 1 thread' t.html

"$headroom" "${quick[@]}" vista --fit --frames 3 --json f.json >out
jq -e '.settings.fit and .paths[0].fitted == .paths[1].fitted and .paths[0].fitted.gpu_speed > 0
       and .paths[1].variant == "width 128"' f.json
grep -q 'the load was fitted.* --min-scale 25' out
"$headroom" "${quick[@]}" --min-scale 50 vista --fit --frames 3 >out
grep -q 'the load was fitted.* --min-scale 50' out

# Every second frame of the path, however many the UI takes.
for pace in --uncapped --refresh=240; do
    "$headroom" "${quick[@]}" vista --rates half-scene "$pace" --frames 20 --json h.json --csv h.csv >out
    jq -e '.paths[0].frames == 20' h.json
    [[ $(cut -d, -f23 h.csv | paste -sd' ') == "Frame $(seq -s' ' 0 2 38)" ]]
done

printf '%s\n' 'format 1' 'duration 0.1' '0 camera at 0 ~5 30 look 0 ~1 0' \
    '0 cart at 0 0 repeat 130 spread 90' '5 explode at 0 0' >heavy.path
"$headroom" "${quick[@]}" heavy.path --uncapped --details --json l.json --report l.html >out
jq -e '.paths[0].lighter and (.paths[0].omissions | length) == 2' l.json
for file in out l.html; do
    grep -q 'heavy.path:4: 2 carts are left out' $file
    grep -q 'heavy.path:5: 1 event is left out' $file
    grep -q 'Headroom .* heavy (lighter): ' $file
    grep -q 'Render time, 99%' $file
    if sed 's/base64,[^"]*//g' $file | grep -Ei 'automatic|dynamic|budget|dropped'; then
        exit 1
    fi
done

refused 2 "--size: does not go with --score" bench --score --size 640x360
refused 2 "always flies the built-in paths" bench --score vista
refused 2 "give one or the other" bench --score --threads 1,2
refused 2 "give one or the other" bench --sweep --versus 960
refused 2 "--fit sets the pace" bench --fit --uncapped
refused 2 --threads bench --threads 1,,2
refused 2 "limit of 16" bench --threads "$(seq -s, 17)"
