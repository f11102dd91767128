# shellcheck shell=bash
# For script tests of the command line. Sourcing this file sets $headroom and $build from the
# script's argument, and moves to a scratch folder that is removed at exit.

build=$(readlink -f "$1")
headroom=$build/headroom
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch" || exit

# refused STATUS TEXT ARGUMENT...: headroom ends with STATUS and one line that holds TEXT.
refused() {
    local status=0
    "$headroom" "${@:3}" >refusal.out 2>refusal.err || status=$?
    cat refusal.err
    [[ $status == "$1" && ! -s refusal.out && $(wc -l <refusal.err) == 1 ]] &&
        grep -qF -- "$2" refusal.err
}

# png_size FILE: prints WIDTHxHEIGHT.
png_size() {
    od -An -j16 -N8 -tu4 --endian=big "$1" | awk '{ print $1 "x" $2 }'
}

# Fails if a temporary file of an output was left in the scratch folder.
no_partial_files() {
    [[ -z $(find "$scratch" -name '*.part') ]]
}
