#!/bin/sh
# Usage: run.sh [SECONDS [FUZZER...]]
# With no seconds, each makes a fixed number of runs from a fixed seed. Those are built in build-address/.
# What breaks one is left in build-fuzz/.
set -eu
cd "$(dirname "$0")/../.."
seconds=${1:-}
build='build-fuzz'
[ -n "$seconds" ] || build='build-address'
export LSAN_OPTIONS=print_suppressions=0
if [ $# -gt 1 ]; then shift; else set -- scene mesh map recording state packet editor controller; fi

# Every release stores files of the same names.
seed_with() {
    cp --backup=numbered "$@" "$corpus"
}

for name in "$@"; do
    corpus=build-fuzz/corpus/$name
    [ -n "$seconds" ] || rm -rf "$corpus"
    mkdir -p "$corpus"
    runs=3000
    case $name in
    scene | editor) seed_with scenes/*.toml tests/fuzz/map.toml tests/release/*/scene.toml ;;
    mesh) seed_with tests/fuzz/meshes/* ;;
    map) seed_with tests/fuzz/maps/* ;;
    recording) seed_with tests/release/*/recording.toml ;;
    state) seed_with tests/release/*/*.bin ;;
    controller) runs=500 ;;
    esac
    length="-seed=1 -runs=$runs"
    [ -z "$seconds" ] || length=-max_total_time=$seconds
    # shellcheck disable=SC2086 # They are words.
    "$build/tests/fuzz_$name" $length -max_len=8192 -len_control=0 -timeout=30 -dict=tests/fuzz/words.txt \
        -artifact_prefix="build-fuzz/$name-" "$corpus" >"build-fuzz/$name.log" 2>&1 ||
        { grep -v '^#[0-9]' "build-fuzz/$name.log" | tail -n 40; exit 1; }
    echo "ok  $name: $(tail -n 1 "build-fuzz/$name.log")"
done
