#!/bin/sh
# Usage: lint.sh [FILE...]
# Runs clang-format and clang-tidy on those files, or on everything and shellcheck too. Needs a configured build/.
set -eu
cd "$(dirname "$0")/.."

status=0
if [ $# = 0 ]; then
    shellcheck -x .ci/run scripts/*.sh tests/*/*.sh || status=1
    # shellcheck disable=SC2046 # No name has a space.
    set -- $(scripts/sources.sh)
fi
clang-format --dry-run --Werror "$@" || status=1

# clang-tidy sees headers through the files that include them, and needs the flags that the build gives each file.
units=
for file in "$@"; do
    case $file in *.c | *.cpp) ;; *) continue ;; esac
    if grep -qF "/${file#./}\"" build/compile_commands.json; then
        units="$units $file"
    else
        echo "$file: not part of this build, so clang-tidy cannot check it"
        case $file in *box[23]d.c | */box2d/* | *_physx.cpp) continue ;; esac
        grep -q '^AMBLE_REQUIRE_ALL:BOOL=OFF' build/CMakeCache.txt || status=1
    fi
done
echo "$units" | xargs -r -n 1 -P "$(getconf _NPROCESSORS_ONLN)" \
    clang-tidy --quiet -p build --extra-arg=-fno-caret-diagnostics || status=1
exit $status
