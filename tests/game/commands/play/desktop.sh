# shellcheck shell=bash
# Sourced by the tests that run the real program: puts them under Xvfb, with a scratch folder.
for tool in Xvfb xdotool; do
    command -v "$tool" >/dev/null || exit 77
done

scratch=$(mktemp -d)
trap 'jobs -pr | xargs -r kill 2>/dev/null; rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_RUNTIME_DIR=$scratch

fail() {
    echo "FAILED: $*"
    tail -n 50 "$scratch/errors"
    exit 1
}

wait_for() {
    local deadline=$((SECONDS + 90))
    while ((SECONDS < deadline)); do
        "$@" && return
        sleep 0.05
    done
    fail "waited in vain for: $*"
}

Xvfb -displayfd 1 -noreset -screen 0 1280x720x24 >"$scratch/display" 2>"$scratch/errors" &
wait_for test -s "$scratch/display"
DISPLAY=:$(cat "$scratch/display")
export DISPLAY
