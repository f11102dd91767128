#!/usr/bin/env bash
# The filters that look at the picture, and at earlier ones, in shot and in the live loop.
set -euo pipefail
# shellcheck source=tests/support/command.sh
source "$(dirname "$(readlink -f "$0")")/../../../support/command.sh" "$1"
small=(--size 322x181 --scene-width 160)

# shoot NAME OPTION...
shoot() {
    "$headroom" shot battle --frame 40 --no-ui "${small[@]}" -o "$1.png" "${@:2}"
}

shoot plain
shoot edge --filter edge
shoot sharp --sharpen 0.5
shoot temporal --filter temporal --threads 1
shoot again --filter temporal --threads 3
cmp temporal.png again.png
[[ $(cksum plain.png edge.png sharp.png temporal.png | cut -d' ' -f1 | sort -u | wc -l) == 4 ]]

# A picture does not depend on those that were asked for long before it, and the first has none.
shoot list --filter temporal --frame 0,40
cmp temporal.png list-0040.png

# The default follows the quality, and a filter that is named wins.
shoot named --filter lanczos2
cmp plain.png named.png
at_ultra=(bench battle --headless --uncapped --frames 1 --warm-up 0 "${small[@]}" --quality ultra)
"$headroom" "${at_ultra[@]}" --json auto.json
"$headroom" "${at_ultra[@]}" --json named.json --filter lanczos2
grep -q '"filter": *"temporal"' auto.json
grep -q '"filter": *"lanczos2"' named.json

# A scene that is wider than the display is supersampled instead.
shoot wide --scene-width 500 --filter catmull-rom
shoot wide-temporal --scene-width 500 --filter temporal
cmp wide.png wide-temporal.png

"$headroom" bench battle --headless --uncapped --frames 5 "${small[@]}" --filter temporal \
    --sharpen 0.5 --json live.json
grep -q '"temporal"' live.json
