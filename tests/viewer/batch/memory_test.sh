#!/usr/bin/env bash
# Usage: memory_test.sh TESSERA MODELS FRAMES_OF_EACH
# Memory must be the same after all the models as after the first fifth, and so must the pictures.
models=$2
frames=$3
# shellcheck source=tests/viewer/batch/common.sh
source "$(dirname "$0")/common.sh"

# Textured glTF and OBJ models take turns.
write_models shape.obj
render shape.obj -o wood.png
write_clip 1.gltf wood
printf 'newmtl wood\nmap_Kd wood.png\n' >wood.mtl
printf 'mtllib wood.mtl\nusemtl wood\n' | cat - shape.obj >0.obj
kinds=(0.obj 1.gltf)
for ((model = 0; model < models; ++model)); do
    echo "$model-${kinds[model % 2]}"
    ln "${kinds[model % 2]}" "$model-${kinds[model % 2]}"
done >list
# The run stops at one more model, whose first picture goes to a pipe that nobody reads. Further ones hold its worker.
printf '0.obj\n%.0s' {1..100} >>list
mkdir -p "out/$models"
mkfifo "out/$models/0.png" log

"$tessera" render --list list --resolution 64,64 --turntable "$frames" --threads 2 \
    -o 'out/{model_index}/{frame}.png' --log log &
parent=$!
kilobytes() { awk '/^VmRSS/ { print $2 }' "/proc/$1/status"; }

for ((done = 1; done <= models; ++done)); do
    read -r line
    [[ $line == *'"rendered"'* ]] || fail "$line"
    ((done % (models / 5) == 0)) || continue
    now=("$(kilobytes $parent)" "$(kilobytes "$(worker_of $parent)")")
    ((done > models / 5)) || first=("${now[@]}")
    echo "$done models, $((done * frames)) frames: ${now[0]} kB in the parent, ${now[1]} kB in the worker"
done <log
exits 143 eval "kill $parent; wait $parent"

((now[0] - first[0] < 256 && now[1] - first[1] < 2048)) || fail "memory has grown"
same_files out/0 "out/$((models - 2))"
same_files out/1 "out/$((models - 1))"
