#!/usr/bin/env bash
# Usage: shade_window_test.sh TESSERA
# Edits a shader while `tessera shade` shows it.
tessera=$(realpath "$1")
# shellcheck source=tests/support/x_server.sh
source "$(dirname "$0")/../support/x_server.sh"
export TESSERA_SHADER_CACHE=

save() { echo "void mainImage(out vec4 color, in vec2 at) { color = $2; }" >"$1"; }
find_window() { window=$(xdotool search --onlyvisible --name '^live.frag - Tessera$'); }
# Whether the window has the very pixels of this colour's picture.
shows() {
    save wanted.frag "$1"
    "$tessera" shade wanted.frag --resolution "${2:-120,80}" -o wanted.png
    import -silent -window "$window" shown.png
    compare -metric AE wanted.png shown.png null: 2>/dev/null
}

ramp='vec4(at / iResolution.xy, 0.25, 1)'
save live.frag "$ramp"
"$tessera" shade live.frag --resolution 120,80 2>errors &
process=$!
expect "a window opens" find_window
expect "it shows the shader" shows "$ramp"

save live.frag mistake
expect "a mistake is printed" grep -q "live.frag:1: 'mistake'" errors
expect "the last good shader stays" shows "$ramp"

save new.frag 'vec4(iMouse.xy, -iMouse.z, 1) / 255.'
mv new.frag live.frag
xdotool mousemove --window "$window" 30 9 mousedown 1 mousemove --window "$window" 50 19 mouseup 1
expect "a file that is replaced is loaded, and gets the mouse" shows 'vec4(50, 60, 30, 1) / 255.'

save live.frag "$ramp"
xdotool windowsize "$window" 64 100
expect "iResolution follows the window" shows "$ramp" 64,100

xdotool windowfocus "$window" key Escape
expect "Escape closes it" has_ended "$process"
wait "$process"
