#!/usr/bin/env bash
# The unpacked zip, from a terminal.
# shellcheck source=tests/windows/unpacked.sh
source "$(dirname "$0")/unpacked.sh"

# Commands print the same bytes as on Linux, and end with the same status.
same_as_linux() {
    local ours=0 theirs=0
    from_zip "$@" >windows.out 2>windows.err || ours=$?
    "$linux/headroom" "$@" >linux.out 2>linux.err || theirs=$?
    diff windows.out linux.out && diff windows.err linux.err && ((ours == theirs))
}
small=(--size 160x90)
mkdir "два слова"
same_as_linux --help
same_as_linux paint
same_as_linux bench --list
same_as_linux shot "雪.path" -o a.png
same_as_linux shot vista -o no/folder/a.png
same_as_linux shot vista "${small[@]}" -o -
refused 1 "два слова: cannot open: Is a directory" scale "два слова" b.png --size 32x18

from_zip shot vista "${small[@]}" -o 'два слова\صورة 😀.png'
from_zip scale 'два слова/صورة 😀.png' half.png --size 80x45
[[ $(png_size half.png) == 80x45 ]]
refused 2 'input' scale half.png '.\HALF.PNG' --size 40x20

from_zip bench vista --headless --frames 20 "${small[@]}" --json one.json --csv 帧.csv --report r.html
jq -e '.system | .memory_mib > 0 and .cores > 0 and (tostring | test("Windows 10.* under Wine"))' one.json
same_as_linux replay 帧.csv
from_zip replay /dev/stdin <帧.csv
cp one.json two.json
from_zip bench '*.json' | grep two # Windows' shells leave the star to the program
from_zip compare "${small[@]}" --flicker-frames 0 -o pages
[[ -s pages/index.html ]]
no_partial_files

# A shell takes the program that it can wait for; a double click, the one without a console.
status=0
(cd "$game" && wine cmd /c headroom paint) || status=$?
((status == 2))
x86_64-w64-mingw32-objdump -p "$game/headroom.com" | grep 'Subsystem.*(Windows CUI)'
x86_64-w64-mingw32-objdump -p "$game/headroom.exe" | grep 'Subsystem.*(Windows GUI)'

# Each library has its notice.
for library in "$game"/*.dll; do
    name=$(basename "$library" | sed -E 's/^lib|[-0-9]*\.dll$//g')
    find "$game/notices" -iname "*$name*.txt" | grep . || grep -x "==== $name ====" "$game"/notices/*.txt
done
[[ -s $game/notices/common-licenses/LGPL-2.1 ]]
ls "$game"/notices/source/lib{csv,exif}_*.orig.tar.*
