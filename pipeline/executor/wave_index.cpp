#include "pipeline/executor/wave_index.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace tessera::executor {

namespace {

constexpr size_t word_bits = 64;

/// Crowds are estimated from this many primitives, in waves that have enough to make that cheap in comparison.
constexpr size_t crowd_samples = 512;
constexpr size_t fewest_primitives_sampled = 32 * crowd_samples;
/// A crowded tile has this many times the mean, and at least this many samples.
constexpr size_t crowding = 4;

/// The first tile of the bin that holds a primitive.
TilePlace tile_of(const raster::Bins& bins, size_t primitive) {
    const raster::Box& cells = bins.cells;
    const auto bin = int32_t(std::upper_bound(bins.starts, bins.starts + cells.area(), primitive) - bins.starts - 1);
    return {std::max((cells.x0 + bin % cells.width()) << bins.shift, bins.tiles.x0),
            std::max((cells.y0 + bin / cells.width()) << bins.shift, bins.tiles.y0)};
}

}  // namespace

void WaveIndex::build(std::span<const ChunkOutput> chunks) {
    chunks_ = chunks;
    tiles_ = {};
    crowded_.clear();
    for (const ChunkOutput& chunk : chunks) tiles_ = hull(tiles_, chunk.bins.tiles);
    if (tiles_.empty()) return;

    // A chunk's bit is flipped where its box starts and after it ends, and then carried along.
    words_ = (chunks.size() + word_bits - 1) / word_bits;
    columns_.assign((tiles_.width() + 1) * words_, 0);
    rows_.assign((tiles_.height() + 1) * words_, 0);
    for (size_t chunk = 0; chunk < chunks.size(); ++chunk) {
        const raster::Box box = chunks[chunk].bins.tiles.moved(-tiles_.x0, -tiles_.y0);
        if (box.empty()) continue;
        const uint64_t bit = uint64_t{1} << (chunk % word_bits);
        for (const int32_t x : {box.x0, box.x1 + 1}) columns_[x * words_ + chunk / word_bits] ^= bit;
        for (const int32_t y : {box.y0, box.y1 + 1}) rows_[y * words_ + chunk / word_bits] ^= bit;
    }
    for (size_t i = words_; i < columns_.size(); ++i) columns_[i] ^= columns_[i - words_];
    for (size_t i = words_; i < rows_.size(); ++i) rows_[i] ^= rows_[i - words_];
    find_crowded_tiles();
}

void WaveIndex::collect(TilePlace tile, std::vector<raster::TileShare>& shares) const {
    shares.clear();
    if (!tiles_.contains(tile.x, tile.y)) return;
    const uint64_t* const column = &columns_[(tile.x - tiles_.x0) * words_];
    const uint64_t* const row = &rows_[(tile.y - tiles_.y0) * words_];
    for (size_t word = 0; word < words_; ++word) {
        for (uint64_t bits = column[word] & row[word]; bits != 0; bits &= bits - 1) {
            const raster::Bins& bins = chunks_[word * word_bits + std::countr_zero(bits)].bins;
            const raster::TileShare share = bins.share_of(tile.x, tile.y);
            if (share.primitives.empty()) continue;
            __builtin_prefetch(share.primitives.data());
            shares.emplace_back() = share;
        }
    }
}

void WaveIndex::find_crowded_tiles() {
    size_t primitives = 0;
    for (const ChunkOutput& chunk : chunks_) primitives += chunk.bins.primitives.size();
    if (primitives < fewest_primitives_sampled) return;

    samples_in_tile_.assign(tiles_.area(), 0);
    const auto samples_in = [&](TilePlace tile) -> uint32_t& {
        return samples_in_tile_[(tile.y - tiles_.y0) * tiles_.width() + (tile.x - tiles_.x0)];
    };
    const size_t crowd = crowding * (crowd_samples / tiles_.area() + 1);
    size_t next = 0;
    for (const ChunkOutput& chunk : chunks_) {
        for (; next < chunk.bins.primitives.size(); next += primitives / crowd_samples) {
            const TilePlace tile = tile_of(chunk.bins, next);
            if (++samples_in(tile) == crowd) crowded_.push_back(tile);
        }
        next -= chunk.bins.primitives.size();
    }
    std::ranges::sort(crowded_, std::greater(),
                      [&](TilePlace tile) { return std::tuple(samples_in(tile), tile.y, tile.x); });
}

}  // namespace tessera::executor
