#!/usr/bin/env bash
# Usage: small_project.sh FOLDER COMPILER BUILD_TYPE [CMAKE OPTIONS]
# Builds small_project in FOLDER, runs its shaders, and checks its objects and what it must refuse to build.
here=$(dirname "$0")
# shellcheck source=tests/build/common.sh
source "$here/common.sh"
folder=$1 compiler=$2 type=$3
shift 3
need "$compiler" make

cmake -S "$here/small_project" -B "$folder" -G 'Unix Makefiles' -DCMAKE_CXX_COMPILER="$compiler" \
    -DCMAKE_BUILD_TYPE="$type" "$@"
cmake --build "$folder"
"$folder/variants/tessera-test-variants"

kernels=("$folder"/variants/variants_library_*.o)
for object in "${kernels[@]}"; do
    [[ $object == *_shaders.o ]] || "$here/exports.sh" small_kernel_ "$object"
done
if [[ $type == Debug ]]; then
    # Otherwise there was no copy to keep private, and the check above showed nothing.
    expect_text "$(nm --demangle "$folder/variants/variants_library_portable.o")" ' t int const& std::max<int>'
fi

refusal_of() { ! cmake --build "$folder" --target "$1" 2>&1; }

errors=$(refusal_of refused_varyings) || fail "mismatched varyings compiled"
expect_text "$errors" 'the varyings do not match'
[[ $(grep -c 'error:' <<<"$errors") == 1 ]] || fail "more than one error:"$'\n'"$errors"

# With one instruction set, shaders are built once and share everything.
grep -q '^TESSERA_ISAS:.*;' "$folder/CMakeCache.txt" || exit 0
"$here/exports.sh" tessera_shaders_of_ "$folder"/variants/*_shaders.o

errors=$(refusal_of refused_sharing) || fail "shaders with file-local variables were built"
expect_text "$errors" "variable '(anonymous namespace)::gain'"
expect_text "$errors" "variable '(anonymous namespace)::seed'"
expect_text "$errors" "variable '(anonymous namespace)::setting()::held'"
expect_text "$errors" 'Make it constexpr, pass it in a uniform, or give it external linkage'
expect_text "$errors" 'typeinfo for (anonymous namespace)::LocalError'
expect_text "$errors" "uses 'defined_elsewhere("
expect_no_text "$errors" only_for_the_host
expect_no_text "$errors" only_called_by_the_host
