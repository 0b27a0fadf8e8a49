#!/usr/bin/env bash
# Makes, in this folder, the files that the docs' commands take as given.
set -euo pipefail
here=$(dirname "$0")

for model in model.glb DamagedHelmet.glb Fox.glb Sponza.gltf; do cp "$here/model.gltf" "$model"; done
for model in uploads/chair.fbx uploads/table.fbx ship/source/ship.fbx; do install -D -m 644 "$here/model.fbx" "$model"; done
for model in dataset/{a..p}/scene.gltf; do install -D -m 644 "$here/model.gltf" "$model"; done
printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' | install -D -m 644 /dev/stdin set/6/scene.obj
echo 'void mainImage(out vec4 color, in vec2 at) { color = vec4(1); }' >toy.frag

tessera render model.glb --resolution 16,16 --depth-output depth.npy --camera-output camera.json -o model.png
convert -size 4x4 xc:black PNG24:expected.png
convert expected.png -fill 'rgb(5,0,0)' -draw 'point 1,0 point 2,2' PNG24:actual.png
