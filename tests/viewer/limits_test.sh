#!/usr/bin/env bash
# Usage: limits_test.sh TESSERA [KIB]
# Small files that ask for more than docs/limits.md allows. Each must be refused with its cause, in 20 seconds of CPU
# time and, if that is given, KIB of memory.
set -euo pipefail
tessera=$(realpath "$1")
memory=${2:-unlimited}
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
failures=0

# expect STATUS MESSAGE ARGUMENT...
expect() {
    local status=0
    rm -f out.png
    (ulimit -t 20 -d "$memory" && exec "$tessera" render -o out.png --threads 2 "${@:3}") 2>messages || status=$?
    if [[ $status == "$1" && $(<messages) == *"$2"* && $(compgen -G out.png | wc -l) == $((status == 0)) ]]; then return; fi
    echo "FAILED: ${*:3}: wanted status $1 and \"$2\", but got $status and \"$(head -c 500 messages)\""
    ((++failures))
}
refused() { expect 1 "$2" --resolution 16,16 "$1"; }
drawn() { expect 0 "${2:-}" --resolution 16,16 "$1"; }

# repeat COUNT TEXT [SEPARATOR]. In TEXT, @ counts from 0, and # is one more.
repeat() {
    TEXT=$2 awk -v count="$1" -v separator="${3-,}" 'BEGIN {
        pieces = split(ENVIRON["TEXT"], piece, /[@#]/)
        marks = ENVIRON["TEXT"]; gsub(/[^@#]/, "", marks)
        for (i = 0; i < count; ++i) {
            printf "%s%s", i ? separator : "", piece[1]
            for (p = 2; p <= pieces; ++p) printf "%d%s", i + (substr(marks, p - 1, 1) == "#"), piece[p]
        }
    }'
}

# gltf NODES PRIMITIVES [VERTICES] [COPIES] [MORE]. Accessors without a buffer view are zeros, which take no room.
gltf() {
    echo '{"asset": {"version": "2.0"}, "nodes": ['"$1"'], "meshes": [{"primitives": ['"$2"']}], "accessors": [
        {"componentType": 5126, "type": "VEC3", "count": '"${3:-3}"'},
        {"componentType": 5126, "type": "VEC3", "count": '"${4:-1}"'}]'"${5:+, $5}"'}' >model.gltf
}
node='{"mesh": 0}'
copied='{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}}'
plain='{"attributes": {"POSITION": 0}}'
painted='{"attributes": {"POSITION": 0}, "material": 0}'
morphed() { echo '{"attributes": {"POSITION": 0}, "targets": ['"$(repeat "$1" '{"POSITION": 0}')"']}'; }
data_buffer() { echo '"buffers": [{"byteLength": '"$(wc -c <"$1")"', "uri": "'"$1"'"}]'; }

gltf "$node" "$plain"
expect 2 "from 1 to 16384" --resolution 16385,16 model.gltf
expect 0 "" --resolution 16384,1 model.gltf

# Geometry.
gltf "$node" "$plain" 600000003
refused model.gltf "200000001 triangles, lines and points, and the limit is 200000000"
gltf "$node" "$(repeat 1000 "$plain")" 300000
refused model.gltf "it unpacks to"
printf '%80s\x01\xC2\xEB\x0B' "" >model.stl
truncate -s $((84 + 50 * 200000001)) model.stl
refused model.stl "200000001 triangles"
{ repeat 20001 'v @ 0 0' '\n' && printf '\nv 9 9 0\nv 9 1 0\nf ' && repeat 20003 '#' ' '; } >model.obj
refused model.obj "20003 corners in one polygon, and the limit is 20000"
printf 'ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nelement face 1
property list uint int vertex_indices\nend_header\n0 0\n4000000000e-9 0 0 0 0\n' >model.ply
refused model.ply '"4000000000e-9" is not a count'
# Draco headers of one triangle with 2^31 vertices, and of 2^30 triangles.
for counts in '\x00\x00\x00\x01\x80\x80\x80\x80\x08' '\x01\x00\x00\x00\x03\x80\x80\x80\x80\x04'; do
    printf 'DRACO\x02\x02\x01%b' "$counts" >mesh.drc
    gltf "$node" '{"attributes": {"POSITION": 0}, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0}}}' 3 1 \
        "$(data_buffer mesh.drc)"', "bufferViews": [{"buffer": 0, "byteLength": '"$(wc -c <mesh.drc)"'}]'
    refused model.gltf ", and the limit"
done

# Nodes.
gltf "$(repeat 9999 '{"children": [#]}'), $node" "$plain"
drawn model.gltf
gltf "$(repeat 10000 '{"children": [#]}'), $node" "$plain"
refused model.gltf "10001 levels of nodes, and the limit is 10000"
gltf "$(repeat 1000000 '{}'), $node" "$plain"
refused model.gltf "1000001 nodes, and the limit is 1000000"
gltf "$(repeat 4097 '{"extensions": {"KHR_lights_punctual": {"light": 0}}}'), $node" "$plain" 3 1 \
    '"extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}}'
refused model.gltf "4097 lights, and the limit is 4096"
gltf '{"mesh": 0, '"$(repeat 1024 '"@": 0')"'}' "$plain"
refused model.gltf "has 1025 members, and the limit is 1024"

# fbx LEVELS LINKS: a chain of nodes, each linked to its parent so many times, with a triangle at the end.
fbx() {
    printf 'FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n%s\n' "$(repeat "$1" 'Model: #, "Model::n", "Mesh" {}' '\n')"
    printf 'Geometry: 9999999, "Geometry::g", "Mesh" {\nVertices: *9 {a: 0,0,0,1,0,0,0,1,0}\n'
    printf 'PolygonVertexIndex: *3 {a: 0,1,-3}\n}\n}\nConnections: {\nC: "OO",9999999,%s\n' "$1"
    for _ in $(seq "$2"); do repeat "$1" 'C: "OO",#,@' '\n' && echo; done
    echo '}'
} >model.fbx
fbx 1000 1
drawn model.fbx
fbx 100000 1
refused model.fbx "1001 levels of nodes, and the limit is 1000"
fbx 4 10
drawn model.fbx
fbx 60 2
refused model.fbx "nodes, and the limit is 1000000"
# Cycles that Assimp would follow: through a link with a stray name, an id above 2^63, and an id that is used twice.
for change in 's/^C: "OO",2,1$/&\nC: "OO",1,2,"x"/' \
    's/^C: "OO",2,1$/&\nC: "OO",1,2/; /^[CM]/s/\b2\b/18446744073709551610/g' \
    's/^C: "OO",2,1$/&\nC: "OO",1,2/; s/^Geometry: 9/Deformer: 2, "Deformer::d", "Skin" {}\n&/'; do
    fbx 2 1
    sed -i "$change" model.fbx
    refused model.fbx "the nodes form a cycle"
done

# One curve that takes thousands of keys to follow each of its steps, in a clip of months.
fbx 1 1
sed -i -e '/^Objects/r /dev/stdin' -e '/^Connections/a C: "OO",11,10\nC: "OO",12,11\nC: "OP",12,1,"Lcl Rotation"\nC: "OP",13,12,"d|X"' model.fbx <<END
AnimationStack: 10, "AnimStack::s", "" {}
AnimationLayer: 11, "AnimLayer::l", "" {}
AnimationCurveNode: 12, "AnimCurveNode::n", "" {}
AnimationCurve: 13, "AnimCurve::c", "" {
KeyTime: *10000 {a: $(repeat 10000 @00000000000000)}
KeyValueFloat: *10000 {a: $(repeat 10000 @000000)}
}
END
refused model.fbx "it unpacks to"

# A thousand blend shapes, each of which moves one vertex of a large mesh.
fbx 1 1
sed -i -e '/^PolygonVertexIndex/d' -e '/^Vertices/r /dev/stdin' model.fbx <<<"PolygonVertexIndex: *120000 {a: $(repeat 40000 0,1,-3)}"
sed -i '/^Objects/r /dev/stdin' model.fbx <<END
Deformer: 2, "Deformer::d", "BlendShape" {}
Deformer: 3, "SubDeformer::c", "BlendShapeChannel" {}
$(repeat 1000 'Geometry: 10@, "Geometry::s", "Shape" {\nIndexes: *1 {a: 0}\nVertices: *3 {a: 0,0,1}\n}' '\n' | sed 's/\\n/\n/g')
END
sed -i '/^Connections/r /dev/stdin' model.fbx <<END
C: "OO",2,9999999
C: "OO",3,2
$(repeat 1000 'C: "OO",10@,3' '\n')
END
refused model.fbx "it unpacks to"

# A long name, which each of a thousand materials' meshes would get.
{ printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\no %01000000d\n' 0 && repeat 1000 $'usemtl m@\nf 1 2 3' '\n'; } >model.obj
refused model.obj "it unpacks to"

# Instances.
gltf "$copied" "$plain" 3 4000001
refused model.gltf "4000001 instances of primitives, and the limit is 4000000"
gltf "$(repeat 3000 "$node")" "$(repeat 3000 "$plain")"
refused model.gltf "9000000 instances of primitives"
gltf "$copied" "$plain" 300000 10001
refused model.gltf "1000100000 triangles, lines and points in all its instances, and the limit is 1000000000"
gltf "$copied" "$painted" 300000 2001 '"materials": [{"alphaMode": "BLEND"}]'
refused model.gltf "200100000 blended triangles"
gltf "$(repeat 400 "$node")" "$(repeat 400 "$(morphed 1)")"
refused model.gltf "160000 skinned or morphed primitives, and the limit is 100000"
gltf "$(repeat 1000 "$node")" "$(morphed 1)" 300000
refused model.gltf "MiB of skinned or morphed vertices, and the limit is 4096"
gltf "$(repeat 2000 "$node")" "$(morphed 1000)" 3000
refused model.gltf "6000000000 morph offsets and joint weights to apply"

# Images. tga WIDTH HEIGHT, in hexadecimal, writes the header of a compressed grey one.
tga() { printf '\0\0\x0B\0\0\0\0\0\0\0\0\0%b\x08\0' "\\x${1:2}\\x${1:0:2}\\x${2:2}\\x${2:0:2}" >image.tga; }
textured() {
    gltf "$node" "$(repeat "$1" '{"attributes": {"POSITION": 0}, "material": @}')" 3 1 "$(data_buffer image.tga)"',
        "bufferViews": ['"$(repeat "$1" '{"buffer": 0, "byteLength": '"$(wc -c <image.tga)"'}')"'],
        "images": ['"$(repeat "$1" '{"bufferView": @}')"'], "textures": ['"$(repeat "$1" '{"source": @}')"'],
        "materials": ['"$(repeat "$1" '{"normalTexture": {"index": @}}')"']'
}
tga 4001 0001 && truncate -s 1000 image.tga && textured 1
refused model.gltf "image 0 is 16385x1 pixels, and the limit is 16384 a side"
printf 'mtllib model.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >model.obj
printf 'newmtl m\nmap_d image.tga\n' >model.mtl
refused model.obj 'image "image.tga" is 16385x1 pixels'
tga 4000 4000 && truncate -s 5000000 image.tga && textured 9
refused model.gltf "2415919104 pixels in all its images, and the limit is 2147483648"
truncate -s 100 image.tga
drawn model.obj "100 bytes cannot hold 16384x16384 pixels"

((failures == 0))
