#!/usr/bin/env bash
# headroom compare --out, as a user runs it.
set -euo pipefail
tests=$(dirname "$(readlink -f "$0")")/../../..
# shellcheck source=tests/support/command.sh
source "$tests/support/command.sh" "$1"

# holds FOLDER CONDITION: an awk condition on psnr[], ssim[], ringing[], flicker[] and cost[].
holds() {
    awk -F, 'NR > 1 { psnr[$1] = $2; ssim[$1] = $3; ringing[$1] = $4; flicker[$1] = $5; cost[$1] = $6 }
             END { exit !('"$2"') }' "$1/metrics.csv"
}

"$headroom" compare --chart slanted-edge --size 300x200 --out "a b/edge" >table
[[ $(wc -l <"a b/edge/metrics.csv") == 15 && $(find "a b/edge" -name '[a-z]*.*' | wc -l) == 20 ]]
grep -q '^kaiser5 ' table
holds "a b/edge" 'psnr["lanczos3"] > psnr["bilinear"] && psnr["bilinear"] > psnr["nearest"] &&
    ssim["lanczos3"] > ssim["nearest"] && ringing["bilinear"] == 0 &&
    ringing["sinc5"] > ringing["lanczos3"] && ringing["lanczos3"] > ringing["mitchell"] &&
    flicker["sinc2"] > flicker["lanczos3"] && cost["lanczos5"] > 0'
"$headroom" compare --chart slanted-edge --size 300x200 --antiring --filters sinc5 --out tamed >table
holds tamed 'ringing["sinc5"] == 0 && psnr["sinc5"] > 20'

# Its pictures are the scaler's, and a pan by whole pixels at full size changes nothing.
cp "a b/edge/reference.png" '=edge.png'
"$headroom" compare '=edge.png' --scene-width 150 --both-axes --filters Mitchell,mitchell -o half >table
[[ $(png_size half/source.png) == 150x100 && $(wc -l <half/metrics.csv) == 2 ]]
"$headroom" scale half/source.png again.png --size 300x200 --filter mitchell
cmp again.png half/mitchell.png
grep -qF ",'=edge.png," half/metrics.csv
"$headroom" compare '=edge.png' --size 90x90 --scene-width 90 --filters lanczos5 -o same >table
[[ $(png_size same/reference.png) == 90x60 ]]
grep -q '^lanczos5,inf,1.000000,0.00000,0.00000,' same/metrics.csv
"$headroom" compare '=edge.png' --scene-width 150 --both-axes --filters edge --sharpen 0.5 --linear -o crisp >table
"$headroom" scale crisp/source.png crisp.png --size 300x200 --filter edge --sharpen 0.5
cmp crisp.png crisp/edge.png
"$headroom" scale again.png dot.png --size 1x1
"$headroom" compare dot.png --filters bilinear -o dot >table

# On the scene, a native reference is the frame that `shot` takes.
scene=(--frame 5 --size 160x90 --quality low)
"$headroom" compare --path vista "${scene[@]}" --reference native --scene-width 96 \
    --filters spline36 --flicker-frames 1 -o native >table
"$headroom" shot vista "${scene[@]}" --no-ui -o full.png
"$headroom" shot vista "${scene[@]}" --no-ui --scene-width 96 --filter spline36 -o narrow.png
cmp full.png native/reference.png
cmp narrow.png native/spline36.png
"$headroom" compare "${scene[@]}" --scene-width 160 --filters nearest --flicker-frames 1 -o fine >table
holds fine 'psnr["nearest"] > 20 && psnr["nearest"] < 60'

# temporal is run up as `shot` does it, whatever was rendered before.
later=(--frame 60 --size 160x90 --quality low --scene-width 80 --sharpen 0.3)
"$headroom" compare "${later[@]}" --filters lanczos2,temporal --flicker-frames 3 --frame-ms 1000 -o later >table
"$headroom" shot vista "${later[@]}" --no-ui --filter temporal -o temporal.png
cmp temporal.png later/temporal.png
holds later 'flicker["temporal"] < flicker["lanczos2"]'
grep -q '^temporal,1000.000,160,' later/equal-time.csv
refused 2 "scene alone" compare again.png --filters temporal -o never

