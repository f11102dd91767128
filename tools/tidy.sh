#!/usr/bin/env bash
# tools/tidy.sh BUILD [FILE...]: runs clang-tidy on the given C files, or on all of them.
set -euo pipefail
build=$(readlink -f "$1")
shift
cd "$(dirname "$(readlink -f "$0")")/.."

# A kernel is compiled once for each instruction set. Checking its first build is enough.
database=$(mktemp -d)
trap 'rm -r "$database"' EXIT
jq 'unique_by(.file)' "$build/compile_commands.json" >"$database/compile_commands.json"

if (($# == 0)); then
    mapfile -t files < <(git ls-files '*.c')
    set -- "${files[@]}"
fi
# What is written for Windows needs a build for it.
compgen -G "$build/*.exe" >/dev/null && other=linux || other=windows
printf '%s\0' "$@" | sed -zE "\,(/$other/|_$other\.c$),d" | xargs -0 -r -n 4 -P "$(nproc)" clang-tidy --quiet -p "$database" 2>&1 |
    sed '/warnings\? generated\.$/d'
