#!/bin/sh
# Builds and runs the examples against each kind of package, outside the checkout. Needs build/ and build-package/.
set -eu
cd "$(dirname "$0")/../.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r examples "$work/game"
cp tests/packages/game.cmake "$work/game/CMakeLists.txt"

quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log"; echo "FAILED: $*"; exit 1; }
}

walks() {
    "$@" | grep '^x = 4.79' >/dev/null || { echo "FAILED: $* did not walk"; exit 1; }
}

# Usage: with_cmake NAME ARGUMENT...
with_cmake() {
    name=$1
    shift
    quietly cmake -S "$work/game" -B "$work/$name" "$@"
    quietly cmake --build "$work/$name"
    walks "$work/$name/hello"
    echo "ok  $name"
}

with_pkg_config() {
    export PKG_CONFIG_PATH="$2/pkgconfig"
    # shellcheck disable=SC2046 # They are words.
    quietly cc "$work/game/hello.c" $(pkg-config --cflags --libs amble) -o "$work/hello"
    walks env LD_LIBRARY_PATH="$2" "$work/hello"
    unset PKG_CONFIG_PATH
    echo "ok  $1"
}

quietly cmake --install build --prefix "$work/prefix"
with_cmake static -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_DISABLE_FIND_PACKAGE_assimp=ON
with_pkg_config static-pkg-config "$(dirname "$(find "$work/prefix" -name libamble.a)")"
quietly "$work/prefix/bin/amble" run "$work/prefix/share/amble/scenes/room.toml"

quietly dpkg-deb --extract build-package/amble_*.deb "$work/deb"
dpkg-deb --field build-package/amble_*.deb Depends | grep libtinygltf >/dev/null
with_cmake shared -DCMAKE_PREFIX_PATH="$work/deb/usr" -DWHOLE=ON
ldd "$work/shared/hello" | grep libamble.so.0 >/dev/null
quietly env SDL_VIDEODRIVER=dummy "$work/shared/third_person" --demo
quietly "$work/shared/with_ode"
quietly "$work/shared/with_scene" "$work/deb/usr/share/amble/scenes/room.toml"
with_pkg_config shared-pkg-config "$(dirname "$(find "$work/deb" -name libamble.so)")"
quietly "$work/deb/usr/bin/amble" run "$work/deb/usr/share/amble/scenes/crates.toml"
quietly "$work/deb/usr/bin/amble" play "$work/deb/usr/share/amble/scenes/room.toml" --offscreen --ticks 1 --width 64 --height 64
tests/docs/links.sh "$work/deb/usr/share/doc/amble"
echo "ok  the Debian package's tools and manual"

# With no C++ compiler, so that any further dependency would fail.
with_cmake subdirectory -DFOLDER="$root" -DCMAKE_CXX_COMPILER=/bin/false
mkdir "$work/origin"
cp -r CMakeLists.txt LICENSE cmake include src "$work/origin"
quietly git -C "$work/origin" init --initial-branch main
quietly git -C "$work/origin" add .
quietly git -C "$work/origin" -c user.name=test -c user.email=test@example.invalid commit --message Amble
with_cmake fetched -DGIT_URL="file://$work/origin" -DCMAKE_UNITY_BUILD=ON -DCMAKE_CXX_COMPILER=/bin/false

mkdir -p "$work/single/amble"
cp build/single/amble.c "$work/single"
cp build/single/amble.h "$work/single/amble"
quietly cc -I"$work/single" -I"$work/single/amble" "$work/game/hello.c" "$work/single/amble.c" -lm -o "$work/hello"
walks "$work/hello"
echo "ok  amble.h and amble.c"

for header in include/amble/*.h; do
    case $header in */jolt.h | */box[23]d.h) continue ;; esac
    quietly cc -std=c17 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I"$work/prefix/include" -x c "$header"
    quietly c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I"$work/prefix/include" -x c++ "$header"
done
echo "ok  each header alone, as C and as C++"
