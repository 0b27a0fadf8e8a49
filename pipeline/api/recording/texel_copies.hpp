// Checks copies to and from textures, for the encoder and the queue alike, and turns them into plain commands.
#pragma once

#include <optional>
#include <span>

#include "pipeline/api/recording/command_list.hpp"

namespace tessera::detail {

/// A box of texels that lies within one level of a texture.
class TextureRegion {
public:
    /// Without a size, it reaches to the level's far corner.
    TextureRegion(TextureObject& texture, const TextureLocation& location, std::optional<Extent> size,
                  const Call& call);

    [[nodiscard]] executor::TexelCopy copy_from(std::span<const std::byte> bytes, const TexelLayout& layout) const;
    [[nodiscard]] executor::TexelCopy copy_to(std::span<std::byte> bytes, const TexelLayout& layout) const;
    [[nodiscard]] executor::TexelCopy copy_to(const TextureRegion& to) const;
    [[nodiscard]] ContentUse use(ContentUse::Action action) const;

private:
    [[nodiscard]] bool empty() const { return size_.width == 0 || size_.height == 0 || size_.depth_or_layers == 0; }
    [[nodiscard]] bool overlaps(const TextureRegion& other) const;
    [[nodiscard]] Format format() const { return executor::aspect_format(texture_.layout().format, aspect_); }
    [[nodiscard]] executor::TexelWindow window() const;
    [[nodiscard]] executor::TexelPitches linear_pitches(size_t available, const TexelLayout& layout) const;
    [[nodiscard]] executor::TexelCopy copy(std::span<const std::byte> from, const executor::TexelPitches& pitches,
                                           const executor::TexelWindow& to) const;

    TextureObject& texture_;
    uint32_t level_;
    Origin origin_;
    Aspect aspect_;
    Extent size_;
    Call call_;
};

}  // namespace tessera::detail
