#!/bin/sh
# shellcheck source=tests/support/shell.sh
. tests/support/shell.sh

tests/docs/blocks.sh toml docs/scenes.md >"$work/scene.toml"
expect 0 run "$work/scene.toml" --ticks 60
holds out 'player ends at 3\.1.* on floor'

"$2" | diff docs/keys.md - || fail "docs/keys.md is out of date: run make docs"
tests/docs/blocks.sh c README.md | diff -B examples/hello.c - || fail "the README's example is not examples/hello.c"

tests/docs/links.sh . || fail "a link is dead"

sed -n 's/^ *X([A-Z_]*, "\([a-z_]*\)".*/\1/p' src/scene/inputs.h | while read -r key; do
    grep -qF "\`$key\`" docs/scenes.md || fail "docs/scenes.md lacks the input $key"
done
