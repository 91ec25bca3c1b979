#!/bin/sh
# Mesh files as people export them.
# shellcheck source=tests/support/shell.sh
. tests/support/shell.sh

printf '[[input]]\ntick = 0\nmove = [1, 0, 0]\n' >"$work/east.toml"

# Each level is a floor at height 1 with a wall at x = 4.
stops_at_the_wall() {
    level=$work/$1
    shift
    expect 0 run "$level" --input "$work/east.toml" --ticks 180 "$@"
    holds out 'player ends at 3\.680 1\.000 [-0-9.]+, mode ground'
}

# A hexagon, given twice and once flipped, and a quad with vertices of its own.
printf '%s\n' 'v -4 1 -3' 'v 0 1 -5' 'v 4 1 -3' 'v 4 1 3' 'v 0 1 5' 'v -4 1 3' 'f 1 2 3 4 5 6' 'f 6 5 4 3 2 1' \
    'v 4 1 -9' 'v 4 1 9' 'v 4 5 9' 'v 4 5 -9' 'f 7 8 9 10' 'l 1 2' >"$work/level.obj"
stops_at_the_wall level.obj

awk '/^v/ { print "v", 100 * $2, -100 * $4, 100 * $3; next } { print }' "$work/level.obj" >"$work/z.obj"
stops_at_the_wall z.obj --scale 0.01 --up z

facet() {
    printf 'facet normal 0 0 0\nouter loop\nvertex %s\nvertex %s\nvertex %s\nendloop\nendfacet\n' "$@"
}
{
    echo 'solid level'
    facet '-8 1 0' '4 1 -9' '4 1 9'
    facet '4 1 -9' '4 1 9' '4 9 0'
    echo 'endsolid level'
} >"$work/level.stl"
stops_at_the_wall level.stl

# The triangles (4,0,0) (-2,0,-9) (-2,0,9) and (-2,0,-9) (-2,0,9) (-2,8,0): raised by a child, in a mirrored parent.
four='\0\0\200\100' zero='\0\0\0\0' back='\0\0\0\300' near='\0\0\020\301' far='\0\0\020\101' top='\0\0\0\101'
# shellcheck disable=SC2059 # The escapes are the data.
printf "$four$zero$zero$back$zero$near$back$zero$far$back$zero$near$back$zero$far$back$top$zero" >"$work/level.bin"
cat >"$work/level.gltf" <<'END'
{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
 "nodes": [{"scale": [-2, 1, 1], "children": [1]}, {"translation": [0, 1, 0], "mesh": 0}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}],
 "bufferViews": [{"buffer": 0, "byteLength": 72}], "buffers": [{"uri": "level.bin", "byteLength": 72}]}
END
stops_at_the_wall level.gltf

rm "$work/level.bin"
expect 2 run "$work/level.gltf"
holds err 'level.gltf.*level.bin'
sed 's/^v 0 1 5/v 0 nan 5/' "$work/level.obj" >"$work/nan.obj"
expect 2 run "$work/nan.obj"
holds err 'nan.obj.*finite'
: >"$work/empty.obj"
expect 2 run "$work/empty.obj"
holds err 'empty.obj'
printf 'ply\nformat ascii 1.0\nelement vertex 3\n' >"$work/cut.ply"
expect 2 run "$work/cut.ply"
holds err 'cut.ply'
holds err '\.ply is not a format that is read.*glTF.*OBJ or STL'
cp "$work/level.obj" "$work/level.obj.txt"
expect 2 run "$work/level.obj.txt"
holds err 'read as a scene, because .* \.gltf, \.glb, \.obj or \.stl'

# What check read, with and without patterns.
printf '%s\n' 'v -9 0 -9' 'v -9 0 9' 'v 9 0 9' 'v 9 0 -9' 'v 0 2.5 0' 'o My "Floor"' 'f 1 2 3 4' \
    'o Bush-noimp' 'f 1 2 5' 'o UCX_Wall' 'f 3 4 5' >"$work/named.obj"
expect 0 check "$work/named.obj" --json
holds out '^\{"findings": \[\], "ok": true, "triangles": 4, "bounds": \[\[-9, 0, -9\], \[9, 2.5, 9\]\]'
holds out '"name": "My \\"Floor\\"", "triangles": 2, "solid": true'
expect 0 check "$work/named.obj" --skip '*-noimp' --skip 'UCX_*'
holds out 'triangles: 2, nodes: 3\), bounds \[\[-9, 0, -9\], \[9, 0, 9\]\]'
holds out '1  "Bush-noimp" \(left out\)'
expect 2 check "$work/named.obj" --node 'UCX_*' --up z --json
holds out '"ok": false, "triangles": 1,'
expect 2 run "$work/named.obj" --node Flor
holds err 'no node matches "Flor"'

# Other units and axes, in a bare file and as a scene places it.
expect 0 check "$work/z.obj" --scale 0.01 --up z
[ ! -s "$work/err" ] || fail "a level in metres was warned of"
expect 0 check "$work/z.obj" --up z
holds err 'warning: .* other units; try --scale 0.01'
expect 2 check "$work/z.obj" --scale 0.01
holds err 'warning: .* on its side; try --up z'
"$amble" check "$work/level.obj" --scale 0.01 2>"$work/err" >"$work/out" || true
holds err 'warning: .* other units, since a character'
placed() {
    printf '%s\n' 'format = 1' "[mesh.m]" "file = '$1'" '[[object]]' 'name = "level"' 'mesh = "m"' "$2" \
        'body = { kind = "fixed", shape = "mesh" }' '[[object]]' 'name = "player"' \
        'character = { radius = 0.3, height = 1.8 }' "${3:-}" >"$work/placed.toml"
}
placed z.obj ''
expect 0 check "$work/placed.toml"
holds err 'other units; try scale = 0.01'
holds err 'on its side; .*rotate = \[-90, 0, 0\]'
placed z.obj "$(printf 'scale = 0.01\nrotate = [-90, 0, 0]')"
expect 0 check "$work/placed.toml"
[ ! -s "$work/err" ] || fail "a level that its scene sets right was warned of"

# A floor of 800 triangles in 2 by 2 m, against max_primitives from a flag and from a scene.
awk 'BEGIN { for (i = 0; i < 400; i++) { x = i % 20 / 10 - 1; z = int(i / 20) / 10 - 1
    printf "v %g 0 %g\nv %g 0 %g\nv %g 0 %g\nv %g 0 %g\nf -4 -3 -2 -1\n", x, z, x, z + .1, x + .1, z + .1, x + .1, z } }' \
    >"$work/fine.obj"
expect 0 run "$work/fine.obj" --ticks 1
expect 2 run "$work/fine.obj" --ticks 1 --max-primitives 16
holds err 'more than 16 primitives.*--max-primitives'
placed fine.obj '' "$(printf '[physics]\nmax_primitives = 16')"
expect 2 run "$work/placed.toml" --ticks 1
holds err 'more than 16 primitives'
expect 0 run "$work/placed.toml" --ticks 1 --max-primitives 1000
