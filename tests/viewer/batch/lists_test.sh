#!/usr/bin/env bash
# Usage: lists_test.sh TESSERA
# Lists, shards, names, --skip-existing, the log and the standard streams.
# shellcheck source=tests/viewer/batch/common.sh
source "$(dirname "$0")/common.sh"
require jq

# Usage: refuses WORDS ARGUMENTS...
refuses() {
    exits 2 render "${@:2}"
    contains errors "$1"
    [[ ! -e out ]] || fail "it wrote $(files_in out)"
}

test_a_list_may_be_saved_in_any_way() {
    local names=('a b.obj' '#é.obj' -c.obj)
    write_models "${names[@]}"
    render -o 'plain/{model_index}{model}.png' -- "${names[@]}"
    printf '%s\n' "${names[@]}" >unix.txt
    printf '\xEF\xBB\xBF%s\r\n\r\n \t\r\n%s\r\n%s' "${names[@]}" >windows.txt
    printf '%s \t\n' "${names[@]}" >padded.txt
    printf '%s\r' "${names[@]}" >mac.txt
    printf '%s\0' "${names[@]}" >print0.txt
    iconv -f UTF-8 -t UTF-16LE windows.txt >little.txt
    iconv -f UTF-8 -t UTF-16BE windows.txt >big.txt
    for list in *.txt -; do
        render --list "$list" -o "from$list/{model_index}{model}.png" <unix.txt
        same_files plain "from$list"
    done
}

test_bad_lists_and_shards_are_refused() {
    write_models a.obj
    echo >empty
    echo a.obj >list
    refuses 'the list "empty" names no model' --list empty -o out/a.png
    refuses 'cannot read the list "absent": No such file' --list absent -o out/a.png
    refuses 'cannot read the list ".": Is a directory' --list . -o out/a.png
    refuses '"a.obj" is a model' --list a.obj -o 'out/{model_index}.png'
    refuses '"a.obj" is another' --list list a.obj -o out/a.png
    refuses '--list takes one file' --list list --list empty -o out/a.png
    for shard in 2/2 1/0 -1/2 1 1/2/3 /; do refuses "from 0/8 to 7/8" a.obj --shard="$shard" -o out/a.png; done
    refuses "standard output" a.obj -o - --log -
    refuses "standard output" a.obj -o - --skip-existing
    refuses "is an input" --list list -o list
    refuses "is an input" --list list -o out/a.png --log list
    refuses "is an input" --list list -o out/a.png --log a.obj
    refuses "is an input" --list list -o both --log both
}

test_shards_make_up_a_plain_run() {
    write_models {1..5}/scene.obj
    local options=({1..5}/scene.obj --turntable 2)
    render "${options[@]}" -o 'plain/{model_index}-{frame}.png'
    for shard in 2/3 0/3 1/3 6/7; do
        render "${options[@]}" -o 'out/{model_index}-{frame}.png' --shard $shard --log log
    done
    same_files plain out
    equal "$(logged index)" "2 0 3 1 4"
}

test_clashes_are_found_across_shards() {
    refuses "put {model_path} in" a/x/scene.obj b/x/scene.obj --shard 0/2 -o 'out/{model_folder}.png'
    refuses "put {model_index} in" a.obj b.obj ./a.obj --shard 1/3 -o 'out/{model_path}.png'
    refuses "out/a10.png" a.obj a1.obj --shard 0/2 --turntable 11 -o 'out/{model}{frame}.png'
    refuses "out/a-1-2-b.png" a-1/b.obj a/2-b.obj --shard 0/2 --turntable 3 -o 'out/{model_folder}-{frame}-{model}.png'
    refuses "out/a-ids.png" a.obj a-ids.obj --shard 0/2 -o 'out/{model}.png' --ids-output 'out/{model}-ids.png'
    refuses "could get the same names" a.obj a1.obj --shard 0/2 --frame-rate 1 -o 'out/{model}{frame}.png'
    mkdir -p linked/a
    ln -s a linked/b
    refuses "would both be written" a.obj b.obj --shard 0/2 --turntable 2 -o 'linked/{model}/{frame}.png'

    write_models a.obj a1.obj
    render a.obj a1.obj --turntable 10 -o 'out/{model}{frame}.png'
    equal "$(files_in out | wc -w)" 20
}

test_no_shard_replaces_a_texture_of_another() {
    write_models wood.obj
    write_clip chair.gltf wood
    render wood.obj -o wood.png
    refuses "wood.png, which is an input" wood.obj chair.gltf --shard 0/2 -o '{model}.png'
}

