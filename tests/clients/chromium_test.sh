#!/usr/bin/env bash
# Usage: chromium_test.sh PAGE WEBGL_VERSION
# Opens a page that checks its own pixels, and leaves its picture in the current folder.
# shellcheck source=tests/clients/chromium.sh
source "$(dirname "$0")/chromium.sh"

open_page vulkan "$1.html?webgl=$2"
reported picture | base64 --decode >"$1-webgl$2.png"
reported renderer
reported checked
check_page "$device_name"
