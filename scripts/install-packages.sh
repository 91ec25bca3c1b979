#!/bin/sh
# Usage: install-packages.sh GROUP...
# Installs what those groups of packages.txt lack, on Debian and its relatives. Elsewhere it names what is missing.
set -eu

is_present() {
    case $2 in
    program:*) command -v "${2#*:}" >/dev/null && return ;;
    module:*) pkg-config --exists "${2#*:}" 2>/dev/null && return ;;
    *) command -v dpkg-query >/dev/null || return 0 ;;
    esac
    [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

can_install() {
    command -v apt-get >/dev/null && { [ "$(id -u)" = 0 ] || command -v sudo >/dev/null; }
}

install_packages() {
    echo "Installing with apt-get: $*"
    # One unreachable list fails the update, though the others may well be enough.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

packages=
names=
status=0
while read -r group package probe; do
    case " $* " in *" ${group%\?} "*) ;; *) continue ;; esac
    case "$packages " in *" $package "*) continue ;; esac
    if ! is_present "$package" "$probe"; then
        packages="$packages $package"
        [ "$probe" != - ] || probe=$package
        case $group in
        *\?) names="$names  ${probe#*:} (optional)\n" ;;
        *) names="$names  ${probe#*:}\n" status=1 ;;
        esac
    fi
done <"$(dirname "$0")/packages.txt"

[ -n "$packages" ] || exit 0
# shellcheck disable=SC2086 # A list of words.
if can_install && install_packages $packages; then
    exit 0
fi
printf 'Missing:\n%bOn Debian, as root: apt-get install%s\n' "$names" "$packages" >&2
exit $status
