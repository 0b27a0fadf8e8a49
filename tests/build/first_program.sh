# shellcheck shell=bash
# Sourced by the tests in which a project outside the checkout builds the program of docs/building.md.
# CHECK_FIRST_PROGRAM names the program of first_program_test.cpp.
here=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
root=$(realpath "$here/../..")
# shellcheck source=tests/build/common.sh
source "$here/common.sh"
need ninja
export CMAKE_GENERATOR=Ninja CMAKE_EXPORT_COMPILE_COMMANDS=ON
unset TESSERA_ISA CMAKE_BUILD_TYPE DESTDIR

# Usage: block LANGUAGE TEXT
# Prints the page's first block that has TEXT in it.
block() {
    awk -v start='```'"$1" -v wanted="$2" '
        $0 == start { inside = 1; text = ""; next }
        inside && /^```/ { inside = 0; if (index(text, wanted)) { printf "%s", text; found = 1; exit } }
        inside { text = text $0 "\n" }
        END { exit !found }' "$root/docs/building.md" || fail "docs/building.md has no $1 block with '$2'"
}

# Usage: build_first_program [CMAKE OPTIONS]
# Builds, runs and checks it in this folder, which has the CMakeLists.txt.
build_first_program() {
    local steps command private_option
    block cpp 'int main(' >triangle.cpp
    steps=$(block sh build/triangle)
    cmake -B build "$@"
    bash -ec "$steps" | tee log
    tail -n 1 log >output.txt
    "$CHECK_FIRST_PROGRAM"

    command=$(grep '"command".*triangle\.cpp' build/compile_commands.json)
    expect_text "$command" ' -ffp-contract=off '
    for private_option in -Wall -Wextra -Wshadow -Werror -march; do
        expect_no_text "$command" " $private_option"
    done
    [[ $(uname -m) != x86_64 ]] || run_without_avx
}

# On an emulated CPU that has nothing beyond SSE3, the same program must draw the same picture.
run_without_avx() {
    command -v qemu-x86_64 >/dev/null || {
        echo "Not tried without AVX: qemu-x86_64 is not installed"
        return
    }
    mv triangle.png native.png
    expect_text "$(qemu-x86_64 -cpu qemu64 build/triangle)" 'with portable shaders'
    cmp triangle.png native.png
}
