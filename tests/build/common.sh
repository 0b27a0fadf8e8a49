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

# Moves to a new folder, `scratch`, which goes when the test ends.
enter_scratch_folder() {
    scratch=$(realpath "$(mktemp -d)")
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch"
}

# Usage: keeping_install_manifest BUILD COMMAND...
# Installing and packaging rewrite the list of installed files, which the build folder's owner needs to uninstall.
keeping_install_manifest() {
    local manifest=$1/install_manifest.txt before status=0
    before=$(cat "$manifest" 2>/dev/null || true)
    "${@:2}" || status=$?
    rm -f "$manifest"
    [[ -z $before ]] || printf %s "$before" >"$manifest"
    return "$status"
}
