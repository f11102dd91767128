# shellcheck shell=bash
# For script tests that run the program as a user does. Sourcing this file, with the build folder as
# $1, moves to a scratch folder that is removed at exit.
set -euo pipefail
build=$(readlink -f "$1")
headroom=$build/headroom
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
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

# png_size FILE: prints WIDTHxHEIGHT.
png_size() {
    od -An -j16 -N8 -tu4 --endian=big "$1" | awk '{ print $1 "x" $2 }'
}

# Fails if a temporary file of an output was left in the scratch folder.
no_partial_files() {
    [[ -z $(find "$work" -name '*.part') ]]
}
