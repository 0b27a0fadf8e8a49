// Tells each tile which chunks of a wave reach it, and the scheduler which tiles will take longest.
#pragma once

#include <span>
#include <vector>

#include "pipeline/executor/chunk_output.hpp"
#include "rasterizer/tile.hpp"

namespace tessera::executor {

struct TilePlace {
    int32_t x = 0;
    int32_t y = 0;

    bool operator==(const TilePlace&) const = default;
};

/// It has a bit for each chunk in each column and row of tiles, so a tile passes over 64 chunks at a time.
class WaveIndex {
public:
    void build(std::span<const ChunkOutput> chunks);

    /// The tiles that the wave touches.
    [[nodiscard]] const raster::Box& tiles() const { return tiles_; }
    /// Replaces `shares` with the tile's, in order.
    void collect(TilePlace tile, std::vector<raster::TileShare>& shares) const;
    /// The few that have several times their share of the primitives, fullest first. It is an estimate.
    [[nodiscard]] std::span<const TilePlace> crowded_tiles() const { return crowded_; }

private:
    void find_crowded_tiles();

    std::span<const ChunkOutput> chunks_;
    raster::Box tiles_;
    size_t words_ = 0;  ///< In each column and row.
    std::vector<uint64_t> columns_;
    std::vector<uint64_t> rows_;
    std::vector<uint32_t> samples_in_tile_;
    std::vector<TilePlace> crowded_;
};

}  // namespace tessera::executor
