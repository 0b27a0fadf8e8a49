#!/usr/bin/env bash
# Usage: faults_test.sh TESSERA FAULTS_LIBRARY
# Crashes, hangs, kills and disks that take no more.
faults=$(realpath "$2")
# shellcheck source=tests/viewer/batch/common.sh
source "$(dirname "$0")/common.sh"
require jq
ulimit -c 0
export ASAN_OPTIONS=verify_asan_link_order=0:handle_segv=0

faulty() { LD_PRELOAD=$faults render "$@"; }
limited() { (ulimit -f 1 && render "$@"); }
has_ended() { ! grep -qs '^State:.[^Z]' "/proc/$1/status"; }

test_a_crash_costs_that_model_only() {
    write_models {a,b,c,crash,exit}.obj
    render {a,b,c}.obj --turntable 3 -o 'plain/{model}-{frame}.png'
    for threads in 1 2 8; do
        rm -rf out log
        exits 1 faulty {crash,a,exit,b,c}.obj --turntable 3 -o 'out/{model}-{frame}.png' --log log --threads $threads
        same_files plain out
        equal "$(logged status)" "crashed rendered crashed rendered rendered"
        equal "$(logged written)" "0 3 0 3 3"
        equal "$(<errors)" "tessera: error: crash.obj: reading it crashed (Segmentation fault)
tessera: error: exit.obj: reading it crashed (exit status 0)
tessera: error: 2 of 5 models failed"
    done
}

test_a_single_model_that_crashes_is_named() {
    write_models crash.obj
    exits 1 faulty crash.obj -o out.png
    equal "$(<errors)" "tessera: error: crash.obj: reading it crashed (Segmentation fault)"
    equal "$(files_in .)" "crash.obj errors"
}

test_a_model_is_not_blamed_for_the_damage_of_an_earlier_one() {
    write_models {damage,a,b}.obj
    exits 0 faulty {damage,a,b}.obj -o 'out/{model}.png'
    equal "$(files_in out)" "a.png b.png damage.png"
    contains errors "warning: a worker process crashed (Segmentation fault), but not when"
}

test_a_hang_costs_that_model_only() {
    write_models {a,hang,b}.obj
    exits 1 faulty {a,hang,b}.obj -o 'out/{model}.png' --log log --timeout 5
    equal "$(logged status)" "rendered timeout rendered"
    equal "$(files_in out)" "a.png b.png"
    contains errors "hang.obj: reading it took more than 5 s"
}

test_the_search_for_textures_survives_a_crash() {
    write_models {a,crash,b}.obj
    echo old >a.png
    exits 1 faulty {a,crash,b}.obj -o '{model}.png' --log log
    equal "$(logged status)" "rendered crashed rendered"
}

test_a_stream_has_each_frame_once_after_its_worker_is_killed() {
    write_models a.obj
    # More than the pipes hold, so the worker cannot finish before it is killed.
    local options=(a.obj --resolution '128,128' --turntable 40 --depth-output -)
    render "${options[@]}" >plain
    mkfifo stream
    "$tessera" render "${options[@]}" >stream 2>errors &
    {
        head -c 100000
        kill -KILL "$(worker_of $!)"
        cat
    } <stream >out
    wait $!
    cmp plain out
    contains errors "a worker process was killed"
}

test_the_worker_dies_with_its_parent() {
    write_models {a,hang}.obj
    LD_PRELOAD=$faults "$tessera" render {a,hang}.obj --resolution 8,8 -o '{model}.png' &
    await test -f a.png
    local worker
    worker=$(worker_of $!)
    [[ -d /proc/${worker:?} ]]
    exits 137 eval "kill -KILL $!; wait $!"
    await has_ended "$worker"
}

