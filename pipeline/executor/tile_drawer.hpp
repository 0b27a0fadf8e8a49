// The pixel half of a pass: it shares out the tiles of each wave.
#pragma once

#include <vector>

#include "pipeline/executor/binned_pass.hpp"

namespace tessera::executor {

/// A tile that another wave may come back to keeps its planes in memory meanwhile.
class TileDrawer {
public:
    TileDrawer(const Kernels& kernels, Workers& workers) : kernels_(kernels), workers_(workers), memory_(workers) {}

    /// Call it before a pass's first wave.
    void start(const BinnedPass& pass);
    /// The last wave also stores the attachments.
    void draw_wave();

    /// Of the pass's area, in all its layers.
    [[nodiscard]] size_t tile_count() const { return tiles_.area() * pass_->prepared().tiles().layers; }
    [[nodiscard]] raster::ActivityClock& clock(unsigned worker) { return memory_[worker].tile.clock; }

private:
    struct alignas(Register) WorkerMemory {
        void keep_layer(uint32_t layer);

        raster::TileScratch tile;
        ScratchArray<raster::Plane> planes;
        std::vector<raster::TileShare> shares;
        ScratchArray<raster::BinnedPrimitive> layer_primitives;
        ScratchArray<raster::PrimitiveExtras> layer_extras;
    };
    struct KeptTile {
        ScratchArray<raster::Plane> planes;
        bool begun = false;
    };

    void draw_tile(TilePlace place, uint32_t layer, WorkerMemory& memory);
    void release_idle_tiles();

    const Kernels& kernels_;
    Workers& workers_;
    PerWorker<WorkerMemory> memory_;

    const BinnedPass* pass_ = nullptr;
    raster::Box tiles_;
    bool keeping_ = false;  ///< The pass has more than one wave.
    std::vector<KeptTile> kept_;
};

}  // namespace tessera::executor
