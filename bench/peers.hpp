// The renderers that Tessera is compared with, and where they are installed.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tessera::bench {

/// No peer has these names.
inline constexpr std::string_view own_name = "tessera", driver_name = "driver";

struct Peer {
    enum class Api : uint8_t { OpenGl, Vulkan };

    std::string name;
    Api api = Api::Vulkan;
    std::filesystem::path manifest{};        ///< A Vulkan driver's.
    std::vector<std::string> environment{};  ///< NAME=VALUE, for the process that loads it.
    std::string absence{};                   ///< Why it cannot be used. Empty if nothing is known against it.
    std::string description{};               ///< Its own, once it has been asked.
};

/// llvmpipe, lavapipe and SwiftShader, where Debian puts them.
std::vector<Peer> system_peers();

/// Tessera's own Vulkan driver, if this build has it. It is run as a peer is, but it is not one.
std::optional<Peer> own_driver();

// These throw std::invalid_argument if there is no such thing at the path.

/// The llvmpipe and lavapipe of a Mesa that is installed under `prefix`, named after its last part.
std::vector<Peer> mesa_peers(const std::filesystem::path& prefix);
/// Named after its manifest.
Peer vulkan_peer(const std::filesystem::path& manifest);

/// Numbers the peer if its name is taken.
void add_peer(std::vector<Peer>& peers, Peer peer);

}  // namespace tessera::bench
