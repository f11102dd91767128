#!/usr/bin/env bash
# Scores every controller on a suite of captures: each at loads 0.9 and 1.1 and at fixed shares
# 0.15, 0.3 and 0.5. Prints the means over the runs as a Markdown table.
#
#     tools/replay_suite.sh CAPTURE... [-- REPLAY_OPTION...]
#
# $HEADROOM names the program, if that is not build/headroom. Needs jq.
set -euo pipefail

program=${HEADROOM:-$(dirname "$0")/../build/headroom}
captures=()
while (($#)) && [[ $1 != -- ]]; do
    captures+=("$1")
    shift
done
(($# == 0)) || shift
if ((${#captures[@]} == 0)) || [[ ${captures[0]} == --help ]]; then
    sed -n '2,/^set/s/^# \?//p' "$0" >&2
    exit 2
fi

results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT
runs=0
for capture in "${captures[@]}"; do
    for load in 0.9 1.1; do
        for share in 0.15 0.3 0.5; do
            "$program" replay "$capture" --controller all --load "$load" --fixed-share "$share" \
                --json "$results/$((runs += 1)).json" "$@" >/dev/null
        done
    done
done

echo "| Controller | Avoidable drops | Pixels | Changes a second |"
echo "|---|---|---|---|"
jq -rs 'map(.controllers) | transpose[]
    | [.[0].name, ((map(.avoidable_percent), map(.pixels_percent), map(.changes_per_second))
                   | add / length)] | @tsv' "$results"/*.json |
    LC_ALL=C awk '{printf "| `%s` | %.4f%% | %.2f%% | %.3f |\n", $1, $2, $3, $4}'
