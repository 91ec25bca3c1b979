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
