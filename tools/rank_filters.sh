#!/usr/bin/env bash
# Prints the filters' mean scores over several pictures as a Markdown table, with butteraugli's
# 3-norm (from Debian's libjxl-devtools) beside those of `headroom compare`.
set -euo pipefail
export LC_ALL=C
headroom=${HEADROOM:-$(dirname "$(readlink -f "$0")")/../build/headroom}

subjects=()
while (($# > 0)) && [[ $1 != -* ]]; do
    subjects+=("$1")
    shift
done
if ((${#subjects[@]} == 0)); then
    echo "usage: $0 IMAGE|PATH:FRAME... [OPTION of headroom compare...]" >&2
    exit 2
fi
if ! command -v butteraugli_main >/dev/null; then
    echo "$0: butteraugli_main is missing; it comes with libjxl-devtools" >&2
    exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for subject in "${subjects[@]}"; do
    what=("$subject")
    [[ -f $subject ]] || what=(--path "${subject%:*}" --frame "${subject##*:}")
    "$headroom" compare "${what[@]}" "$@" --out "$work" >/dev/null
    while IFS=, read -r filter psnr ssim ringing flicker cost _; do
        norm=$(butteraugli_main "$work/reference.png" "$work/$filter.png" --pnorm 3 2>/dev/null |
            sed -n 's/^3-norm: //p')
        echo "$filter $psnr $ssim $norm $ringing $flicker $cost"
    done < <(tail -n +2 "$work/metrics.csv")
done >"$work/rows"

echo '| Filter | PSNR dB | SSIM | Butteraugli | Ringing | Flicker | Cost ms |'
echo '|---|--:|--:|--:|--:|--:|--:|'
awk -v n="${#subjects[@]}" '
    !($1 in cost) { order[++count] = $1; cost[$1] = $7 }
    { for (i = 2; i <= 6; i++) mean[$1, i] += $i / n; if ($7 < cost[$1]) cost[$1] = $7 }
    END {
        for (k = 1; k <= count; k++) {
            f = order[k]
            printf "| `%s` | %.2f | %.4f | %.3f | %.3f | %.3f | %.2f |\n", f, mean[f, 2], mean[f, 3],
                   mean[f, 4], mean[f, 5], mean[f, 6], cost[f]
        }
    }' "$work/rows"
