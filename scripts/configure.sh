#!/bin/sh
# Usage: configure.sh PRESET [CMAKE ARGUMENT...]
# Configures a preset, saying only what was left out or went wrong. A new build folder gets Ninja if there is one.
set -eu

if [ -z "${CMAKE_GENERATOR:-}" ] && command -v ninja >/dev/null; then
    export CMAKE_GENERATOR=Ninja
fi
if log=$(cmake --preset "$@"); then
    echo "$log" | sed -n 's/^-- \(Leaving out\)/\1/p'
else
    echo "$log" >&2
    exit 1
fi
