# What the shell tests share. Each is given the amble program, and runs from the project's root.
# shellcheck shell=sh
set -eu
amble=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "FAILED: $*"
    cat "$work/out" "$work/err"
    exit 1
}

# Usage: expect STATUS ARGUMENT...
expect() {
    wanted=$1
    shift
    status=0
    "$amble" "$@" >"$work/out" 2>"$work/err" || status=$?
    [ "$status" = "$wanted" ] || fail "amble $* gave status $status, not $wanted"
}

# Usage: holds FILE PATTERN, for a file in $work
holds() {
    grep -qE -- "$2" "$work/$1" || fail "$1 lacks $2"
}

fingerprint() {
    tail -n 1 "$work/out" | grep -xE 'fingerprint [0-9a-f]{16}'
}
