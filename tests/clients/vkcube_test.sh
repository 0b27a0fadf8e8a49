#!/usr/bin/env bash
# Checks vkcube's window against the outline that its camera and its cube give, and leaves vkcube.png in this folder.
tests=$(dirname "$(dirname "$(realpath "$0")")")
picture=$PWD/vkcube.png
# shellcheck source=tests/clients/common.sh
source "$tests/clients/common.sh"
require vkcube
# shellcheck source=tests/support/x_server.sh
source "$tests/support/x_server.sh"

# The cube spans -1 to 1 and turns about y. The eye is at (0, 3, 5), and its field of view is 45 degrees. So the
# picture, at any angle, is the clear colour outside the cylinder that the corners sweep, and the cube's inside the
# cylinder that touches the faces. This reads `x,y: (r,g,b)` for each pixel.
has_outline() {
    awk -F '[,:() ]+' -v size="$1" '
        function hits(radius, half_height,   a, b, c, root, near, far, top, bottom) {
            a = dx * dx + dz * dz; b = 5 * dz; c = 25 - radius * radius
            if (b * b < a * c) return 0
            root = sqrt(b * b - a * c); near = (-b - root) / a; far = (-b + root) / a
            top = (half_height - 3) / dy; bottom = (-half_height - 3) / dy
            return near < bottom && top < far
        }
        /^[0-9]/ {
            scale = sqrt(2) - 1; up = (1 - (2 * $2 + 1) / size) * scale
            dx = ((2 * $1 + 1) / size - 1) * scale; dy = (5 * up - 3) / sqrt(34); dz = (-3 * up - 5) / sqrt(34)
            clear = $3 == 51 && $4 == 51 && $5 == 51
            if (!hits(1.43, 1.01)) { outside++; stray += !clear }
            if (hits(0.99, 0.99)) { inside++; holes += clear; logo += $5 > $3 + 30 }
        }
        # A few texels may be lit to the clear colour. The logo on the faces is blue-green.
        END { exit !(outside > 0 && stray == 0 && holes < inside / 50 && logo > inside / 20) }'
}

shows_cube() {
    # The window has no name, but it covers this point.
    window=$(xdotool mousemove 200 200 getmouselocation | sed 's/.*window://')
    import -silent -window "$window" -crop "$1x$1+0+0" +repage -depth 8 "PNG24:$picture" &&
        convert "$picture" -depth 8 txt: | has_outline "$1"
}
has_turned() { shows_cube "$1" && ! compare -metric AE before.png "$picture" null: 2>/dev/null; }

vkcube --width 300 --height 300 >log 2>&1 &
process=$!
expect "vkcube shows its cube" shows_cube 300
cp "$picture" before.png
expect "the cube turns" has_turned 300
xdotool windowsize "$window" 451 451
expect "the cube follows the window's size" shows_cube 451
xdotool windowfocus "$window" key Escape
expect "Escape ends vkcube" has_ended "$process"
wait "$process"
grep -q "Selected GPU 0: $device_name" log || fail "vkcube did not run on $device_name: $(<log)"
