#!/usr/bin/env bash
# Usage: without_avx.sh FOLDER
# Runs the program that first_program.sh built in FOLDER on an emulated CPU that has nothing beyond SSE3.
# shellcheck source=tests/build/common.sh
source "$(dirname "$0")/common.sh"
need qemu-x86_64

mkdir -p "$1/without_avx"
cd "$1/without_avx"
rm -f triangle.png
expect_text "$(env -u TESSERA_ISA qemu-x86_64 -cpu qemu64 ../build/triangle)" 'with portable shaders'
cmp triangle.png ../triangle.png
