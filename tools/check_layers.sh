#!/usr/bin/env bash
# tools/check_layers.sh BUILD: fails on an include that goes against the design. A folder may include
# itself and what its CMakeLists.txt lists; NAME/internal is for NAME and the tests alone. Only a
# port may include the headers of an operating system.
set -euo pipefail
layers=$(readlink -f "$1/layers.txt")
cd "$(dirname "$(readlink -f "$0")")/.."

# MinGW has <getopt.h>, so that is free to use.
system='(sys|linux|arpa|netinet)/.*|unistd|fcntl|dirent|signal|poll|pwd|dlfcn|glob|ftw|libgen|spawn'
system+='|strings|termios|semaphore|malloc|pthread|sched|windows'
ports='engine/base/(linux/|windows/|thread.h)|engine/pacing/|engine/platform/internal/kiosk.c'
if grep -rnE --include='*.[ch]' "^#include <($system)\.h>" engine game shaders_sw tools |
    grep -vE "^($ports)"; then
    echo "Those belong to the operating system: ask engine/base instead (see its system.h)."
    exit 1
fi

grep -rnE --include='*.[ch]' '^#include ["<](engine|game|shaders_sw|tests|tools|\.\.)/' \
    engine game shaders_sw tests tools docs | awk -v layers="$layers" '
    function owner(path) {
        while (sub("/[^/]*$", "", path) && !(path in is_layer)) {}
        return path
    }
    function refuse(why) {
        print $1 ":" $2 ": " header " " why
        failed = 1
    }
    BEGIN {
        while ((getline < layers) > 0) {
            is_layer[$1]
            for (i = 1; i <= NF; i++) allowed[$1, $i]
        }
        allowed["engine/pacing", "engine/pacing"] # it has a build of its own
        is_layer["engine/pacing"]
        FS = "[:\"<>]"
    }
    {
        header = $4
        home = header
        if (header ~ /^\.\./) {
            refuse("is not named from the top of the tree")
        } else if (sub("/internal/.*", "/", home) && index($1, home) != 1 && $1 !~ /^tests/) {
            refuse("is internal to " home)
        } else if ($1 ~ /^(engine|game|shaders_sw)/ && !((owner($1), owner(header)) in allowed)) {
            refuse("is not among the dependencies in " owner($1) "/CMakeLists.txt")
        }
    }
    END { exit failed }'
