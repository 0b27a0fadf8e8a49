# shellcheck shell=bash disable=SC2034
# The Debian packages that Tessera needs, and the steps that ./run, ./check and .ci/run share. Each sets `root` first.

library_packages=(g++ binutils cmake ninja-build libglm-dev libtbb-dev libxsimd-dev libdeflate-dev)
viewer_packages=(pkgconf libsdl2-dev libcli11-dev libfmt-dev nlohmann-json3-dev libturbojpeg0-dev
    libsimdjson-dev libmodpbase64-dev libdraco-dev libmeshoptimizer-dev libassimp-dev
    libfontconfig-dev libfreetype-dev libfribidi-dev libharfbuzz-dev fonts-dejavu-core
    libimgui-dev fonts-roboto-unhinted
    libspng-dev libwebp-dev libstb-dev libutf8proc-dev)
# glslang-dev cannot be found by CMake without the programs in glslang-tools.
compiler_packages=(llvm-19-dev glslang-dev glslang-tools spirv-tools spirv-headers)
driver_packages=(pkgconf libvulkan-dev libxcb1-dev libxcb-shm0-dev libx11-xcb-dev)
bench_packages=(libegl-dev libgl-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri libvulkan-dev mesa-vulkan-drivers
    glslang-dev glslang-tools spirv-tools)
test_packages=(doctest-dev libpng-dev ccache make clang-19 xvfb xdotool imagemagick qemu-user vulkan-validationlayers
    assimp-testmodels jq git dpkg-dev file python3-numpy)
[[ $(uname -m) != x86_64 ]] || test_packages+=(g++-aarch64-linux-gnu)
# Programs that tests run on the Vulkan driver or beside the command. ./check skips the tests of those that are missing;
# CI installs them.
client_packages=(vulkan-tools chromium libjs-three slurmctld slurmd slurm-client munge iproute2 ffmpeg)
wgpu_packages=(wgpu-native=27 webgpu-headers=0.0.0.2024.11.12.bac5208)
lint_packages=(clang-format-19 clang-tidy-19 shellcheck)

build=${root:?}/build
wanted_packages=()

is_debian() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# Installs those of the packages that are missing. On other systems, configure() names them if it fails.
install_packages() {
    wanted_packages=("$@")
    is_debian || return 0
    local missing as_root=()
    mapfile -t missing < <(printf '%s\n' "$@" | grep -vxFf <(
        dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null | sed -n 's/^installed //p'))
    ((${#missing[@]})) || return 0

    echo "Installing missing Debian packages: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    # One unreachable source makes the update fail, although the packages may still be there to install.
    "${as_root[@]}" apt-get update -qq >&2 || true
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}" || {
        echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    }
}

# Debian has no wgpu, so it comes from conda-forge, into the build folder.
install_wgpu() {
    [[ ! -f $build/wgpu/lib/libwgpu_native.so ]] || return 0
    command -v micromamba >/dev/null || {
        echo "wgpu-native is not installed, since that takes micromamba." >&2
        return 1
    }
    echo "Installing from conda-forge: ${wgpu_packages[*]}" >&2
    quietly micromamba create --yes --no-deps --prefix "$build/wgpu" --channel conda-forge "${wgpu_packages[@]}"
}

# Runs a command, and shows its output, on stderr, only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || {
        echo "$output" >&2
        return 1
    }
}

# Configures the build folder with these options. One that exists keeps its generator and its other options.
configure() {
    CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} quietly cmake -S "$root" -B "$build" "$@" || {
        is_debian || echo "Tessera needs your system's equivalents of these Debian packages: ${wanted_packages[*]}" >&2
        return 1
    }
}
