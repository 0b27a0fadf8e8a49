// Where an image's texels lie, and the descriptions of its parts that tiles and samplers take.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tessera/core/sampling.hpp>

#include "pipeline/executor/kernels.hpp"
#include "rasterizer/surface.hpp"

namespace tessera::executor {

/// Of a compressed format's blocks, in texels.
inline constexpr uint32_t block_side = 4;
constexpr uint32_t blocks_in(uint32_t texels) { return uint32_t((uint64_t{texels} + block_side - 1) / block_side); }

/// Levels follow one another without padding. Within a level come its slices: layers, depths or samples.
/// A compressed image has its blocks in that order, and then a decoded copy, which the counts of texels describe.
struct ImageLayout {
    Format format = Format::Undefined;
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t layers = 1;  ///< Or the depth, if `volume`.
    uint32_t levels = 1;
    uint32_t samples = 1;    ///< Each layer is this many slices.
    uint32_t row_pitch = 1;  ///< In texels. It equals the width if there is more than one level.
    bool volume = false;

    [[nodiscard]] uint32_t width_at(uint32_t level) const { return halved(width, level); }
    [[nodiscard]] uint32_t height_at(uint32_t level) const { return halved(height, level); }
    [[nodiscard]] uint32_t layers_at(uint32_t level) const { return volume ? halved(layers, level) : layers; }
    [[nodiscard]] uint32_t row_pitch_at(uint32_t level) const { return halved(row_pitch, level); }
    [[nodiscard]] uint64_t slice_pitch_at(uint32_t level) const {
        return uint64_t{row_pitch_at(level)} * height_at(level);
    }

    /// In texels from the start of the image.
    [[nodiscard]] uint64_t start_of(uint32_t level, uint32_t layer) const;
    /// The last row is not padded.
    [[nodiscard]] uint64_t texel_count() const { return start_of(levels, 0) - (row_pitch - width); }
    [[nodiscard]] uint64_t byte_count() const;

private:
    static uint32_t halved(uint32_t size, uint32_t level) { return level < 32 ? std::max(size >> level, 1U) : 1; }
};

/// Some levels and layers of an image. For a volume, the layers are depths.
struct Subresources {
    uint32_t first_level = 0;
    uint32_t levels = 1;
    uint32_t first_layer = 0;
    uint32_t layers = 1;
    Aspect aspect = Aspect::All;
};

/// An image in memory that the caller owns, of at least layout.byte_count() bytes.
struct ImageMemory {
    ImageLayout layout;
    std::span<std::byte> bytes;

    /// An empty surface if the image has no such level or layer. `format` has the image's texel size. The
    /// surface of a compressed image has its blocks for texels.
    [[nodiscard]] Surface surface(uint32_t level, uint32_t layer, Format format) const;
    /// The range is cut to fit the image, and takes all of a volume's depth. A compressed `format` stands for
    /// its decoded one.
    [[nodiscard]] SampledImage sampled(const Subresources& range, Format format, ViewDimension dimension,
                                       const Kernels& kernels, const Swizzle& swizzle = identity_swizzle) const;
    /// What samplers read: the copy of a compressed image, and any other image itself.
    [[nodiscard]] ImageMemory decoded() const;
};

/// A box of texels that lies within one level. For a volume, the layers are depths.
struct ImageRegion {
    const ImageMemory* image = nullptr;
    uint32_t level = 0;
    std::array<uint32_t, 3> origin{};
    std::array<uint32_t, 3> size{};

    /// Whether it is not empty, and does lie within its level.
    [[nodiscard]] bool has_texels() const;
};

}  // namespace tessera::executor
