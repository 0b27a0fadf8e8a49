#!/usr/bin/env bash
# Usage: exports.sh NAME OBJECT...
# Fails if an object defines a symbol that does not start with NAME. The linker could give it to code for another CPU.
# shellcheck source=tests/build/common.sh
source "$(dirname "$0")/common.sh"
name=$1
shift

for object; do
    # Common symbols, such as the sanitizers make, hold no code and no values.
    exported=$(nm --extern-only --defined-only --demangle "$object" | awk '$2 != "C"' | cut -d " " -f 3-)
    [[ -n $exported ]] || fail "$object exports nothing"
    ! grep -v "^$name" <<<"$exported" || fail "$object exports the symbols above"
done
