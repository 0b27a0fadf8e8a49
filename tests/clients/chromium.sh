# shellcheck shell=bash
# Sourced by scripts that open the pages in headless Chromium.
clients=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=tests/clients/common.sh
source "$clients/common.sh"
require chromium

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
three=${THREE_JS:-/usr/share/javascript/three/three.js}
cp "$clients"/pages/* "$folder"
[[ ! -f $three ]] || cp "$three" "$folder/three.js"

complaints() { grep -v :dbus/ "$folder/log" || true; }

# Usage: open_page ANGLE_BACKEND PAGE?OPTIONS
# The sandbox cannot start as root or in most containers; the pages are our own, and no host name resolves.
open_page() {
    [[ $2 != scene.html* || -f $three ]] || skip three.js
    env -u DISPLAY -u WAYLAND_DISPLAY timeout 600 chromium --headless --no-sandbox --user-data-dir="$(mktemp -d -p "$folder")" \
        --enable-gpu --use-gl=angle --use-angle="$1" --ignore-gpu-blocklist --disable-gpu-watchdog \
        --disable-background-networking --disable-component-update --no-first-run --no-proxy-server \
        --host-resolver-rules='MAP * ~NOTFOUND' --dump-dom "file://$folder/$2" >"$folder/page" 2>"$folder/log" ||
        fail "Chromium ended with status $?"$'\n'"$(complaints)"
}

# Prints what the last page reported under this key.
reported() { sed -n "s/^\(<pre>\)\?$1: //p" "$folder/page"; }

# Usage: check_page DEVICE_NAME
check_page() {
    [[ $(reported result) == passed ]] || fail "$(reported result)"$'\n'"$(complaints)"
    [[ $(reported renderer) == *Vulkan*"$1"* ]] || fail "the page ran on $(reported renderer), not on $1"
}
