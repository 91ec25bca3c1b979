#!/bin/sh
# The bundled map in each command, bare and through its scene.
# shellcheck source=tests/support/shell.sh
. tests/support/shell.sh

expect 0 check scenes/maps/keep.tmx
holds out '24 pixels to a metre, start at 56, -272'
holds out '6  climbable  in "Ground", as "ladder"'
expect 0 check scenes/maps/keep.toml --json
holds out '\{"count": 6, "is": "solid", "layer": "Ground", "name": "Belt"\}'

for level in scenes/maps/keep.tmx scenes/maps/keep.toml; do
    expect 0 run $level --record "$work/take.toml" --trace "$work/trace.csv"
    holds trace.csv '^0,player,56,-272,0,'
    expect 0 replay $level "$work/take.toml"
    expect 0 soak $level --characters 4 --ticks 300 --threads 1 --recordings "$work/faults"
    holds out ' 0 falls off the map'
done

expect 0 reach scenes/maps/keep.toml --to Exit --cell 8 --threads 1 --record "$work/way.toml"
expect 0 run scenes/maps/keep.toml --input "$work/way.toml" --trace "$work/trace.csv"
holds out 'player ends at [1-4][0-9]\.[0-9]+ -[6-9][0-9]\.'
holds trace.csv ',climb,'

cp scenes/maps/keep.t?x "$work"
tests/docs/blocks.sh toml docs/tiles.md >"$work/manual.toml"
expect 0 check "$work/manual.toml"
[ ! -s "$work/err" ] || fail "the manual's scene has warnings"
