#!/usr/bin/env bash
# The report in a real browser: whole, self-contained, and with the user's text as text.
set -euo pipefail
# shellcheck source=tests/support/browser.sh
source "$(dirname "$0")/../support/browser.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

{
    echo Application,MsBetweenPresents
    for ((i = 0; i < 400; i++)); do echo "<b id=user>&.exe,$((i % 100 ? 16 : 90)).67"; done
} >'<i>.csv'
"$1/headroom" replay '<i>.csv' --controller all --margins --report report.html
browser_dom report.html >dom

[[ $(grep -c '<svg' dom) == 14 ]]
[[ $(grep -c "<table" dom) == 2 ]]
grep -q 'class="warning">The times look locked to vsync' dom
grep -qF '&lt;b id=user&gt;&amp;.exe' dom
grep -qF '&lt;i&gt;.csv' dom
if grep -E '<script|https?:|\b(nan|inf)\b' dom; then
    exit 1
fi
