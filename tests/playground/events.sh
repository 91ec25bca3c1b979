#!/bin/sh
# Real key and mouse events walk the character, change a value, keep it and undo it.
# shellcheck source=tests/support/shell.sh
. tests/support/shell.sh

scene=$work/scene.toml
printf '%s\r\n' '# Größe ✓' '[[object]]' 'name = "floor"' 'mesh = "block"' 'at = [0, -0.5, 0]' 'scale = [4000, 1, 4]' \
    'body = { kind = "fixed" }' '[[object]]' 'name = "player"' \
    'character = { kind = "2d", radius = 0.3, height = 1.8, jump_speed  =  5 }  # Tuned.' >"$scene"
cp "$scene" "$work/original.toml"
sed 's/=  5 }/=  7.5 }/' "$scene" >"$work/kept.toml"

"$amble" play "$scene" --width 640 --height 400 >"$work/out" 2>"$work/err" &
player=$!
trap 'kill $player 2>/dev/null; rm -rf "$work"' EXIT
timeout 60 xdotool search --sync --onlyvisible --name '^Amble$' windowmove 0 0 windowfocus --sync || fail "no window"

click() {
    xdotool mousemove "$1" "$2" click 1
}

# Frames may be slow, and events wait their turn, so this waits for the outcome and not for a time.
becomes() {
    for _ in $(seq 600); do
        cmp -s "$scene" "$work/$1" && return
        sleep 0.1
    done
    fail "the scene did not become $1: $(cat "$scene")"
}

xdotool mousemove 100 250 keydown d sleep 1 keyup d
click 450 69
xdotool type jump_speed
click 480 92
xdotool type 7.5
xdotool key Return
cmp "$scene" "$work/original.toml" || fail "an edit in play was written before Keep"
click 316 46
becomes kept.toml
click 362 46
becomes original.toml

xdotool key ctrl+q
wait $player || fail "the playground gave status $?"
trap 'rm -rf "$work"' EXIT
holds out 'player ends at [0-9]+\.[0-9]+ 0\.000 0\.000, mode ground, on floor'
! grep -q 'ends at 0.000' "$work/out" || fail "the key did not walk the character"
