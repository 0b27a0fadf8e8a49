#!/usr/bin/env bash
# Usage: blocks.sh BUILD PAGE...
# Runs the code blocks of each page in order, but for C++, which is compiled with the tests. A page gets a folder that
# looks like a built checkout, with stand-ins for the reader's files; Tessera is installed in ~/.local.
here=$(realpath "$(dirname "$0")")
root=$(realpath "$here/../..")
build=$(realpath "$1")
mapfile -t pages < <(realpath "${@:2}")
# shellcheck source=tests/build/common.sh
source "$here/../build/common.sh"
# shellcheck source=tests/docs/pages.sh
source "$here/pages.sh"
# shellcheck source=tests/support/x_server.sh
source "$here/../support/x_server.sh"

export HOME=$folder/home XDG_RUNTIME_DIR=$folder TESSERA_SHADER_CACHE=
export CMAKE_PREFIX_PATH=$HOME/.local PATH=$HOME/.local/bin:$PATH
unset DESTDIR VK_DRIVER_FILES
optional_programs=(ffmpeg vkcube vulkaninfo)

# Does what the reader would with each window that opens. All of them cover this point.
close_windows() {
    local window
    while sleep 0.2; do
        window=$(xdotool mousemove 480 300 getmouselocation | sed 's/.*window://') || continue
        xdotool windowfocus "$window" key Escape || true
    done
}

# The build folder is a new one with links to the programs, so that no command can change the real one.
enter_checkout() {
    cp -r "$folder/stand_ins" "$1"
    cd "$1"
    ln -s "$root"/{CMakeLists.txt,LICENSE,*.md,bench,cmake,docs,examples,pipeline,rasterizer,tests,viewer} .
    mkdir build
    cp -rs "$build"/{bin,lib} build
    cp "$build/tessera_icd.json" build
}

without_missing_programs() {
    local command program
    while read -r command; do
        for program in "${optional_programs[@]}"; do
            if [[ " $command " == *" $program "* ]] && ! command -v "$program" >/dev/null; then
                echo "Not run, since $program is not installed: $command" >&3
                continue 2
            fi
        done
        echo "$command"
    done
}

run_sh() {
    bash -n "$1"
    commands_in "$1" | sed -E -f "$here/exceptions.sed" | without_missing_programs >"$1.run"
    timeout 300 bash -euxo pipefail "$1.run"
}

# The commands after each prompt must print the other lines.
run_console() { diff <(grep -v '^\$ ' "$1") <(bash <(sed -n 's/^\$ //p' "$1") 2>&1); }

# A project is configured, and a part of one is added to a project with the target `triangle`. Building is for the tests
# in tests/build.
run_cmake() {
    local project=$1.project
    mkdir "$project"
    touch "$project/triangle.cpp"
    ln -s "$root" "$project/tessera"
    grep -q '^project(' "$1" || printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(triangle CXX)' \
        'add_executable(triangle triangle.cpp)' >"$project/CMakeLists.txt"
    cat "$1" >>"$project/CMakeLists.txt"
    cmake -S "$project" -B "$project/build" --no-warn-unused-cli -DFETCHCONTENT_SOURCE_DIR_TESSERA="$root"
}

# The commands that follow know it as waves.frag.
run_glsl() {
    cp "$1" waves.frag
    tessera shade waves.frag --resolution 16,16 -o "$1.png"
}

# Debian's numpy is for Debian's Python, which need not be the first on the path.
run_python() { PATH=/usr/bin:$PATH python3 "$1"; }

run_block() {
    case ${1##*.} in
        cpp | text) ;;
        cmake) run_cmake "$1" ;;
        console) run_console "$1" ;;
        glsl) run_glsl "$1" ;;
        json) jq empty "$1" ;;
        python) run_python "$1" ;;
        sh) run_sh "$1" ;;
        *) fail "nothing runs blocks of ${1##*.}" ;;
    esac
}

# These end well although they did not do what was asked.
empty_successes='test cases: +0 |variables were not used by the project'

keeping_install_manifest "$build" cmake --install "$build" --prefix "$HOME/.local" >/dev/null
mkdir stand_ins
(cd stand_ins && "$here/stand_ins/make.sh" >/dev/null)
close_windows 2>/dev/null &

failed=0
for page in "${pages[@]}"; do
    work=$(mktemp -d -p "$folder")
    split_into_blocks "$page" "$work/blocks"
    enter_checkout "$work/checkout"
    for block in "$work"/blocks/*; do
        [[ -f $block ]] || continue
        # In a condition, the block's function would go on after an error.
        run_block "$block" 3>&1 >"$work/log" 2>&1 </dev/null &
        if ! wait $! || grep -qE "$empty_successes" "$work/log"; then
            line=$(basename "${block%.*}")
            echo "FAILED: the block at ${page#"$root/"}:$((10#$line))"
            tail -n 30 "$work/log"
            failed=1
        fi
    done
done
exit "$failed"
