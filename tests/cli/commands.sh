#!/bin/sh
# The amble program as a user meets it: statuses, messages and files.
# shellcheck source=tests/support/shell.sh
. tests/support/shell.sh

for command in run replay check soak set version; do
    expect 0 "$command" --help
    holds out "usage: amble $command"
done
expect 2 dance
expect 2 run
expect 2 run scenes/room.toml --ticks many
holds err 'ticks'
expect 2 run scenes/room.toml --engine havok
holds err 'havok'
expect 2 run "$work/missing.toml"
holds err 'missing.toml'

for scene in scenes/*.toml; do
    expect 0 check "$scene"
done

printf '%s\n' '[[object]]' 'name = "a"' 'at = [0, nan, 0]' '[object.character]' 'radius = 0.3' 'height = 1.8' \
    'sped = 3' >"$work/bad.toml"
expect 2 check "$work/bad.toml"
holds err 'bad.toml:3:[0-9]+: '
holds err 'bad.toml:7:1: .*speed'
expect 2 check "$work/bad.toml" --json
holds out '"line": 7, "column": 1'

# A name that is a formula, a tag and two fields stays text.
cat >"$work/scene.toml" <<'END'
[[object]]
name = "floor"
mesh = "block"
at = [0, -0.5, 0]
scale = [40, 1, 40]
body = { kind = "fixed" }

[[object]]
name = '=1,"<b>"'
character = { radius = 0.3, height = 1.8, speed = 2 } # Slow.

[[input]]
tick = 0
move = [1, 0, 0]
END
expect 0 run "$work/scene.toml" --ticks 60 --trace "$work/trace.csv" --plot "$work/plot.svg" --record "$work/take.toml"
holds out 'ends at 1\.967 0\.000 0\.000, mode ground, on floor'
recorded=$(fingerprint)
holds trace.csv "^60,\"'=1,\"\"<b>\"\"\",1\\.96"
holds plot.svg '&#60;b&#62;'
expect 0 replay "$work/scene.toml" "$work/take.toml"
[ "$(fingerprint)" = "$recorded" ] || fail "the replay has another fingerprint"

head -c "$(($(wc -c <"$work/take.toml") - 12))" "$work/take.toml" >"$work/cut.toml"
expect 2 replay "$work/scene.toml" "$work/cut.toml"
expect 2 run "$work/scene.toml" --trace "$work/scene.toml"
expect 2 run "$work/scene.toml" --trace "$work/first.csv" --plot "$work/no/such/plot.svg"
[ ! -e "$work/first.csv" ] || fail "a run that failed left a file"

cp "$work/scene.toml" "$work/before.toml"
expect 2 set "$work/scene.toml" '=1,"<b>"' character.speed -1
holds err 'speed'
cmp "$work/scene.toml" "$work/before.toml"
expect 0 set "$work/scene.toml" '=1,"<b>"' character.speed 3
sed 's/speed = 2 }/speed = 3 }/' "$work/before.toml" | cmp - "$work/scene.toml"
expect 1 replay "$work/scene.toml" "$work/take.toml"
holds out 'first differs on tick 3$'
! grep -q 'may be why' "$work/out" || fail "this release's own recording was excused"

# A recording of 0.1 that a correction has outdated on its last tick.
stored=tests/release/0.1
sed 's/4b7e5caba756a7c7/0000000000000000/' $stored/recording.toml >"$work/old.toml"
expect 1 replay $stored/scene.toml "$work/old.toml"
holds out 'Release 0\.1\.0 recorded it.*may be why'
expect 0 run $stored/scene.toml --input "$work/old.toml" --record "$work/new.toml"
renewed=$(fingerprint)
holds new.toml "^release = \"$("$amble" version | cut -d ' ' -f 2)\"$"
expect 0 replay $stored/scene.toml "$work/new.toml"
holds out 'all 40 ticks agree'
[ "$(fingerprint)" = "$renewed" ] || fail "the renewed recording plays otherwise"
sed -i 's/^release = "[0-9].*/release = "next"/' "$work/new.toml"
expect 2 replay $stored/scene.toml "$work/new.toml"
holds err 'new.toml:[0-9]+:11: release must be'

expect 0 soak scenes/island.toml --characters 8 --ticks 600 --threads 1 --recordings "$work/faults"
holds out 'faults: 0 through, 0 sank, 0 stuck'
alone=$(fingerprint)
expect 0 soak scenes/island.toml --characters 8 --ticks 600 --threads 3 --recordings "$work/faults"
[ "$(fingerprint)" = "$alone" ] || fail "threads changed the soak"
expect 0 soak scenes/room.toml --characters 2 --ticks 60 --json --recordings "$work/faults"
holds out '"through": 0'
printf '%s\n' 'object = [{name = "raft", mesh = "block", scale = [4, 1, 4], body = {kind = "fixed"}},' \
    '{name = "player", at = [0, 0.5, 0], character = {radius = 0.3, height = 1.8}}]' >"$work/raft.toml"
expect 0 soak "$work/raft.toml" --meet --characters 2 --ticks 600 --recordings "$work/falls"
grep -Eq '^fault = \{ what = "fell off the map", character = "player#1", ticks = [1-9][0-9]+ }$' "$work"/falls/*bot1-* ||
    fail "the recording does not name its fault"
expect 0 replay "$work/raft.toml" "$work"/falls/*bot1-*
