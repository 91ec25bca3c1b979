#!/bin/sh
# Builds old/program.c against 0.1's headers, and runs it on today's shared library and on one that has grown.
# Needs build-package/.
set -eu
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log"; echo "FAILED: $*"; exit 1; }
}

quietly cc -DCORE_ONLY -Itests/release/0.1/include tests/release/old/program.c -Lbuild-package -lamble -lm -o "$work/old"
quietly env LD_LIBRARY_PATH=build-package "$work/old"
echo "ok  a 0.1 program on today's shared library"

# A later release, in which every struct that starts with its size has one more field.
later=$work/later
mkdir "$later"
cp -r CMakeLists.txt LICENSE adapters apps bench cmake examples include scenes docs README.md src tests "$later"
cp -r --parents bindings/web/native "$later"
sed -i '/^    uint32_t size;/,/^}/ s/^}/    float appended[2];\n}/' "$later"/include/amble/*.h
[ "$(cat "$later"/include/amble/*.h | grep -c 'appended\[')" = "$(cat include/amble/*.h | grep -c 'uint32_t size;')" ] ||
    { echo "FAILED: some struct did not grow"; exit 1; }
quietly cmake -S "$later" -B "$later/build" -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=ON -DCMAKE_DISABLE_FIND_PACKAGE_Jolt=ON
quietly cmake --build "$later/build" --target amble release_old_program release_stored
quietly env LD_LIBRARY_PATH="$later/build" "$work/old"
quietly "$later/build/tests/release_old_program"
quietly "$later/build/tests/release_stored"
echo "ok  that program, and what 0.1 stored, on a library whose structs have grown"

sed -i 's/AMB_FIRST_SIZE(type), given/sizeof(type), given/' "$later/src/base/error.h"
quietly cmake --build "$later/build" --target amble
LD_LIBRARY_PATH=$later/build "$work/old" | grep 'is not the size of any' >/dev/null ||
    { echo "FAILED: a library that forgets the released sizes was not caught"; exit 1; }
echo "ok  a library that forgets the released sizes is caught"
