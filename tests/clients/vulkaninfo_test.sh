#!/usr/bin/env bash
# vulkaninfo asks for every property, format and kind of surface.
tests=$(dirname "$(dirname "$(realpath "$0")")")
# shellcheck source=tests/clients/common.sh
source "$tests/clients/common.sh"
require vulkaninfo
# shellcheck source=tests/support/x_server.sh
source "$tests/support/x_server.sh"

vulkaninfo --show-formats >report
for line in "deviceName += $device_name" 'deviceType += PHYSICAL_DEVICE_TYPE_CPU' 'robustBufferAccess += true' \
    'queueFlags += QUEUE_GRAPHICS \| QUEUE_COMPUTE \| QUEUE_TRANSFER' 'VK_KHR_swapchain +:' 'present support += true' \
    'VK_KHR_xcb_surface$' 'VK_KHR_xlib_surface$' 'format = FORMAT_B8G8R8A8_SRGB' 'PRESENT_MODE_FIFO_KHR'; do
    grep -qE "$line" report || fail "no line of the report matches '$line'"
done
