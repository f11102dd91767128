#!/usr/bin/env bash
# Times uncapped frames as the soldiers, the particles and the pixels grow tenfold, and prints a
# Markdown table.
#
# $HEADROOM names the program, if that is not build/headroom. Needs jq and GNU time.
set -euo pipefail

program=${HEADROOM:-$(dirname "$0")/../build/headroom}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# row SIZE [EVENT]: frames over the meadow, from five seconds after the event.
row() {
    printf '%s\n' "format 1" "duration 7" "0 camera at 112 ~30 40 look 0 ~4 -16" "${2:-}" \
        >"$work/load.path"
    command time -f %M -o "$work/memory" "$program" bench "$work/load.path" --headless --uncapped \
        --start 5 --frames 40 --repeat 3 --size "$1" --json "$work/result.json" >/dev/null 2>&1
    jq -r --arg size "$1" --argjson kib "$(<"$work/memory")" '.paths[0]
        | [$size, .characters_max, .particles_max, .render_ms.p50, .game_thread_ms.p50,
           ($kib / 1024 | round)] | "| " + join(" | ") + " |"' "$work/result.json"
}

echo "| Size | Soldiers | Particles in view | Render, ms | Game thread, ms | Peak memory, MiB |"
echo "|---|---|---|---|---|---|"
row 1920x1080
for count in 100 1000 10000; do
    row 1920x1080 "0 spawn $count defenders footman at 0 -16 hold"
done
for every in 1 0.1; do
    row 1920x1080 "0 shell from 0 150 at 0 -16 repeat 70 every $every spread 40"
done
for size in 243x137 768x432 2429x1366 7680x4320; do
    row "$size"
done
