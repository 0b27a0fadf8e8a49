#!/usr/bin/env bash
# Usage: completion_test.sh TESSERA VERSION
# shellcheck source=tests/viewer/batch/common.sh
source "$(dirname "$0")/batch/common.sh"

equal "$("$tessera" --version)" "tessera $2"
equal "$("$tessera" help)" "$("$tessera" --help)"
equal "$("$tessera" help diff)" "$("$tessera" diff --help)"
exits 2 "$tessera" completion
exits 2 "$tessera" completion csh

eval "$("$tessera" completion bash)"
equal "$(complete -p tessera)" "complete -o default -F _tessera tessera"

# What is offered for the last of these words.
offers() {
    COMP_WORDS=(tessera "$@") COMP_CWORD=$#
    _tessera
    echo "${COMPREPLY[*]}"
}

equal "$(offers re)" render
equal "$(offers --v)" --version
equal "$(offers completion '')" bash
equal "$(offers render m.glb --sha)" "--shading --shadows --shard"
equal "$(offers view --sha)" "--shading --shadows"
equal "$(offers render --shading '')" "pbr unlit normals wireframe"
equal "$(offers render --shading = u)" unlit
equal "$(offers render --samples =)" "1 4"
equal "$(offers render --list '')" ""
equal "$(offers render --shadows '')" ""

for command in render view info diff shade; do
    in_help=$("$tessera" $command --help | grep -oP '^  (-\w,)?\K--[a-z0-9-]+' | sort)
    equal "$(offers $command -- | tr ' ' '\n' | sort)" "$in_help"
done
