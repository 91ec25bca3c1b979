#!/bin/sh
# Usage: api.sh check | record
# api.txt lists the released API, a fact to a line, and every one must still hold. `record` only adds to it, and
# rewrites the list of structs from which the library describes its layouts.
# `check` also needs build-package/.
set -eu
cd "$(dirname "$0")/../.."
export LC_ALL=C
released=tests/release/api.txt
structs=src/binding/structs.h
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Usage: list FOLDER. Box2D's and Box3D's headers cannot be compiled everywhere, so theirs are listed as they are spelt.
list() {
    printf '#include <amble/%s.h>\n' amble conformance editor ode simulation >"$work/all.c"
    {
        for word in amble AMBLE; do
            clang -fsyntax-only -I"$1" -Xclang -ast-dump -Xclang -ast-dump-filter=$word "$work/all.c"
        done
        clang++ -std=c++17 -fsyntax-only -I"$1" -I.deps/jolt/include -Xclang -ast-dump -Xclang -ast-dump-filter=_jolt \
            -x c++ "$1/amble/jolt.h"
    } | awk -f tests/release/api.awk
    clang -E -dM -I"$1" "$work/all.c" | grep -E '^#define AMBLE_[A-Z_]+ .' | grep -vE 'AMBLE_(API|VISIBLE|VERSION_)'
    cat "$1"/amble/box[23]d.h | sed 's|//.*||; /^#/d' | tr -s ' \n' ' ' | tr ';' '\n' | sed 's/^ */box: /'
}

broken_in() {
    list "$1" | sort -u | comm -13 - $released
}

# Usage: planted SED-SCRIPT HEADER. Succeeds if the change is taken for a break.
planted() {
    rm -rf "$work/include"
    cp -r include "$work/include"
    sed -i "$1" "$work/include/amble/$2"
    ! cmp -s "include/amble/$2" "$work/include/amble/$2" || { echo "$1 no longer changes $2"; exit 1; }
    [ -n "$(broken_in "$work/include")" ]
}

fail() {
    echo "$1"
    exit 1
}

if [ "$1" = record ]; then
    list include | sort -u - $released -o $released
    scripts/structs.sh >$structs
    exit
fi

broken=$(broken_in include)
[ -z "$broken" ] || fail "These were released, and no longer hold:
$broken"
list include | sort -u | diff $released - || fail "The API has grown: run tests/release/api.sh record"
scripts/structs.sh | diff $structs - || fail "The layouts have drifted from the headers: run tests/release/api.sh record"

# An adapter's defaults are left out: it is compiled with the game's own build of its engine.
awk '$1 == "inline" && $2 ~ /default/ && $2 !~ /_(ode|jolt)/ { wanted[$3]++ }
    $1 == "function" && $2 ~ /_init$/ && match($0, /amble[a-z0-9_]* \*, uint32_t/) { wanted[substr($0, RSTART, RLENGTH - 12)]-- }
    END { for (type in wanted) if (wanted[type] > 0) print type }' $released | { ! grep .; } ||
    fail "Each of those has an inline default with no exported twin: see binding.h"

awk '$1 == "function" && $2 !~ /_jolt/ { print $2 }' $released >"$work/declared"
nm -D --defined-only build-package/libamble.so | awk '{ print $3 }' | sort >"$work/exported"
nm --defined-only build-package/libamble.so build-package/adapters/*.a build-package/src/*/*.a |
    awk '$2 == "T" { print $3 }' | sort -u | comm -13 - "$work/declared" | { ! grep .; } || fail "Those are not defined."
comm -23 "$work/exported" "$work/declared" | { ! grep .; } || fail "The shared library exports those, which are private."

planted 's/float speed, grip;/float grip, speed;/' world.h || fail "swapped fields were missed"
planted 's/float speed, grip;/float speed, grip, bounce;/' world.h || fail "a grown struct with no size was missed"
planted 's/AMBLE_MODE_SIT = 5/AMBLE_MODE_SIT = 15/' character.h || fail "a changed constant was missed"
planted 's/amble_angle_wrap(float/amble_angle_wrap(double/' character.h || fail "a changed argument was missed"
! planted 's/^} amble_gait;/float more; &/' character.h || fail "a field appended to a struct with a size was refused"
! scripts/structs.sh "$work/include" | cmp -s $structs - || fail "that field was missed among the layouts"
echo "ok  $(wc -l <$released) facts of the released API hold"
