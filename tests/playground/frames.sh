#!/bin/sh
# Drawing every frame changes no bit.
# shellcheck source=tests/support/shell.sh
. tests/support/shell.sh

expect 0 run scenes/platformer.toml --ticks 240 --record "$work/take.toml"
headless=$(fingerprint)
expect 0 play scenes/platformer.toml --input "$work/take.toml" --ticks 240 --width 240 --height 160 --no-panels \
    --overlays capsule,contacts,ground,gathered,jump,path,grid --screenshot "$work/last.png"
[ "$(fingerprint)" = "$headless" ] || fail "the headless run ended on $headless"
holds out 'player ends at 1[5-7]\.[0-9]+ 5\.000 0\.000, mode ground, on shelf'
# A blank picture packs into under 2 KB.
[ "$(wc -c <"$work/last.png")" -gt 2500 ] || fail "the picture is blank"

unset DISPLAY WAYLAND_DISPLAY
expect 0 play scenes/island.toml --offscreen --ticks 1 --width 400 --height 240 --screenshot "$work/offscreen.png"
[ "$(wc -c <"$work/offscreen.png")" -gt 6000 ] || fail "the offscreen picture is blank"
for overlay in path grid; do
    expect 0 play scenes/maps/keep.tmx --offscreen --ticks 0 --width 240 --height 160 --no-panels --overlays $overlay \
        --screenshot "$work/$overlay.png"
done
! cmp -s "$work/path.png" "$work/grid.png" || fail "the map has no grid"
expect 2 play scenes/island.toml
holds err 'there is no display'
expect 2 play scenes/island.toml --offscreen --ticks 1 --overlays aura
holds err 'no overlay "aura"'
