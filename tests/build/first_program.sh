#!/usr/bin/env bash
# Usage: first_program.sh FOLDER [CMAKE OPTIONS]
# Builds the program and the CMakeLists.txt that docs/building.md gives in FOLDER, as a project of its own, and runs it.
# first_program_test.cpp looks at what it leaves.
# shellcheck source=tests/build/common.sh
source "$(dirname "$0")/common.sh"
root=$(realpath "$(dirname "$0")/../..")
folder=$1
shift

mkdir -p "$folder"
cd "$folder"
rm -f triangle.png output.txt
first_block() {
    awk -v start='```'"$1" '$0 == start { inside = 1; next } inside && /^```/ { exit } inside' "$root/docs/building.md"
}
first_block cpp >triangle.cpp
# The sources are used where they are, so that ccache has the library's objects already.
listing=$(first_block cmake)
echo "${listing/add_subdirectory(tessera)/add_subdirectory(\"$root\" tessera)}" >CMakeLists.txt
cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
cmake --build build
env -u TESSERA_ISA build/triangle >output.txt

command=$(grep '"command".*triangle\.cpp' build/compile_commands.json)
expect_text "$command" ' -ffp-contract=off '
for private_option in -Wall -Wextra -Wshadow -Werror -march; do
    expect_no_text "$command" " $private_option"
done
