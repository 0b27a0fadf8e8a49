// What the geometry stages make of one chunk.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <tessera/core/limits.hpp>

#include "rasterizer/bins.hpp"

namespace tessera::executor {

/// Some primitives of one draw, waiting to learn where in the stream output buffers they go.
struct Capture {
    uint32_t draw;
    uint32_t primitives;
    uint32_t corners;
    size_t first_word;
    std::array<std::byte*, limits::stream_buffers> destinations;
};

struct ChunkOutput {
    raster::Bins bins;
    ScratchArray<Capture> captures;
    ScratchArray<uint32_t> captured_words;  ///< Corner by corner, in the order of Program::captured.

    void clear() {
        bins.clear();
        captures.set_size(0);
        captured_words.set_size(0);
    }
    [[nodiscard]] size_t bytes() const { return bins.bytes() + captured_words.bytes(); }
    [[nodiscard]] size_t reserved_bytes() const { return bins.reserved_bytes() + captured_words.reserved_bytes(); }
};

}  // namespace tessera::executor