test_a_kill_in_mid_file_leaves_only_whole_ones() {
    write_models {a,b}.obj
    local options=({a,b}.obj --turntable 2 --skip-existing)
    render "${options[@]}" -o 'plain/{model}{frame}.png'
    FAULT_KILL_AT=4 exits 137 faulty "${options[@]}" -o 'out/{model}{frame}.png'
    equal "$(files_in out | sed 's/^\.tessera-[0-9]*\.tmp //')" "a0.png a1.png b0.png"
    render "${options[@]}" -o 'out/{model}{frame}.png'
    same_files plain out
}

test_temporary_files_do_not_pile_up() {
    write_models {a,b}.obj
    render {a,b}.obj -o 'plain/{model}.png'
    for _ in 1 2 3; do FAULT_LIKE_NFS=1 FAULT_KILL_AT=2 exits 137 faulty {a,b}.obj -o 'out/{model}.png'; done
    [[ $(files_in out) =~ ^\.tessera-[0-9]+\.tmp\ a\.png$ ]] || fail "$(files_in out)"
    FAULT_LIKE_NFS=1 faulty {a,b}.obj -o 'out/{model}.png' --skip-existing
    same_files plain out

    FAULT_KILL_AT=1 exits 137 faulty {a,b}.obj -o 'out/{model}.png' --shading normals
    cmp plain/a.png out/a.png
    render {a,b}.obj -o 'out/{model}.png'
    same_files plain out
}

test_a_temporary_file_that_is_in_use_is_left_alone() {
    write_models a.obj
    render a.obj -o plain.png
    FAULT_LIKE_NFS=1 FAULT_KILL_AT=1 exits 137 faulty a.obj -o a.png
    cp .tessera-*.tmp half
    echo old >a.png
    flock .tessera-*.tmp "$tessera" render --resolution 24,24 a.obj -o a.png
    cmp plain.png a.png
    cmp half .tessera-*.tmp
}

test_an_unwritable_folder_fails_its_models() {
    write_models {a,b}/m.obj
    render {a,b}/m.obj -o 'plain/{model_path}.png'
    mkdir -p out/a
    cp plain/a/m.png out/a
    chmod a-w out/a
    local plainly=()
    ((EUID != 0)) || plainly=(setpriv --bounding-set=-dac_override --inh-caps=-dac_override)
    exits 1 "${plainly[@]}" "$tessera" render --resolution 24,24 {a,b}/m.obj -o 'out/{model_path}.png' --log log
    chmod u+w out/a
    equal "$(logged status)" "failed rendered"
    contains errors 'a/m.obj: cannot write "out/a/m.png": Permission denied'
    same_files plain out
}

test_a_limit_on_file_sizes_tears_no_file_and_no_line() {
    write_models {1..9}.obj
    echo old >1.npy
    exits 1 limited 1.obj --depth-output 1.npy
    contains errors "File too large"
    equal "$(<1.npy)" old
    exits 1 limited {1..9}.obj -o /dev/null --log log
    contains errors 'cannot write the log "log": File too large'
    [[ $(logged index) == "0 1 2"* ]] || fail "the log is $(<log)"
}

test_a_full_disk_harms_no_earlier_picture() {
    unshare --map-root-user --mount true 2>/dev/null || { echo "not run: $case_name takes a mount namespace" && return; }
    write_models {1..5}.obj
    render {1..5}.obj --turntable 2 -o 'plain/{model}-{frame}.png'
    mkdir disk
    # Five pages hold five pictures. The second run finds no room to replace them.
    # shellcheck disable=SC2016
    exits 0 unshare --map-root-user --mount sh -c 'mount -t tmpfs -o nr_blocks=5 small disk &&
        ! "$@" --log log && ! "$@" --shading normals && cp -a disk out' \
        sh "$tessera" render --resolution 24,24 {1..5}.obj --turntable 2 -o 'disk/{model}-{frame}.png'
    equal "$(logged status)" "rendered rendered failed failed failed"
    contains errors '3.obj: cannot write "disk/3-1.png": No space left on device'
    rm plain/{3-1,[45]-?}.png
    same_files plain out
}

run_cases
