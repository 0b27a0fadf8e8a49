// A pass as its tiles see it, and the memory in which one tile is drawn.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "rasterizer/attachment.hpp"
#include "rasterizer/bins.hpp"
#include "rasterizer/raster_state.hpp"

namespace tessera::raster {

/// One 32-bit word for each pixel of a tile. The padding keeps a pixel's planes out of one cache set.
struct Plane {
    Register blocks[tile_blocks + 5];

    [[nodiscard]] uint32_t* pixels() { return reinterpret_cast<uint32_t*>(blocks); }
};

/// An attachment's aspect in the tile. Colour is held in its own format, so every write rounds as it would in memory;
/// depth as a float; stencil as an integer. With Aspect::All, depth and stencil are two words, and two values in
/// `clear`. Word w of sample s is in plane `plane + w * samples + s`.
struct TileAttachment : Attachment {
    Aspect aspect = Aspect::All;
    uint32_t plane = 0;

    [[nodiscard]] int words() const { return aspect == Aspect::All ? format_info(surface.format).words() : 1; }
};

struct TilePass {
    Box area;
    uint32_t layers = 1;
    int samples = 1;
    std::span<const TileAttachment> attachments{};
    uint32_t plane_count = 0;
    uint32_t depth_plane = 0;
    uint32_t stencil_plane = 0;
    bool hierarchical_depth = true;
    bool streams = false;      ///< What it stores is to go past the caches.
    bool has_queries = false;  ///< Some draw has samples_passed.
    std::span<const TileDraw> draws{};
};

struct TileJob {
    const TilePass* pass;
    std::span<const TileShare> shares;
    int32_t x;  ///< In tiles.
    int32_t y;
    uint32_t layer;
    Plane* planes;
    bool resume;  ///< The planes hold what earlier chunks drew.
    bool finish;  ///< No chunks follow: store the attachments.
};

/// Adds to a count that other threads add to as well.
inline void add_shared(uint64_t& total, uint64_t count) {
    if (count != 0) std::atomic_ref(total).fetch_add(count, std::memory_order_relaxed);
}

}  // namespace tessera::raster
