#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "pipeline/api/objects/object.hpp"
#include "pipeline/executor/transfer/image_memory.hpp"
#include "pipeline/executor/transfer/memory.hpp"

namespace tessera::detail {

using executor::Subresources;

struct ViewObject : Object {
    static constexpr std::string_view noun = "texture view";

    ViewObject(TextureObject& its_texture, const TextureViewDescriptor& descriptor);

    /// Names the texture too, which is often the only one of the two with a label.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] Extent size() const;
    /// What sampling or reading the view sees: of depth and stencil together, the depth.
    [[nodiscard]] Subresources readable_range() const;
    /// What a shader writes of it: the first level.
    [[nodiscard]] Subresources writable_range() const {
        return {range.first_level, 1, range.first_layer, range.layers};
    }

    TextureObject& texture;
    std::shared_ptr<TextureObject> owner;  ///< Empty in the view that is a member of its texture.
    Format format;
    ViewDimension dimension{};
    Subresources range;
    Swizzle swizzle;
    Stamp sampled_by, written_by;  ///< A render pass or a dispatch.
};

struct TextureObject : Object {
    static constexpr std::string_view noun = "texture";

    TextureObject(Id its_device, const TextureDescriptor& descriptor, const std::optional<ExternalMemory>& external);

    [[nodiscard]] const executor::ImageLayout& layout() const { return image.layout; }
    [[nodiscard]] Extent size(uint32_t level) const {
        return {layout().width_at(level), layout().height_at(level), layout().layers_at(level)};
    }
    /// Whether the two have texels in common. The depths of a volume are not told apart.
    [[nodiscard]] bool overlap(const Subresources& a, const Subresources& b) const;
    void check_level(uint32_t level, const auto& call) const {
        if (level >= layout().levels) {
            refuse("{}: mip level {} is not among the {} of {}; levels count from 0, up to mip_level_count", call,
                   level, layout().levels, *this);
        }
    }
    void check_aspect(Aspect aspect, const auto& call) const {
        const FormatInfo& format = format_info(layout().format);
        const bool present = aspect == Aspect::All || (aspect == Aspect::Depth && format.depth) ||
                             (aspect == Aspect::Stencil && format.stencil);
        if (!present) {
            refuse("{}: {} is {}, which has no {} aspect; use Aspect::All", call, *this, format.format, aspect);
        }
    }

    TextureDimension dimension;
    executor::ImageMemory image;
    executor::Memory memory;  ///< Empty if the texels are the caller's.
    ViewObject whole;         ///< Here so that converting a texture to a view allocates nothing.
    /// For each aspect of each level and layer, the label of the pass whose DontCare store left it unreadable, or null.
    /// See queue/contents.hpp.
    std::vector<std::shared_ptr<const std::string>> discarded_by;
};

/// The format with the same bits and the other transfer curve, or `format` itself if there is none.
Format srgb_twin(Format format);

inline constexpr auto last_format = Format(format_count - 1);

/// Refuses formats that no texture can have.
void check_texture_format(const Object& subject, std::string_view field, Format format);

/// Of those that textures can have.
constexpr bool is_color_target(const FormatInfo& format) {
    return !format.depth && !format.compressed() && format.format != Format::Rgb9e5Ufloat;
}

/// Whether two runs of things, each given by its first and its length, have one in common.
constexpr bool runs_overlap(uint64_t first_a, uint64_t count_a, uint64_t first_b, uint64_t count_b) {
    return std::max(first_a, first_b) < std::min(first_a + count_a, first_b + count_b);
}

inline bool TextureObject::overlap(const Subresources& a, const Subresources& b) const {
    return runs_overlap(a.first_level, a.levels, b.first_level, b.levels) &&
           (layout().volume || runs_overlap(a.first_layer, a.layers, b.first_layer, b.layers));
}

}  // namespace tessera::detail
