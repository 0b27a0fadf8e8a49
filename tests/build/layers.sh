#!/usr/bin/env bash
# Usage: layers.sh ROOT
# Fails on an include that goes up a layer, on a private header used from outside the library, and on an instruction
# set's intrinsics or macros outside rasterizer/simd.
# shellcheck source=tests/build/common.sh
source "$(dirname "$0")/common.sh"
cd "$1"
shopt -s nullglob
public_folders=(rasterizer/simd/include rasterizer/include pipeline/*/include)
first_client_layer=6

# Sets `layer` for the file at this path.
find_layer() {
    case $1 in
        rasterizer/simd/*) layer=0 ;;
        rasterizer/*) layer=1 ;;
        pipeline/executor/*) layer=2 ;;
        pipeline/api/*) layer=3 ;;
        pipeline/spirv/*) layer=4 ;;
        pipeline/vulkan/*) layer=5 ;;
        viewer/scene/* | viewer/canvas/*) layer=6 ;;
        viewer/*) layer=7 ;;
        bench/* | examples/*) layer=8 ;;
        *) layer=9 ;;
    esac
}

# Sets `header` to the path of what `file` includes as `name`. Fails if it is not one of the project's.
find_header() {
    local file=$1 name=$2 folder
    for folder in "${file%/*}" . viewer "${public_folders[@]}"; do
        [[ -f $folder/$name ]] || continue
        header=$(realpath --no-symlinks --relative-to=. "$folder/$name")
        return 0
    done
    return 1
}

# Usage: search PATTERN [FURTHER FOLDERS]
search() { grep -rnE --include='*.[ch]pp' "$@" rasterizer pipeline viewer bench examples || (($? == 1)); }

check_includes() {
    local file line name header layer own_layer
    search '^ *# *include *[<"]' | sed -E 's/: *# *include *[<"]([^>"]*).*/:\1/' | while IFS=: read -r file line name; do
        find_header "$file" "$name" || continue
        find_layer "$file"
        own_layer=$layer
        find_layer "$header"
        if ((layer > own_layer)); then
            echo "$file:$line: includes $header, from a layer above"
        elif [[ $header != */include/* ]] && ((layer < first_client_layer && own_layer >= first_client_layer)); then
            echo "$file:$line: includes $header, which is private to the library"
        fi
    done
}

check_intrinsics() {
    local x86='\b_mm(256|512)?_|\b__m(128|256|512|mask)|intrin\.h|__builtin_ia32|\b__(AVX|SSE|FMA|BMI|x86_64)'
    local arm='arm_neon\.h|\bv[a-z0-9_]+q_[fsu](8|16|32|64)\b|\b__(ARM_|aarch64)'
    search "$x86|$arm|xsimd[:/]" tests |
        sed -E '\|^rasterizer/simd/|d; s/^([^:]*:[0-9]*):.*/\1: names an instruction set/'
}

faults=$(check_includes && check_intrinsics)
[[ -z $faults ]] || fail $'\n'"$faults"
