#!/usr/bin/env bash
# Usage: fetch_content.sh BUILD SETTINGS
# Builds the first program with FetchContent, from a repository that holds the working tree's files as they are now.
locale_of_build=${LC_ALL:-}
# shellcheck source=tests/build/first_program.sh
source "$(dirname "$0")/first_program.sh"
need git
build=$1 settings=$2
enter_scratch_folder

# The checkout's own repository, if it has one, and the user's hooks and settings play no part.
unset "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
git init --quiet --initial-branch=main repository
[[ $build != "$root"/* ]] || echo "${build#"$root"}" >repository/.git/info/exclude
git -C repository --work-tree="$root" add --all
git -C repository -c user.name=test -c user.email=test commit --quiet --message='The working tree'

mkdir project
cd project
listing=$(block cmake FetchContent)
echo "${listing/\/path\/to\/tessera/$scratch/repository}" >CMakeLists.txt
fetched=$PWD/build/_deps/tessera

options=(-C "$settings")
if grep -q 'LAUNCHER "[^"]*ccache"' "$settings"; then
    options+=("-DCMAKE_CXX_COMPILER_LAUNCHER=$here/compile_as_built.sh;$fetched;$root;$build")
    export CCACHE_STATSLOG=$scratch/ccache.log
    # ccache keeps what was compiled in one locale from another.
    LC_ALL=$locale_of_build
    [[ -n $LC_ALL ]] || unset LC_ALL
fi
build_first_program "${options[@]}"
[[ -z ${CCACHE_STATSLOG:-} ]] || ccache --show-log-stats

built=$(find "$fetched-build" \( -name '*.a' -o -name '*.so' -o -type f -executable \) -printf '%f\n' | LC_ALL=C sort | xargs)
[[ $built == 'libtessera.a libtessera_executor.a libtessera_rasterizer.a libtessera_simd.a' ]] ||
    fail "not just the library was built: $built"
cmake --install build --prefix "$scratch/installed"
[[ ! -e $scratch/installed ]] || fail "installing the project installed Tessera"