# At equal time, the default filter affords the widths that set the times, and
# a picture is scored as it is without the option.
"$headroom" compare "${scene[@]}" --filters nearest,lanczos2 --flicker-frames 0 --equal-time -o timed >table
grep -q '^Best ' table
grep -q 'At equal time' timed/index.html
awk -F, 'BEGIN { split("80 104 136 160 160", least, " ") }
         $1 == "lanczos2" { short += $3 < least[++rows] } END { exit short || rows != 5 }' timed/equal-time.csv
"$headroom" compare "${scene[@]}" --filters nearest --frame-ms 1000 >table
psnr=$(sed -n 's/^nearest  *160: //p' table) # rounded to hundredths
holds fine "psnr[\"nearest\"] > $psnr - 0.006 && psnr[\"nearest\"] < $psnr + 0.006"
"$headroom" compare "${scene[@]}" --filters nearest --frame-ms 0.00001 >table
grep -q '^Best  *none' table

# The user's own frames score as the scene did, and another upscaler's result as the filter's.
own=(--source native/source.png --reference-image native/reference.png)
"$headroom" compare "${own[@]}" --with 'My way=narrow.png' --with +same=full.png -o own >table
cmp own/spline36.png native/spline36.png
cmp 'own/My way.png' narrow.png
scores=$(grep ^spline36 native/metrics.csv | cut -d, -f2-4)
grep -q "^spline36,$scores,NA,[0-9]" own/metrics.csv
grep -q "^My way,$scores,NA,NA," own/metrics.csv
grep -q "^'+same,inf," own/metrics.csv
refused 2 "300x200, and the reference native/reference.png is 160x90" compare "${own[@]}" --with a=again.png -o never
refused 2 "300x200, and the reference full.png is 160x90" compare --source again.png --reference-image full.png -o never
refused 2 "--reference-image" compare --source full.png -o never
refused 2 "--source" compare again.png --with a=again.png -o never
refused 2 "--scene-width" compare "${own[@]}" --scene-width 50 -o never
refused 2 "needs the scene" compare "${own[@]}" --equal-time
refused 2 "would be overwritten" compare "${own[@]}" --with 'My way=own/My way.png' -o own
for name in Nearest source reference; do
    refused 2 "in use" compare "${own[@]}" --with "$name=full.png" -o never
done
refused 2 "name of a file" compare "${own[@]}" --with ../a=full.png -o never
refused 2 "NAME=FILE" compare "${own[@]}" --with full.png -o never

# Only what an earlier run wrote is replaced.
small=(compare dot.png --flicker-frames 0 --filters)
for file in index.html metrics.csv source.png nearest.png; do
    rm -rf site && mkdir site && echo precious >"site/$file"
    refused 2 "site/$file: is not as compare left it" "${small[@]}" nearest -o site
    [[ $(ls -A site) == "$file" && $(cat "site/$file") == precious ]]
done
for filters in mitchell bilinear mitchell,bilinear; do
    "$headroom" "${small[@]}" "$filters" -o site >table
done
refused 2 "site/nearest.png" "${small[@]}" nearest -o site
mkdir copy && cp site/* copy
refused 2 "copy/nearest.png" "${small[@]}" nearest -o copy
"$headroom" "${small[@]}" mitchell -o copy >table
echo '<p>A note of my own.' >>site/index.html
refused 2 "site/index.html" "${small[@]}" mitchell -o site

head -c 300 again.png >cut.png
cp half/reference.png kept.png
refused 1 "cut.png: damaged" compare cut.png -o never
refused 1 "table" compare again.png -o table
refused 2 nowhere compare --path nowhere -o never
refused 2 "would be overwritten" compare half/reference.png -o half
refused 2 "unknown filter 'cubic'" compare --filters bilinear,cubic -o never
refused 2 "300x200" compare again.png --scene-width 301 -o never
refused 2 "--shrink" compare again.png --shrink edge -o never
refused 2 "--frame" compare --frame 999999 -o never
refused 2 "--crop" compare again.png --crop 5 -o never
refused 2 "--crop" compare again.png --crop 300,0 -o never
refused 2 "only one" compare again.png --chart text -o never
DISPLAY='' WAYLAND_DISPLAY='' SDL_VIDEODRIVER=x11 refused 1 "--out DIR" compare again.png
cmp half/reference.png kept.png
[[ ! -e never ]]
no_partial_files
