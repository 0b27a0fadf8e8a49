// What the geometry stages make of one chunk.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <tessera/core/limits.hpp>

#include "pipeline/executor/bin_memory.hpp"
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
    size_t bin_bytes = 0;
    ScratchArray<Register> overflow;  ///< Holds the bins if the wave's memory had no room for them.
    ScratchArray<Capture> captures;
    ScratchArray<uint32_t> captured_words;  ///< Corner by corner, in the order of Program::captured.

    void clear() {
        bin_bytes = 0;
        captures.set_size(0);
        captured_words.set_size(0);
    }
    raster::BinRoom room_for_bins(size_t size, BinMemory& memory) {
        const size_t lines = (size + sizeof(Register) - 1) / sizeof(Register);
        bin_bytes = lines * sizeof(Register);
        raster::BinRoom room = memory.take(bin_bytes);
        if (room.bytes == nullptr) room.bytes = reinterpret_cast<std::byte*>(overflow.start_with_room_for(lines));
        return room;
    }
    [[nodiscard]] size_t bytes() const { return bin_bytes + captured_words.bytes(); }
    [[nodiscard]] size_t reserved_bytes() const { return overflow.reserved_bytes() + captured_words.reserved_bytes(); }
};

}  // namespace tessera::executor
