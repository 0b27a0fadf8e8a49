#!/usr/bin/env bash
# Usage: window_test.sh FOLDER
# Opens examples from FOLDER with --window, and compares their windows with the PNGs that they write.
programs=$(realpath "$1")
# shellcheck source=tests/support/x_server.sh
source "$(dirname "$0")/../support/x_server.sh"

find_window() { window=$(xdotool search --onlyvisible --name "^${example#*_} - Tessera$"); }
open_example() {
    example=$1
    "$programs/example_$example" --window "${@:2}" &
    process=$!
    expect "$example opens a window" find_window
    xdotool windowfocus "$window"
}
close_example() {
    xdotool keydown Escape
    expect "Escape closes $example" has_ended "$process"
    xdotool keyup Escape
    wait "$process"
}

# Whether this part of the window has the very pixels that the example writes with these options.
shows() {
    "$programs/example_$example" -o written.png "${@:2}" >/dev/null
    import -silent -window "$window" shown.png
    compare -metric AE "written.png[$1]" "shown.png[$1]" null: 2>/dev/null
}
differs() { ! shows "$@"; }

open_example 01_clear --color 0,0,1
expect "it has the colour that was asked for" shows 480x360+0+0 --color 0,0,1
xdotool keydown q keydown d
expect "held keys change the colour" shows 480x360+0+0 --color 1,0,0
xdotool keyup q keyup d
close_example

open_example 02_triangle
expect "it shows the triangle" shows 480x360+0+0
xdotool windowsize "$window" 211 333
expect "a resized window keeps its shape" shows 211x333+0+0 --resolution 211,333
close_example

open_example 06_cube
table=480x70+0+290
expect "the table stands still" shows "$table"
expect "the cube turns" differs 480x360+0+0
xdotool key Left
expect "a key moves the camera" differs "$table"
xdotool windowsize "$window" 300 200
close_example
