#!/bin/sh
# Builds Debian's source of ODE for Linux and for Windows, into .deps/ode. Only builds from one source, linked with
# one libm, give the same bits on both.
set -eu
cd "$(dirname "$0")/.."
mkdir -p .deps/ode
cd .deps/ode

# With lists of its own, so that the system's apt stays as it is.
fetch() {
    rm -rf apt && mkdir -p apt/parts apt/lists/partial apt/cache && cd apt
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
        if grep -qs '/debian\b' "$file"; then
            sed -e 's/^Types: .*/Types: deb-src/' -e 's/^deb /deb-src /' "$file" >"parts/${file##*/}"
        fi
    done
    set -- -qq -o Dir::Etc::SourceList=- -o Dir::Etc::SourceParts="$PWD/parts" -o Dir::State::Lists="$PWD/lists" \
        -o Dir::Cache="$PWD/cache" -o APT::Sandbox::User="$(id -un)"
    apt-get "$@" update
    apt-get "$@" source ode >/dev/null
    sed -i 's/<Windows.h>/<windows.h>/' ode-*/ode/src/threading_pool_win.cpp
    mv ode-*/ ../source
    cd .. && rm -rf apt
}

build() {
    system=$1
    shift
    [ ! -d "$system" ] || return 0
    echo "Building ODE for $system"
    if ! {
        cmake -S source -B "build-$system" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG \
            -DCMAKE_INSTALL_PREFIX="$PWD/$system" -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF \
            -DODE_WITH_DEMOS=OFF -DODE_WITH_TESTS=OFF -DODE_DOUBLE_PRECISION=ON -DODE_WITH_LIBCCD=ON \
            -DODE_WITH_LIBCCD_BOX_CYL=OFF "$@" &&
            cmake --build "build-$system" --parallel "$(getconf _NPROCESSORS_ONLN)" --target install
    } >"$system.log" 2>&1; then
        tail -n 30 "$system.log" >&2
        exit 1
    fi
}

[ -d source ] || fetch
build linux
build windows -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
    -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++
