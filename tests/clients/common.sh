# shellcheck shell=bash
# Sourced by the tests of clients. They run on the driver that VK_DRIVER_FILES names, which must be this one.
set -euo pipefail
# shellcheck disable=SC2034
device_name=${TESSERA_TEST_DEVICE:-Tessera}

skip() { echo "skipped: $1 is not installed"; exit 77; }
require() { command -v "$1" >/dev/null || skip "$1"; }
fail() { echo "failed: $*"; exit 1; }
