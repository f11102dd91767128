# shellcheck shell=bash
# Loads pages in headless Chromium, for script tests. Sourcing this file skips the test where
# there is no browser; $CHROMIUM names one that is not on the path.

browser=${CHROMIUM:-$(command -v chromium || command -v chromium-browser || true)}
if [[ -z $browser ]]; then
    echo "skipped: Chromium is not installed" >&2
    exit 77
fi

# browser_run PAGE FLAG...: fails if the browser does, or if the page logs to the console, as it
# does for an error in a script or in SVG. PAGE is a file, with or without a #fragment.
browser_run() {
    local page=$1 profile status=0 flags=()
    shift
    [[ $page == /* ]] || page=$PWD/$page
    [[ $(id -u) != 0 ]] || flags+=(--no-sandbox) # it does not start as root otherwise
    profile=$(mktemp -d)
    timeout 200 "$browser" --headless --disable-gpu --disable-quic --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync \
        --user-data-dir="$profile" --enable-logging=stderr --virtual-time-budget=5000 \
        "${flags[@]}" "$@" "file://$page" 2>"$profile/log" || status=$?
    if ((status != 0)); then
        cat "$profile/log" >&2
    elif grep ':CONSOLE' "$profile/log" >&2; then
        status=1
    fi
    rm -rf "$profile"
    return "$status"
}

# browser_dom PAGE: prints the document as it stands once its scripts have run.
browser_dom() {
    browser_run "$1" --dump-dom
}

# browser_screenshot PAGE FILE.png [WIDTH,HEIGHT]
browser_screenshot() {
    browser_run "$1" --screenshot="$2" --window-size="${3:-1100,1600}" --hide-scrollbars
}
