#include "tests/vulkan/rig/formats.hpp"

#include <sstream>

namespace tessera::test {

namespace {

bool contains(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

FormatInfo parse_format(VkFormat format, const std::string& name) {
    FormatInfo info{.format = format, .name = name, .compressed = name.ends_with("_BLOCK")};
    std::istringstream parts(name);
    for (std::string part; std::getline(parts, part, '_');) {
        const bool is_numeric = part.size() > 3 && (part[0] == 'U' || part[0] == 'S');
        if (is_numeric && info.numeric.empty()) info.numeric = part;
        if (is_numeric || info.compressed) continue;
        std::istringstream channels(part);
        for (FormatInfo::Channel channel{}; channels >> channel.name >> channel.bits;) info.channels.push_back(channel);
    }
    // A packed format is named from its highest bits down.
    if (contains(name, "_PACK")) std::ranges::reverse(info.channels);
    uint32_t offset = 0;
    for (FormatInfo::Channel& channel : info.channels) {
        channel.offset = offset;
        offset += channel.bits;
    }
    return info;
}

}  // namespace

uint32_t FormatInfo::bits(char channel) const {
    const auto found = std::ranges::find(channels, channel, &Channel::name);
    return found != channels.end() ? found->bits : 0;
}

VkImageAspectFlags FormatInfo::aspects() const {
    const VkImageAspectFlags found =
        (bits('D') != 0 ? VK_IMAGE_ASPECT_DEPTH_BIT : 0) | (bits('S') != 0 ? VK_IMAGE_ASPECT_STENCIL_BIT : 0);
    return found != 0 ? found : VkFlags{VK_IMAGE_ASPECT_COLOR_BIT};
}

uint32_t FormatInfo::bytes(VkImageAspectFlags aspect) const {
    if (compressed) return name.starts_with("BC1") || name.starts_with("BC4") ? 8 : 16;
    if (aspect == VK_IMAGE_ASPECT_STENCIL_BIT) return 1;
    if (bits('D') != 0) return bits('D') == 16 ? 2 : 4;
    return (channels.back().offset + channels.back().bits) / 8;
}

const std::vector<FormatInfo>& all_formats() {
    static const std::vector<FormatInfo> formats = [] {
        std::vector<FormatInfo> parsed;
        std::istringstream names(VULKAN_FORMAT_NAMES);
        for (std::string name; names >> name;) parsed.push_back(parse_format(VkFormat(parsed.size() + 1), name));
        return parsed;
    }();
    return formats;
}

const FormatInfo& describe(VkFormat format) { return all_formats().at(format - 1); }

}  // namespace tessera::test
