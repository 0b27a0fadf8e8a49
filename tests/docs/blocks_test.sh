#!/usr/bin/env bash
# Usage: blocks_test.sh BUILD
# Shows that blocks.sh finds a wrong block of each kind, in a page made for it.
here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/build/common.sh
source "$here/../build/common.sh"
need Xvfb xdotool convert
enter_scratch_folder

wrong_lines=()
add_block() { printf '%s\n' '```'"$1" "${@:2}" '```' >>page.md; }
add_wrong_block() {
    wrong_lines+=($(($(wc -l <page.md) + 1)))
    add_block "$@"
}
add_block sh 'tessera info model.glb  # This one is right.' './check'
add_wrong_block sh 'tessera render model.glb --no-such-option' 'true'
add_wrong_block sh 'tessera info missing.glb | cat'
add_wrong_block sh 'sudo apt-get install "unclosed'
add_wrong_block sh "build/bin/tessera-test-pipeline -tc='no such case'"
add_wrong_block '' '$ tessera diff expected.png expected.png' 'different'
add_wrong_block cmake 'no_such_command()'
add_wrong_block glsl 'void mainImage(out vec4 color, in vec2 at) { colour = vec4(1); }'
add_wrong_block json '{"unclosed":'
add_wrong_block python 'open("missing.npy")'
add_wrong_block rust 'fn main() {}'

report=$(! "$here/blocks.sh" "$1" page.md) || fail "no fault was found"
found=$(sed -n 's/^FAILED: the block at .*://p' <<<"$report" | xargs)
[[ $found == "${wrong_lines[*]}" ]] || fail "the wrong blocks are at ${wrong_lines[*]}, but:"$'\n'"$report"
