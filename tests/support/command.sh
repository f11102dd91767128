# shellcheck shell=bash
# For script tests that run the program as a user does. Sourcing this file, with the build folder as
# $1, moves to a scratch folder that is removed at exit.
set -euo pipefail
build=$1
headroom=$build/headroom
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
cd "$work"

# refused STATUS TEXT ARGUMENT...: that status, no output, and one line of error that holds TEXT.
refused() {
    local status=0
    "$headroom" "${@:3}" >out 2>err || status=$?
    cat err
    [[ $status == "$1" && ! -s out && $(wc -l <err) == 1 ]] && grep -qF -- "$2" err
}

# needs PROGRAM...: skips the test without them.
needs() {
    if ! hash "$@"; then
        echo "skipped" >&2
        exit 77
    fi
}
