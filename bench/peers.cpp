#include "bench/peers.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>

#include <algorithm>
#include <stdexcept>

namespace tessera::bench {

namespace {

using Path = std::filesystem::path;

/// Versions of Mesa that run at once resize each other's cache files, and crash. Compiling shaders is not timed.
constexpr const char* no_shared_cache = "MESA_SHADER_CACHE_DISABLE=true";

std::string architecture() {
    utsname system{};
    uname(&system);
    return system.machine;
}

/// Or else the last, for a message to name.
Path first_existing(const std::vector<Path>& paths) {
    return *std::find_if(paths.begin(), paths.end() - 1, [](const Path& path) { return exists(path); });
}

std::string absence_of(const Path& file) { return is_regular_file(file) ? "" : "there is no file " + file.string(); }

Peer lavapipe_under(const Path& prefix) {
    const Path folder = prefix / "share/vulkan/icd.d";
    const Path manifest =
        first_existing({folder / fmt::format("lvp_icd.{}.json", architecture()), folder / "lvp_icd.json"});
    return {.name = "lavapipe", .manifest = manifest, .absence = absence_of(manifest)};
}

Peer llvmpipe_under(const Path& prefix) {
    const Path name = "libEGL_mesa.so.0";
    const Path library = first_existing(
        {prefix / "lib" / (architecture() + "-linux-gnu") / name, prefix / "lib64" / name, prefix / "lib" / name});
    const Path manifest = prefix / "share/glvnd/egl_vendor.d/50_mesa.json";
    // Without either file, EGL would quietly load the system's Mesa.
    return {.name = "llvmpipe",
            .api = Peer::Api::OpenGl,
            .environment = {"__EGL_VENDOR_LIBRARY_FILENAMES=" + manifest.string(),
                            "LD_LIBRARY_PATH=" + library.parent_path().string()},
            .absence = absence_of(exists(library) ? manifest : library)};
}

Peer with_package_hint(Peer peer, std::string_view package) {
    if (!peer.absence.empty()) peer.absence += fmt::format(" (Debian: {})", package);
    return peer;
}

}  // namespace

std::vector<Peer> system_peers() {
    const Path swiftshader = "/usr/lib/chromium/vk_swiftshader_icd.json";
    return {{.name = "llvmpipe", .api = Peer::Api::OpenGl},
            with_package_hint(lavapipe_under("/usr"), "mesa-vulkan-drivers"),
            with_package_hint({.name = "swiftshader", .manifest = swiftshader, .absence = absence_of(swiftshader)},
                              "chromium-common")};
}

std::optional<Peer> own_driver() {
#ifdef TESSERA_BENCH_DRIVER
    return Peer{.name = std::string(driver_name), .manifest = TESSERA_BENCH_DRIVER};
#else
    return std::nullopt;
#endif
}

std::vector<Peer> mesa_peers(const Path& prefix) {
    const Path folder = (absolute(prefix) / "").lexically_normal().parent_path();
    std::vector<Peer> peers{llvmpipe_under(folder), lavapipe_under(folder)};
    if (std::ranges::none_of(peers, &std::string::empty, &Peer::absence)) {
        throw std::invalid_argument(
            fmt::format("no Mesa is installed under '{}': {}", prefix.string(), peers[0].absence));
    }
    for (Peer& peer : peers) {
        peer.name += "-" + folder.filename().string();
        peer.environment.emplace_back(no_shared_cache);
    }
    return peers;
}

Peer vulkan_peer(const Path& manifest) {
    if (const std::string absence = absence_of(manifest); !absence.empty()) throw std::invalid_argument(absence);
    return {.name = manifest.stem(), .manifest = manifest, .environment = {no_shared_cache}};
}

void add_peer(std::vector<Peer>& peers, Peer peer) {
    const std::string name = peer.name;
    const auto is_taken = [&] {
        return peer.name == own_name || peer.name == driver_name ||
               std::ranges::count(peers, peer.name, &Peer::name) > 0;
    };
    for (int number = 2; is_taken(); ++number) peer.name = fmt::format("{}-{}", name, number);
    peers.push_back(std::move(peer));
}

}  // namespace tessera::bench
