// Parallel copies between buffers and images. Whatever would fall outside the given memory is left out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "pipeline/executor/transfer/image_memory.hpp"
#include "pipeline/executor/workers.hpp"

namespace tessera::executor {

/// How to step through texels in a buffer or an image, in bytes from the first one.
struct TexelPitches {
    size_t texel = 0;
    size_t row = 0;
    size_t slice = 0;
};

struct TexelWindow {
    std::span<std::byte> bytes;  ///< From the first texel on.
    TexelPitches pitches;
};

/// The source and the destination do not overlap.
struct TexelCopy {
    std::span<const std::byte> from;
    TexelPitches from_pitches;
    TexelWindow to;
    size_t texel_bytes = 0;  ///< Less than a texel's pitch when one aspect is copied.
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t slices = 0;
};

/// The format in which one aspect of an image lies in a buffer.
Format aspect_format(Format format, Aspect aspect);

/// One aspect of a level, from the given texel on. The window's "texels" are a compressed image's blocks.
TexelWindow window_at(const ImageMemory& image, uint32_t level, uint32_t x, uint32_t y, uint32_t layer, Aspect aspect);

void copy_texels(Workers& workers, const TexelCopy& copy);
void copy_bytes(Workers& workers, std::span<const std::byte> from, std::span<std::byte> to);
/// Repeats the word's four bytes.
void fill_bytes(Workers& workers, std::span<std::byte> bytes, uint32_t word);

}  // namespace tessera::executor
