#!/bin/sh
# Usage: run.sh [TARGET...]
# Builds main.c for each target and runs it; `make test-platforms` prepares what it needs. The core is the generated
# amble.c, so that is tried on every platform too.
set -eu
cd "$(dirname "$0")/../.."
out=$PWD/build-platforms
mkdir -p "$out"
export WINEPREFIX="$out/wine" WINEDEBUG=-all

# shellcheck disable=SC2086 # Lists of words.
try() {
    target=$1
    level=-${target##*-}
    core=build/single/amble.c run='' argument='' ode='' libraries=-lm
    case $target in
    gcc-*) cc=gcc ;;
    clang-*) cc=clang ;;
    windows-*) cc=x86_64-w64-mingw32-gcc run=wine ;;
    cl-*)
        # Clang builds the core as MSVC would, against Wine's headers. MinGW builds the rest, and links.
        cc=x86_64-w64-mingw32-gcc run=wine core=$out/$target.obj
        libraries="-lmingwex -lmsvcrt -lucrtbase -Wl,--defsym,__chkstk=___chkstk_ms"
        clang --driver-mode=cl --target=x86_64-pc-windows-msvc /std:c17 /W4 /WX /fp:precise /GS- /Zl /clang:$level \
            /imsvc /usr/include/wine/wine/msvcrt /imsvc /usr/include/wine/wine/windows \
            /c "/Fo$core" build/single/amble.c || return
        ;;
    aarch64-*) cc="aarch64-linux-gnu-gcc -static" run=qemu-aarch64 ;;
    wasm-*)
        cc="clang --target=wasm32-wasi -msimd128 -Wl,-z,stack-size=1048576,--stack-first"
        run="node --no-warnings tests/platforms/wasi.cjs"
        ;;
    ode-linux-*) cc=gcc ode=.deps/ode/linux ;;
    ode-windows-*) cc=x86_64-w64-mingw32-gcc run=wine ode=.deps/ode/windows ;;
    *) echo "there is no target $target" && return 2 ;;
    esac

    sources=$(find src/scene src/simulation -maxdepth 1 -name '*.c' | grep -vE '/(editor|splice|[a-z]*_file)\.c')
    if [ -n "$ode" ]; then
        argument=ode
        sources="$sources adapters/ode/*.c src/simulation/engines/ode_*.c tests/platforms/one_libm.c"
        libraries="-DAMBLE_HAS_ODE -I$ode/include $ode/lib/libode*.a -static -lstdc++ -lm
            -Wl,--wrap=sqrt,--wrap=atan2,--wrap=sin,--wrap=cos,--wrap=sincos"
    fi
    $cc -std=c17 -ffp-contract=off -fno-math-errno $level -Wall -Wextra -Werror -D_POSIX_C_SOURCE=200809L \
        -Iinclude -Isrc -Itests/platforms -o "$out/$target.exe" "$core" build/tests/baked.c \
        tests/platforms/main.c tests/platforms/no_files.c $sources $libraries &&
        $run "$out/$target.exe" $argument
}

if [ $# = 1 ]; then
    if try "$1" >"$out/$1.log" 2>&1; then
        echo "ok      $1: $(tr -d '\r' <"$out/$1.log" | sed -n 's/^instructions: //p' | xargs)"
        exit 0
    fi
    echo "FAILED  $1" && cat "$out/$1.log"
    exit 1
fi

# `make test` has tried gcc at -O3.
[ $# != 0 ] || set -- windows-O0 clang-O3 windows-O3 aarch64-O3 wasm-O3 gcc-O0 clang-O0 aarch64-O0 wasm-O0 cl-O0 \
    ode-linux-O0 ode-windows-O0
echo "$@" | xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" tests/platforms/run.sh

case $* in *ode-linux-O0*ode-windows-O0*)
    for system in linux windows; do
        tr -d '\r' <"$out/ode-$system-O0.log" | grep -E '^[0-9a-f]{16} ' >"$out/ode-$system.fingerprints"
    done
    diff "$out/ode-linux.fingerprints" "$out/ode-windows.fingerprints"
    echo "ok      ODE gives the same bits on Linux and Windows"
    ;;
esac
