# shellcheck shell=bash
# Sourced by the tests of batches, whose first argument is the tessera command. It moves to a temporary folder, which
# goes when the test ends, and so do its background jobs.
set -Eeuo pipefail
trap '((BASH_SUBSHELL)) || echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
tessera=$(realpath "$1")
folder=$(mktemp -d)
trap '{ kill -KILL $(jobs -p) || true; wait; } 2>/dev/null; rm -rf "$folder"' EXIT
cd "$folder"

skip() { echo "skipped: $*"; exit 77; }
require() { for tool; do command -v "$tool" >/dev/null || skip "$tool is not installed"; done; }
fail() { echo "failed at line ${BASH_LINENO[-2]}${case_name:+ ($case_name)}: $*"; exit 1; }
equal() { [[ $1 == "$2" ]] || fail "got \"$1\", not \"$2\""; }
contains() { grep -qF -- "$2" "$1" || fail "$1 lacks \"$2\": $(<"$1")"; }
# Hidden files count too.
same_files() { diff -r "$1" "$2" || fail "$1 and $2 differ"; }
files_in() { (cd "$1" && find . ! -type d | cut -c3- | LC_ALL=C sort | paste -sd' '); }
# One field of each line of a log.
logged() { jq -r ".$1" "${2:-log}" | paste -sd' '; }
worker_of() { cut -d' ' -f1 "/proc/$1/task/$1/children"; }

# Tries a command until it succeeds.
await() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || fail "waited in vain for $*"
        sleep 0.05
    done
}

# Usage: exits STATUS COMMAND... Its standard error goes to the file `errors`.
exits() {
    local status=0
    "${@:2}" 2>errors || status=$?
    ((status == $1)) || fail "status $status, not $1, from ${*:2}: $(<errors)"
}

render() { "$tessera" render --resolution 24,24 "$@"; }

# Runs each function whose name starts with "test_", in a folder of its own.
run_cases() {
    for case_name in $(compgen -A function test_); do
        mkdir "$folder/$case_name"
        cd "$folder/$case_name"
        "$case_name"
    done
}

models_written=0

# Writes OBJ files, each with another shape.
write_models() {
    local name
    for name; do
        [[ $name != */* ]] || mkdir -p -- "${name%/*}"
        ((++models_written))
        printf 'v %s\n' '0 0 0' '4 0 0' "$((models_written % 5)) 4 1" "1 1 $((2 + models_written % 7))" >"$name"
        printf 'f %s\n' '1 3 2' '1 2 4' '2 3 4' '3 1 4' >>"$name"
    done
}

# Writes a glTF file whose triangle, with the texture NAME.png if that is given, moves for a second.
write_clip() {
    local zero='\0\0\0\0' one='\0\0\x80\x3f' data material='{"doubleSided": true}'
    data=$(printf '%b' "$zero$zero$zero$one$zero$zero$zero$one$zero" "$zero$one" | base64 -w0)
    (($# == 1)) || material='{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}'
    cat >"$1" <<EOF
{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "materials": [$material],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 3}, "material": 0}]}],
 ${2:+\"textures\": [{\"source\": 0\}], \"images\": [{\"uri\": \"$2.png\"\}],}
 "animations": [{"samplers": [{"input": 1, "output": 2}],
                 "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
               {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2, "byteOffset": 36},
               {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2},
               {"bufferView": 0, "componentType": 5126, "type": "VEC2", "count": 3}],
 "bufferViews": [{"buffer": 0, "byteLength": 44}],
 "buffers": [{"byteLength": 44, "uri": "data:application/octet-stream;base64,$data"}]}
EOF
}
