#!/bin/sh
# Checks that NEON, cross-compiled and emulated, gives the bits that the portable target gives here.
# Usage: neon_test.sh PORTABLE_DIGEST_PROGRAM CROSS_COMPILER ARGUMENTS...
set -eu

for tool in aarch64-linux-gnu-g++ qemu-aarch64; do
    if ! command -v "$tool" >/dev/null; then
        echo "Skipped: $tool is not installed."
        exit 77
    fi
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$1" >"$work/portable"
shift
"$@" -std=c++20 -O2 -static -DTESSERA_TEST_TABLE=tessera_test_operations_neon -o "$work/program"
qemu-aarch64 "$work/program" >"$work/neon"
test -s "$work/neon"
diff "$work/portable" "$work/neon"
