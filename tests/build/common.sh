# shellcheck shell=bash
# What the test scripts in this folder share.
set -euo pipefail
export LC_ALL=C

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# CTest reports the test as skipped if one of these programs is missing.
need() {
    local program
    for program; do
        command -v "$program" >/dev/null || {
            echo "Skipped: $program is not installed"
            exit 77
        }
    done
}

# Usage: expect_text TEXT PART
expect_text() { [[ $1 == *"$2"* ]] || fail "'$2' is not in:"$'\n'"$1"; }
expect_no_text() { [[ $1 != *"$2"* ]] || fail "'$2' is in:"$'\n'"$1"; }
