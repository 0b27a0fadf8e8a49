// What the name of each of Vulkan 1.0's formats says about its bits.
#pragma once

#include "tests/vulkan/rig/device.hpp"

namespace tessera::test {

inline constexpr VkFormat rgba8 = VK_FORMAT_R8G8B8A8_UNORM, r32 = VK_FORMAT_R32_UINT,
                          rgba32f = VK_FORMAT_R32G32B32A32_SFLOAT, d32 = VK_FORMAT_D32_SFLOAT,
                          d32s8 = VK_FORMAT_D32_SFLOAT_S8_UINT;

struct FormatInfo {
    struct Channel {
        char name;  ///< R, G, B, A, E for a shared exponent, D, S, or X for padding.
        uint32_t bits;
        uint32_t offset;
    };

    /// Zero if there is no such channel.
    [[nodiscard]] uint32_t bits(char channel) const;
    [[nodiscard]] bool is_integer() const { return numeric == "UINT" || numeric == "SINT"; }
    [[nodiscard]] VkImageAspectFlags aspects() const;
    /// Of a texel or a block, as a copy to a buffer lays out that aspect.
    [[nodiscard]] uint32_t bytes(VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT) const;

    VkFormat format;
    std::string name;     ///< Without VK_FORMAT_.
    std::string numeric;  ///< UNORM, SRGB and so on.
    bool compressed = false;
    std::vector<Channel> channels;
};

const std::vector<FormatInfo>& all_formats();
const FormatInfo& describe(VkFormat format);

}  // namespace tessera::test
