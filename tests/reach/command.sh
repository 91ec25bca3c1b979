#!/bin/sh
# amble reach as a user meets it.
# shellcheck source=tests/support/shell.sh
. tests/support/shell.sh
scene=tests/reach/lift.toml

expect 1 reach $scene --cell 2 --json --plot "$work/map.svg" --recordings "$work/ways"
holds out '"at": \[-[123]\.[0-9]+, -3\.00[0-9]*, .*"recording": ".*trap1.toml"'
holds out '"kind": "point", "name": "secret <&>"'
holds out '"kind": "drop", .*"inputs": \[\{"ticks": [0-9]+, "move": '
holds map.svg 'secret &#60;&#38;&#62;'
# From above, the secret is where the start is.
[ "$(grep -E '>(start|secret)' "$work/map.svg" | cut -d' ' -f3 | cut -d'>' -f1 | sort -u | wc -l)" = 2 ] ||
    fail "one label covers another"
expect 0 replay $scene "$work/ways/trap1.toml"
expect 0 replay $scene "$work/ways/exit1.toml"

expect 0 reach $scene --to exit --cell 1 --record "$work/way.toml"
expect 0 replay $scene "$work/way.toml"
expect 0 run $scene --input "$work/way.toml"
holds out 'player ends at (4\.[5-9]|5\.[0-4])[0-9]* 5\.'
expect 1 reach $scene --from -2.5,-3,0 --to 0,0,0 --cell 1 --record "$work/none.toml"
holds out 'found no way to 0,0,0'
holds out 'cells of 1 m'
[ ! -e "$work/none.toml" ] || fail "a way that was not found was recorded"

# Centimetres, with Z up.
cat >"$work/cm.toml" <<END
format = 1
physics = { per_metre = 100, up = "z" }
object = [
  { name = "player", at = [0, 0, 0], character = { radius = 30, height = 180 } },
  { name = "floor", mesh = "block", at = [0, 0, -50], scale = [200, 200, 100], body = { kind = "fixed" } },
  { name = "isle", mesh = "block", at = [500, 0, 0], scale = [200, 200, 100], body = { kind = "fixed" } },
]
END
expect 0 reach "$work/cm.toml" --cell 100 --json
holds out '"area": [78]\..*"cell": 1,'
holds out '"kind": "jump", "from": \[[0-9]{2}\.[0-9]+, [-0-9.]+, 0\.0+\], "to": \[[45][0-9]{2}\.[0-9]+, [-0-9.]+, 50\.'
expect 0 reach "$work/cm.toml" --to 550,50,50 --record "$work/way.toml"
expect 0 replay "$work/cm.toml" "$work/way.toml"

# A box in pixels, on a map from Tiled.
expect 0 reach scenes/maps/keep.toml --to Exit --cell 16 --record "$work/way.toml"
expect 0 replay scenes/maps/keep.toml "$work/way.toml"

expect 2 reach $scene --to nowhere
holds err 'nowhere.*neither an object'
expect 2 reach $scene --from 1,2
holds err 'X,Y,Z'
expect 2 reach $scene --from 30,0,0
holds err 'no ground'
expect 2 reach $scene --from 30,0,0 --to ledge
holds err 'no ground'
expect 2 reach $scene --recordings "$work/no/such"
holds err 'such: cannot make it'
expect 2 reach $scene --max-places 10 --plot "$work/part.svg"
holds err 'no answer.*more than 10 places'
holds out 'so far.*traps: not known'
holds part.svg 'as far as it searched'
# A plain that would take many minutes.
sed 's/200, 200, 100/2e5, 2e5, 100/' "$work/cm.toml" >"$work/plain.toml"
expect 2 reach "$work/plain.toml" --seconds 0 --json
holds out '"finished": false'
holds err 'no answer.*more than 0 s'
expect 2 reach $scene --mover dynamic
holds err 'dynamic mover'
expect 2 reach "$work/cm.toml" --plot "$work/cm.toml"
holds err 'replace the scene'
