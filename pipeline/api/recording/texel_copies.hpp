// Checks copies and blits to and from textures, for the encoder and the queue alike, and turns them into plain
// commands.
#pragma once

#include <optional>
#include <span>
#include <tessera/commands.hpp>

#include "pipeline/api/recording/command_list.hpp"

namespace tessera::detail {

/// A box of texels that lies within one level of a texture.
class TextureRegion {
public:
    /// What a command takes of a compressed texture.
    enum Unit : uint8_t { Blocks, Texels };

    /// Without a size, it reaches to the level's far corner.
    TextureRegion(TextureObject& texture, const TextureLocation& location, std::optional<Extent> size, const Call& call,
                  Unit unit = Blocks);

    [[nodiscard]] TextureCopy copy_from(std::span<const std::byte> bytes, const TexelLayout& layout) const;
    [[nodiscard]] TextureCopy copy_to(std::span<std::byte> bytes, const TexelLayout& layout) const;
    [[nodiscard]] TextureCopy copy_to(const TextureRegion& to) const;
    [[nodiscard]] executor::Blit blit_to(const TextureRegion& to, const BlitOptions& options) const;
    [[nodiscard]] ContentUse use(ContentUse::Action action) const;

private:
    [[nodiscard]] bool empty() const { return size_.width == 0 || size_.height == 0 || size_.depth_or_layers == 0; }
    void fit_to_blocks();
    void check_blit_formats(const TextureRegion& to, Filter filter) const;
    /// This one reaches `margin` texels further each way, but not into other layers.
    [[nodiscard]] bool overlaps(const TextureRegion& other, uint32_t margin = 0) const;
    [[nodiscard]] executor::ImageRegion box() const;
    /// In blocks if format() is compressed.
    [[nodiscard]] Extent stored_size() const;
    [[nodiscard]] Format format() const { return executor::aspect_format(image_.layout.format, aspect_); }
    [[nodiscard]] executor::TexelWindow window() const;
    [[nodiscard]] executor::TexelPitches linear_pitches(size_t available, const TexelLayout& layout) const;
    [[nodiscard]] TextureCopy copy(std::span<const std::byte> from, const executor::TexelPitches& pitches,
                                   const executor::TexelWindow& to, const executor::ImageRegion& written = {}) const;

    TextureObject& texture_;
    executor::ImageMemory image_;  ///< The texture's, or its decoded copy.
    uint32_t level_;
    Origin origin_;
    Aspect aspect_;
    Extent size_;
    Call call_;
};

}  // namespace tessera::detail
