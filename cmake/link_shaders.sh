#!/bin/bash
# Usage: link_shaders.sh OUTPUT TABLE (--isa ISA OBJECT...)...
# Links the extra builds of a target's shader files into one object that holds the shaders and nothing else. It defines
# only TABLE_begin and TABLE_end, and uses the variables of the plain build. LD, NM, OBJCOPY and READELF name the GNU
# tools.
set -euo pipefail
export LC_ALL=C
here=$(dirname "$0")
output=$1
table=$2
shift 2
work=$(mktemp -d "$output.XXXXXX")
trap 'rm -rf "$work"' EXIT

# One line for each symbol: its name, nm's letter for it, its section and its name in C++.
# By default nm does not demangle names of more than 1024 characters, which a shader with many parameters has.
list_symbols() {
    paste <("$NM" --quiet --no-sort --format=sysv "$1" | awk -F' *[|] *' -v OFS='\t' 'NF == 7 { print $1, $3, $7 }') \
        <("$NM" --quiet --no-sort --format=just-symbols --demangle --no-recurse-limit "$1")
}

# Turns definitions into references, which objcopy has no option for. A weak definition would not do: the linker could
# prefer it to the plain build's, and would not take that one from an archive. An Elf64_Sym has 24 bytes, and it is
# undefined when the last 18 (section, value and size) are zero.
undefine() {
    local object=$1 names=$2 symbol_table index
    symbol_table=$("$READELF" --sections --wide "$object" | sed -n 's/.* SYMTAB  *[0-9a-f]* \([0-9a-f]*\) .*/0x\1/p')
    for index in $("$READELF" --syms --wide "$object" |
        awk 'FILENAME != "-" { wanted[$1]; next } $5 == "GLOBAL" && $NF in wanted { print $1 + 0 }' "$names" -); do
        dd if=/dev/zero of="$object" bs=1 seek=$((symbol_table + 24 * index + 6)) count=18 conv=notrunc status=none
    done
}

link_isa() {
    local isa=$1 object=$work/$1.o input inputs=() shared
    shift
    # Static initialisers are the plain build's job: here they would run twice, and on CPUs that lack the instructions.
    for input; do
        inputs+=("$work/$isa.${#inputs[@]}")
        "$OBJCOPY" -R '.init_array*' -R '.fini_array*' -R asan_globals -R .llvm_addrsig "$input" "${inputs[-1]}"
    done
    "$LD" -r --force-group-allocation --gc-sections --undefined=tessera_variants -T "$here/shader_variants.ld" \
        -o "$object" "${inputs[@]}"
    # The linker leaves behind the references of the code that it dropped. Without -X, objcopy strips nothing.
    "$NM" --quiet --undefined-only "$object" | awk '{ print "--strip-unneeded-symbol=" $NF }' |
        xargs "$OBJCOPY" -X "$object"
    list_symbols "$object" | awk -v isa="$isa" -f "$here/shared_variables.awk" >"$work/shared"
    mapfile -t shared <"$work/shared"
    "$here/keep_global.sh" "$object" "${shared[@]}"
    undefine "$object" "$work/shared"
}

while (($#)); do
    isa=$2
    shift 2
    objects=()
    while (($#)) && [[ $1 != --isa ]]; do
        objects+=("$1")
        shift
    done
    link_isa "$isa" "${objects[@]}"
done

section=.data.rel.ro.tessera_variants
echo "SECTIONS { $section 0 : ALIGN(8) { ${table}_begin = .; *($section) ${table}_end = .; } }" >"$work/table.ld"
"$LD" -r -T "$work/table.ld" -o "$output" "$work"/*.o
