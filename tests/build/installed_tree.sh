# shellcheck shell=bash
# What any installed tree must be good for. Sourced after first_program.sh.

has_part() { [[ " ${tree_parts[*]} " == *" $1 "* ]]; }

use_command() {
    local tessera=$1/bin/tessera errors
    "$tessera" render --resolution 32,32 -o scene.png
    "$tessera" render --resolution 32,32 -o demo.png --demo shapes
    errors=$(! "$tessera" view missing.glb 2>&1) || fail "a model that does not exist was shown"
    expect_no_text "$errors" 'cannot start'
    cmp <("$tessera" completion bash) "$1/share/bash-completion/completions/tessera"
    has_part compiler || return 0
    echo 'void mainImage(out vec4 color, in vec2 at) { color = vec4(at / 32.0, 0, 1); }' >ramp.frag
    "$tessera" shade ramp.frag --resolution 32,32 -o ramp.png
}

use_driver() {
    [[ -z $(find "$1" -name icd.d) ]] || fail "the loader would find the driver unasked"
    command -v vulkaninfo >/dev/null || {
        echo "The driver was not loaded: vulkaninfo is not installed"
        return
    }
    local devices
    devices=$(env -u DISPLAY -u WAYLAND_DISPLAY VK_DRIVER_FILES="$1/share/tessera/tessera_icd.json" vulkaninfo --summary)
    expect_text "$devices" '= Tessera'
}

# Usage: use_installed_tree PREFIX [PART...]
# Leaves the projects `triangle` and `parts` in this folder.
use_installed_tree() {
    tree_parts=("${@:2}")
    export CMAKE_PREFIX_PATH=$1 TESSERA_SHADER_CACHE=
    mkdir triangle parts
    (
        cd triangle || exit
        block cmake 'find_package(tessera' >CMakeLists.txt
        build_first_program
        expect_text "$(grep ^tessera_DIR build/CMakeCache.txt)" "=$1/"
    )
    (
        cd parts || exit
        cmake -S "${here:?}/parts" -B build -DPARTS="$(IFS=';' && echo "${tree_parts[*]}")"
        cmake --build build
        build/parts
    )
    if has_part command; then use_command "$1"; fi
    if has_part vulkan; then use_driver "$1"; fi
}
