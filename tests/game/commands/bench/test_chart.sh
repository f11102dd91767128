#!/usr/bin/env bash
# Result files of several machines, ranked.
# shellcheck source=tests/support/command.sh
source "$(dirname "$0")/../../../support/command.sh"

# score FILE CPU VERSION SINGLE MULTI
score() {
    jq -n --arg cpu "$2" "{format: 1, paths: [], system: {cpu: \$cpu, threads: 8, isa: \"avx2\", cores: 4,
        hardware_threads: 8, clock_mhz: 4200, memory_mib: 16384, governor: \"performance\"},
        score: {version: $3, single: $4, multi: $5}}" >"$1"
}
score slow.json Slow 1 900 3000
score fast.json $'<b>Fast\t\e[2J' 1 800 6000
score next.json Next 2 10 20
cp "$(readlink -f "$build/assets")/../tests/released/0.1.1/result.json" old.json
jq '.system.cpu = "Wider" | .paths[].scene_width.mean += 8' old.json >wider.json
jq '.settings.seed = "2"' old.json >seed.json

"$headroom" bench slow.json old.json fast.json next.json wider.json seed.json --report m.html | tee out
[[ $(awk '/json$/ {printf "%s:%s ", $1, $NF}' out) == \
    "1:next.json 1:fast.json 2:slow.json "*"1:wider.json 2:old.json 1:seed.json " ]]
grep -Eq 'Slow +3000 +900 +3.33x +8 +avx2 +4C/8T, 4.2 GHz, 16.0 GiB, performance governor' out
grep -q 'differ in --seed' out
grep -q '1. &lt;b&gt;Fast' m.html
grep -q 'rect width="42.00%"' m.html # half of the longest bar
if grep -q $'\e' out; then
    exit 1
fi

head -c 100 old.json >cut.json
echo '[1]' >foreign.json
score zero.json Zero 1 0 0
jq '.paths[].partial = true' old.json >stopped.json
status=0
"$headroom" bench --chart cut.json foreign.json zero.json missing stopped.json slow.json \
    --report some.html >out 2>err || status=$?
[[ $status == 1 ]]
grep -q slow.json out
for file in err some.html; do
    for cause in 'cut.json:.*not valid JSON' 'foreign.json: is not a result' 'zero.json: its score' \
        'missing: ' 'stopped.json: .* was stopped'; do
        grep -q "$cause" $file
    done
done

cp m.html kept.html
"$headroom" bench cut.json --report m.html 2>err && exit 1
cmp m.html kept.html
refused 2 "is an input" bench slow.json fast.json --report fast.json
refused 2 "--json: does not go with --chart" bench slow.json --json all.json
refused 2 "name the result files" bench --chart
no_partial_files
