# shellcheck shell=bash
# Sourced by tests of windows. It moves to a temporary folder and starts an X server of the test's own; both go when the
# test ends, and so do its other background jobs. The array x_server_options, if set, is passed to Xvfb.
set -euo pipefail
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

has_ended() { ! kill -0 "$1" 2>/dev/null; }

# Without -noreset, the server would turn programs away for a moment each time its last client leaves.
# shellcheck disable=SC2154
Xvfb -displayfd 3 -screen 0 1200x600x24 -nolisten tcp -noreset "${x_server_options[@]}" 3>display 2>/dev/null &
expect "the X server starts" test -s display
DISPLAY=:$(<display)
export DISPLAY
unset WAYLAND_DISPLAY SDL_VIDEODRIVER
