#!/usr/bin/env bash
# Usage: debian_package.sh BUILD CONFIGURATION [PART...]
# Makes the .deb, uses it unpacked, and checks that it depends on the package of each file that this took.
# shellcheck source=tests/build/first_program.sh
source "$(dirname "$0")/first_program.sh"
# shellcheck source=tests/build/installed_tree.sh
source "$here/installed_tree.sh"
need dpkg-deb dpkg-shlibdeps apt-cache file
build=$1 configuration=$2 parts=("${@:3}")
enter_scratch_folder

keeping_install_manifest "$build" cpack --config "$build/CPackConfig.cmake" -C "$configuration" -B "$scratch/made"
package=$(echo made/tessera_*.deb)
dpkg-deb --extract "$package" unpacked
[[ $(ls unpacked) == usr ]] || fail "the package has files outside /usr"
! dpkg-deb --contents "$package" | grep -v '^\(drwxr-xr-x\|-rwxr-xr-x\|-rw-r--r--\) root/root' ||
    fail "the files above have the wrong owner or permissions"
use_installed_tree "$scratch/unpacked/usr" "${parts[@]}"

# The headers and libraries of both projects, and the shared libraries that the package's programs load.
files_used() {
    local project
    for project in triangle parts; do
        ninja -C "$project/build" -t deps
        grep 'LINK_LIBRARIES' "$project/build/build.ninja"
    done
    find unpacked -type f \( -path '*/bin/*' -o -name '*.so' \) -exec ldd {} +
    if has_part compiler; then
        LD_DEBUG=libs parts/build/parts 2>&1 | grep 'calling init'
    fi
}
owners() { xargs dpkg-query --search 2>/dev/null | sed -n 's/^\([^ :,]*\).*: \/.*/\1/p' | sort -u; }
# What installing it would bring, beside a compiler.
brought() {
    dpkg-deb --field "$package" Depends | sed 's/([^)]*)//g; s/[,|]/ /g' |
        xargs apt-cache depends --recurse --important --installed g++ | sort -u
}

# dpkg knows some files by the name under /lib and others by the one under /usr/lib.
paths=$(files_used | grep -oE ' /(usr|lib)/[^ ]+' | sed 's|^ /lib|/usr/lib|' | sort -u | xargs realpath --no-symlinks)
used=$(sed 'p; s|^/usr/lib|/lib|' <<<"$paths" | owners || true)
expect_text "$used" libxsimd-dev
missing=$(comm -23 <(echo "$used") <(brought))
[[ -z $missing ]] || fail "the package does not depend on:"$'\n'"$missing"
