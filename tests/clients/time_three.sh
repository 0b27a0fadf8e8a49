#!/usr/bin/env bash
# Usage: time_three.sh [OPTIONS]
# Times the three.js scene in Chromium on Tessera, lavapipe and SwiftShader in turn, and checks each one's picture.
# OPTIONS are the page's: 'webgl=1&width=1920&height=1080&frames=50'. The default is WebGL 2, 1280x720 and 30 frames.
# TESSERA_ICD and LAVAPIPE_ICD name other manifests, and DRIVERS chooses among the three.
# shellcheck source=tests/clients/chromium.sh
source "$(dirname "$0")/chromium.sh"
page="scene.html?${1:-}&frames=30"

# Usage: time_on DRIVER ANGLE_BACKEND DEVICE_NAME [MANIFEST]
time_on() {
    unset VK_DRIVER_FILES # It would replace SwiftShader too.
    [[ -z ${4:-} ]] || export VK_DRIVER_FILES=$4
    open_page "$2" "$page"
    check_page "$3"
    printf '%-12s %8s ms a frame, %8s ms for the first   %s\n' "$1" "$(reported 'median frame')" \
        "$(reported 'first frame')" "$(reported renderer)"
}

status=0
for driver in ${DRIVERS:-Tessera lavapipe SwiftShader}; do
    case $driver in
        Tessera) how=(vulkan Tessera "${TESSERA_ICD:-$clients/../../build/tessera_icd.json}") ;;
        lavapipe) how=(vulkan llvmpipe "${LAVAPIPE_ICD:-/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json}") ;;
        SwiftShader) how=(swiftshader SwiftShader) ;;
        *) fail "DRIVERS names $driver, which is not Tessera, lavapipe or SwiftShader" ;;
    esac
    line=$(time_on "$driver" "${how[@]}") || { status=1 line="$driver ${line%%$'\n'*}"; }
    echo "$line"
done
exit "$status"