test_no_picture_becomes_a_missing_texture() {
    write_models wood.obj wood1.obj
    write_clip chair.gltf wood
    render wood.obj chair.gltf -o '{model}.png' --shard 0/2
    exits 1 render wood.obj chair.gltf -o '{model}.png' --shard 1/2
    contains errors "chair.gltf: it reads wood.png, which is also the --output of wood.obj"
    exits 1 render wood.obj chair.gltf -o '{model}.png' --shard 1/2 --skip-existing
    contains errors "chair.gltf: it reads wood.png"
    [[ ! -e chair.png ]] || fail "it drew the chair"

    write_clip table.gltf wood1-011
    local sequence=(wood1.obj table.gltf -o '{model}-{frame:3}.png' --skip-existing)
    render "${sequence[@]}" --turntable 12 --shard 0/2
    exits 1 render "${sequence[@]}" --turntable 12 --shard 1/2
    contains errors "table.gltf: it reads wood1-011.png"
    exits 1 render "${sequence[@]}" --frame-rate 1 --shard 1/2
    # No frame has that number.
    render "${sequence[@]}" --turntable 11 --shard 1/2
}

test_a_models_path_stays_inside_the_folder() {
    write_models {.,in,in/x}/m.obj in/...obj $'in/two\nlines.obj'
    cd in
    render ../m.obj x/../m.obj x/m.obj "$PWD/m.obj" ...obj two*.obj -o '../out/{model_path}.png' --log ../log
    local expected=(__/m m x/m "${PWD#/}/m" __ $'two\nlines')
    cd ..
    for name in "${expected[@]}"; do rm "out/$name.png"; done
    equal "$(files_in out)" ""
    equal "$(wc -l <log)" 6
}

test_a_long_list_is_checked_to_its_end() {
    seq -f 'set/%.0f/scene.obj' 50000 >list
    write_models set/7/scene.obj
    local options=(--list list --shard 6/50000 --turntable 1000 --resolution '4,4' -o 'out/{model_path}/{frame}.png')
    echo set/49999/scene.stl | cat list - >clashing
    refuses "put {model.ext} in" --list clashing "${options[@]:2}"
    render "${options[@]}"
    equal "$(files_in out/set/7 | wc -w)" 1000
}

test_skip_existing_writes_what_is_missing_and_no_more() {
    write_clip a.gltf
    cp a.gltf b.gltf
    cp a.gltf c.gltf
    into() { render {a,b,c}.gltf -o "$1/{model}-{frame}.png" --depth-output "$1/{model}-{frame}.npy" "${@:2}"; }
    for frames in --turntable=4 --frame-rate=3; do
        rm -rf plain out log
        into plain $frames
        cp -r plain out
        rm out/{b-1.npy,b-3.png,b-3.npy}
        : >out/c-0.png
        echo kept | tee plain/b-1.png >out/b-1.png
        into out $frames --skip-existing --log log
        same_files plain out
        equal "$(logged status)" "skipped rendered rendered"
        equal "$(logged written)" "0 3 1"
        equal "$(logged frames)" "4 4 4"
    done
}

test_a_model_that_is_skipped_is_not_read() {
    echo picture >gone.png
    render gone.obj -o gone.png --skip-existing --log - >log
    equal "$(logged status)" skipped
}

test_the_log_has_a_line_for_each_model() {
    write_clip a.gltf absent
    exits 1 render a.gltf $'"\xFF.obj' -o 'out/{model_index}.png' --ids-output '{model_index}.npy' --log logs/log
    equal "$(jq -c '.seconds |= type' logs/log)" "$(jq -c . <<'EOF'
{"model": "a.gltf", "index": 0, "status": "rendered", "frames": 1, "written": 2, "seconds": "number",
 "outputs": {"picture": "out/0.png", "ids": "0.npy"},
 "warnings": ["image \"absent.png\" is not drawn: No such file or directory"], "error": null}
{"model": "\"\ufffd.obj", "index": 1, "status": "failed", "frames": null, "written": 0, "seconds": "number",
 "outputs": {"picture": "out/1.png", "ids": "1.npy"}, "warnings": [], "error": "No such file or directory"}
EOF
    )"
}

test_a_closed_stream_does_not_become_the_log() {
    write_models a.obj
    render a.obj absent.obj -o '{model}.png' --log log 2>&- || equal $? 1
    equal "$(logged status)" "rendered failed"
    exits 1 render a.obj -o - --log other <&- >&-
    equal "$(logged status other)" failed
}

test_a_broken_standard_output_ends_the_run() {
    write_models {a,b,c}.obj
    exits 1 render {a,b,c}.obj -o - --log log >/dev/full
    equal "$(<errors)" "tessera: error: cannot write to standard output: No space left on device"
    equal "$(logged model)" a.obj
    exits 1 render --help >/dev/full
}

run_cases
