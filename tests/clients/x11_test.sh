#!/usr/bin/env bash
# Usage: x11_test.sh PROGRAM [XVFB OPTIONS]
program=$(realpath "$1")
x_server_options=(-screen 1 64x64x16 "${@:2}")
# shellcheck source=tests/support/x_server.sh
source "$(dirname "$0")/../support/x_server.sh"

"$program" --test-suite=x11
