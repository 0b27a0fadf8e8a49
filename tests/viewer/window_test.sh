#!/usr/bin/env bash
# Usage: window_test.sh TESSERA
# Drives `tessera view` on an X server of its own, and compares the window with what `tessera render` draws.
set -euo pipefail
tessera=$1
for tool in Xvfb xdotool import compare; do
    command -v "$tool" >/dev/null || { echo "skipped: $tool is not installed"; exit 77; }
done

folder=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$folder"' EXIT
cd "$folder"

# Tries a command until it succeeds.
expect() {
    local what=$1 deadline=$((SECONDS + 30))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || { echo "failed: $what"; exit 1; }
        sleep 0.1
    done
}

# Whether the window shows what `render` draws with these options. The cameras may differ in their last bits, so a few
# pixels on edges may too.
shows() {
    local picture="$*.png" differing
    [[ -f ./$picture ]] || "$tessera" render -o "./$picture" --resolution 320,200 "$@"
    import -silent -window "$window" shown.png
    differing=$(compare -metric AE -fuzz 2% "./$picture" shown.png null: 2>&1 || true)
    [[ $differing =~ ^[0-9]+$ ]] && ((differing <= 100))
}

drag() {
    xdotool mousemove --window "$window" 100 100 mousedown "$1" mousemove --window "$window" "$2" "$3" mouseup "$1"
}

cpu_ticks() { awk '{ print $14 + $15 }' "/proc/$viewer/stat"; }

Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp 3>display 2>/dev/null &
expect "the X server starts" test -s display
DISPLAY=:$(<display)
export DISPLAY
unset WAYLAND_DISPLAY SDL_VIDEODRIVER

# With this angle the picture is 8 units high at the focal point, so a unit is 25 pixels.
lens=(--camera-view-angle 53.130102)
home=("${lens[@]}" --camera-position "0,1,8" --camera-focal-point "0,1,0")
"$tessera" view --resolution 320,200 "${home[@]}" &
viewer=$!
find_window() { window=$(xdotool search --name '^Tessera - [0-9.]+ ms$'); }
expect "a window has the frame time in its title" find_window
xdotool windowfocus "$window"
expect "it shows the scene" shows "${home[@]}"

drag 1 0 100
expect "a left drag of half its height orbits a quarter turn" \
    shows "${lens[@]}" --camera-position 8,1,0 --camera-focal-point 0,1,0
xdotool key Home
expect "Home resets the camera" shows "${home[@]}"

drag 3 150 100
expect "a right drag pans" shows "${lens[@]}" --camera-position -2,1,8 --camera-focal-point -2,1,0
drag 2 50 125
expect "a middle drag pans" shows "${lens[@]}" --camera-position 0,2,8 --camera-focal-point 0,2,0
xdotool key Home click 4
expect "the wheel zooms" shows "${lens[@]}" --camera-position 0,1,7.04 --camera-focal-point 0,1,0

xdotool key Home windowsize "$window" 211 333
expect "a resized window keeps the proportions" shows "${home[@]}" --resolution 211,333

before=$(cpu_ticks)
sleep 1
(($(cpu_ticks) - before <= 5)) || { echo "failed: it uses the CPU while nothing changes"; exit 1; }

# The window is gone before the key could be released.
xdotool keydown Escape
has_ended() { ! kill -0 "$viewer" 2>/dev/null; }
expect "Escape closes it" has_ended
wait "$viewer"
