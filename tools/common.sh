# shellcheck shell=bash
# What tools/run, tools/test and .ci/run share. Source it; it sets `root` to the checkout.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

# install_packages GROUP...: installs what is missing from those groups of packages.txt.
install_packages() {
    local groups wanted package native architecture missing=() as_root=()
    groups=$(IFS='|' && echo "$*")
    mapfile -t wanted < <(sed -nE "s/^($groups) //p" "$root/tools/packages.txt")
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "This system has no apt. Headroom needs its equivalents of these Debian packages:" >&2
        echo "  ${wanted[*]}" >&2
        return
    fi
    native=$(dpkg --print-architecture)
    for package in "${wanted[@]}"; do
        # A copy for another architecture does not count.
        [[ $package == *:* ]] && architecture=${package#*:} || architecture=$native
        if ! dpkg-query -W -f '${Architecture} ${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -xE "($architecture|all) installed" >/dev/null; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]})) || return 0
    echo "Installing missing packages: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# build FOLDER TARGET [CMAKE_OPTION...]: configures if need be, then builds. Logs go to stderr.
build() {
    local folder=$1 target=$2 generator=()
    shift 2
    if [[ ! -f $folder/CMakeCache.txt ]]; then
        generator=(-G Ninja)
    fi
    if (($# || ${#generator[@]})) || [[ ! -f $folder/cmake_install.cmake ]]; then
        cmake -S "$root" -B "$folder" --log-level=WARNING "${generator[@]}" "$@" >&2
    fi
    cmake --build "$folder" --target "$target" >&2
}
