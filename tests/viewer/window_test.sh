#!/usr/bin/env bash
# Usage: window_test.sh TESSERA DROP
# Drives `tessera view` on an X server of its own, and compares the window with what `tessera render` draws.
set -euo pipefail
tessera=$1
drop=$2
# shellcheck source=tests/support/x_server.sh
source "$(dirname "$0")/../support/x_server.sh"

# Whether the window, from column $left on, shows what `render` draws with these options. The cameras may differ in
# their last bits, so a few pixels on edges may too.
shows() {
    local picture="${*//\//}.png" differing
    [[ -f ./$picture ]] || "$tessera" render -o "./$picture" "$@"
    import -silent -window "$window" -crop "320x200+$left+0" +repage shown.png
    differing=$(compare -metric AE -fuzz 2% "./$picture" shown.png null: 2>&1 || true)
    [[ $differing =~ ^[0-9]+$ ]] && ((differing <= 100))
}

drag() {
    xdotool mousemove --window "$window" 100 100 mousedown "$1" mousemove --window "$window" "$2" "$3" mouseup "$1"
}

# Finds the window that is showing the file of this name.
find_window() { window=$(xdotool search --onlyvisible --name "^$1 - Tessera$"); }

# Starts the viewer on the named thing, with these options.
start() {
    "$tessera" view "${@:2}" >printed 2>errors &
    viewer=$!
    expect "a window opens" find_window "$1"
    xdotool windowfocus --sync "$window"
}

close() {
    xdotool keydown Escape
    expect "Escape closes it" has_ended "$viewer"
    xdotool keyup Escape
    wait "$viewer"
}

# A viewer that polled would wake up, and one that spun would use the CPU.
activity() { awk '{ print $14 + $15 }' "/proc/$viewer/stat" && grep ^voluntary "/proc/$viewer/status"; }
sleeps() {
    local before
    before=$(activity)
    sleep 0.5
    [[ $(activity) == "$before" && $(cut -d ' ' -f 3 "/proc/$viewer/stat") == S ]]
}

unset XENVIRONMENT
export HOME=$folder

# With this angle the picture is 8 units high at the focal point, so a unit is 25 pixels.
lens=(--resolution "320,200" --camera-view-angle 53.130102)
home=(--camera-position "0,1,8" --camera-focal-point "0,1,0")
left=0
start built-in "${lens[@]}" "${home[@]}"
expect "a small window shows the scene without the panel" shows "${lens[@]}" "${home[@]}"

drag 1 0 100
expect "a left drag of half its height orbits a quarter turn" \
    shows "${lens[@]}" --camera-position 8,1,0 --camera-focal-point 0,1,0
xdotool key Home
drag 3 150 100
expect "Home resets, and a right drag pans" shows "${lens[@]}" --camera-position -2,1,8 --camera-focal-point -2,1,0
drag 2 50 125
xdotool click 4
zoomed=(--camera-position "0,2,7.04" --camera-focal-point "0,2,0")
expect "a middle drag pans, and the wheel zooms" shows "${lens[@]}" "${zoomed[@]}"

has_flown() { xdotool key c && grep -qE 'position=[^ ,]*,[^ ,]*,(-|[0-6]\.)' printed; }
xdotool key f keydown w
expect "W flies" has_flown
xdotool keyup w key c key p
expect "P saves a screenshot" grep -qx built-in-0001.png printed
read -ra camera < <(tail -n 2 printed)
"$tessera" render -o rendered.png "${camera[@]}"
expect "it is what render draws with the options that C prints" cmp rendered.png built-in-0001.png

xdotool key Home key Tab windowsize "$window" 620 200
left=300
expect "a resized window shows the scene beside the panel" shows "${lens[@]}" "${home[@]}"
xdotool mousemove --window "$window" 80 180 click 1
expect "the panel's button saves another screenshot" grep -qx built-in-0002.png printed

echo 'not a model' >bad.glb
timeout 30 "$drop" "$window" "$folder/bad.glb"
expect "a bad file's error is reported" grep -q '^tessera: error: .*bad.glb' errors
expect "and the scene stays" shows "${lens[@]}" "${home[@]}"
cat >'a triangle.gltf' <<'END'
{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
 "bufferViews": [{"buffer": 0, "byteLength": 36}],
 "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}
END
timeout 30 "$drop" "$window" "$folder/a%20triangle.gltf"
expect "a dropped model is shown" shows --resolution 320,200 'a triangle.gltf'
expect "and named in the title" find_window 'a triangle.gltf'
expect "it sleeps while nothing changes" sleeps
close

echo 'Xft.dpi: 192' >.Xdefaults
start shapes --demo shapes --resolution 320,200
xdotool key p
expect "a demo saves a screenshot" grep -qx shapes-0001.png printed
"$tessera" render -o rendered.png --demo shapes --resolution 640,400
expect "on a dense display it has twice the pixels each way" cmp rendered.png shapes-0001.png
expect "a demo sleeps too" sleeps
close
