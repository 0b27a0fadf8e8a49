#!/usr/bin/env bash
# Usage: installed.sh BUILD CONFIGURATION [PART...]
# Installs BUILD, moves the tree, and uses it and each of its optional parts from there.
# shellcheck source=tests/build/first_program.sh
source "$(dirname "$0")/first_program.sh"
# shellcheck source=tests/build/installed_tree.sh
source "$here/installed_tree.sh"
build=$1 configuration=$2 parts=("${@:3}")
enter_scratch_folder

keeping_install_manifest "$build" cmake --install "$build" --config "$configuration" --prefix "$scratch/first" >/dev/null
prefix="$scratch/moved here"
mv first "$prefix"

# Assertions and debugging information name their sources.
skipped=()
[[ $configuration == Release ]] || skipped=(--binary-files=without-match)
! grep -rlF "${skipped[@]}" -e "$root/" -e "$build/" -e "$scratch/first" "$prefix" ||
    fail "the files above name the folder that they were built or installed in"

use_installed_tree "$prefix" "${parts[@]}"

configure_with() { cmake -S "$here/parts" -B "$scratch/parts/build" "$@" 2>&1; }
# Each part finds what it links without help from the others.
for part in "${parts[@]}"; do
    errors=$(configure_with -DCOMPONENTS="$part" -DPARTS="$part") || fail "$errors"
done
errors=$(! configure_with -DCOMPONENTS=metal) || fail "a part that does not exist was found"
expect_text "$errors" "no part named 'metal'"
if has_part scene; then
    without_draco=(-DCMAKE_DISABLE_FIND_PACKAGE_draco=ON -DPARTS=canvas)
    errors=$(! configure_with -DCOMPONENTS=scene "${without_draco[@]}") || fail "scene was found without Draco"
    expect_text "$errors" "Tessera's scene needs the development files of: draco."
    errors=$(configure_with -DCOMPONENTS= "${without_draco[@]}") || fail "$errors"
fi
