#!/usr/bin/env bash
# Usage: assimp_models_test.sh TESSERA
# Each model in Debian's assimp-testmodels is drawn, or refused with its cause, in 20 seconds of CPU time.
set -euo pipefail
tessera=$(realpath "$1")
cd /usr/share/assimp/models 2>/dev/null && command -v identify >/dev/null || exit 77
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

# Nothing for a file that must be drawn.
cause_for() {
    case $1 in
    FBX/transparentTest.fbx) echo "its zero bytes have been replaced" ;;
    OBJ/number_formats.obj) echo '"3.1+e2" is not a number' ;;
    PLY/issue623.ply | PLY/pond.0.ply) echo "is cut short or missing" ;;
    glTF/*.glb) echo "it is GLB version 1" ;;
    glTF/*) echo "it is glTF 1" ;;
    glTF2/*techniqueWebGL/*) echo "it requires KHR_technique_webgl" ;;
    glTF2/BoxWithInfinites*) echo "every position is NaN or infinite" ;;
    glTF2/IndexOutOfRange/*) echo "its primitive has only 24 vertices" ;;
    glTF2/MissingBin/*) echo 'cannot read buffer "BoxTextured0.bin"' ;;
    glTF2/RecursiveNodes/*) echo "is part of a cycle" ;;
    glTF2/SchemaFailures/sceneWrongType.gltf) echo '"scene" is "hello"' ;;
    glTF2/TestNoRootNode/NoScene.gltf) echo "scene 0 is used, but the file has only 0" ;;
    glTF2/TestNoRootNode/SceneWithoutNodes.gltf) echo "nothing to draw" ;;
    glTF2/wrongTypes/badString.gltf) ;; # The fault is in the scene's name, which is not read.
    glTF2/wrongTypes/*) echo ", which is not " ;;
    invalid/empty.*) echo "the file is empty" ;;
    invalid/malformed.obj) echo "there is no vertex 0" ;;
    esac
}
# Other versions have other broken files, which may be refused for any cause that is named.
version=$(dpkg-query --show --showformat='${Version}' assimp-testmodels 2>/dev/null || true)

drawn=0 refused=0 failed=0
while IFS= read -r model; do
    cause=$(cause_for "$model")
    status=0
    rm -f "$folder/out.png"
    messages=$(ulimit -t 20 && "$tessera" render "$model" --resolution 32,32 -o "$folder/out.png" 2>&1) || status=$?
    if [[ $status == 0 && -z $cause && $(identify -format %k "$folder/out.png") -gt 1 ]]; then
        ((++drawn))
    elif [[ $status == 1 && (-n $cause || $version != 5.2.*) && ! -e $folder/out.png &&
        $messages == "tessera: error: $model: "*"$cause"* ]]; then
        ((++refused))
    else
        echo "FAILED: $model should be ${cause:+refused with }${cause:-drawn}, but has status $status: $messages"
        ((++failed))
    fi
done < <(find . -type f -printf '%P\n' | grep -iE '\.(gltf|glb|fbx|obj|ply|stl)$' | sort)
echo "$drawn drawn, $refused refused, $failed failed"
((drawn > 0 && failed == 0))
