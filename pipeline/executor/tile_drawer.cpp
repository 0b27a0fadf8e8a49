#include "pipeline/executor/tile_drawer.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

namespace tessera::executor {

namespace {

/// Whether a tile has to be visited although nothing is drawn in it.
bool changes_empty_tiles(const raster::TileAttachment& attachment) {
    return (attachment.store && !attachment.load) || attachment.resolve.pixels != nullptr;
}

}  // namespace

void TileDrawer::start(const BinnedPass& pass) {
    pass_ = &pass;
    const raster::Box& area = pass.prepared().tiles().area;
    tiles_ = area.empty() ? raster::Box{} : area.coarser(raster::tile_shift);
    keeping_ = !pass.on_last_wave();
    if (!keeping_) return;
    kept_.resize(std::max(kept_.size(), tile_count()));
    for (KeptTile& tile : kept_) tile.begun = false;
}

// Crowded tiles go first, so that none starts when the other threads have nearly finished. The rest go in order, which
// gives each thread neighbours that share textures and vertices.
void TileDrawer::draw_wave() {
    const bool everywhere =
        pass_->on_last_wave() &&
        (keeping_ || std::ranges::any_of(pass_->prepared().tiles().attachments, changes_empty_tiles));
    const raster::Box tiles = everywhere ? tiles_ : pass_->wave().tiles();
    const uint32_t layers = pass_->prepared().tiles().layers;
    std::span<const TilePlace> crowded;
    if (layers == 1 && workers_.count() > 1) crowded = pass_->wave().crowded_tiles();

    // A task costs as much as an empty tile, so it takes a few where each thread has plenty.
    constexpr size_t plenty = 64, most_together = 4;
    const size_t count = tiles.area() * layers;
    const size_t together = std::clamp<size_t>(count / (plenty * workers_.count()), 1, most_together);
    std::atomic<size_t> taken = 0;
    workers_.for_each((count + together - 1) / together, [&](size_t task, unsigned worker) {
        WorkerMemory& memory = memory_[worker];
        while (taken.load(std::memory_order_relaxed) < crowded.size()) {
            const size_t next = taken.fetch_add(1, std::memory_order_relaxed);
            if (next < crowded.size()) draw_tile(crowded[next], 0, memory);
        }
        for (size_t index = task * together; index < std::min((task + 1) * together, count); ++index) {
            const auto in_layer = int32_t(index % tiles.area());
            const TilePlace place{tiles.x0 + in_layer % tiles.width(), tiles.y0 + in_layer / tiles.width()};
            if (std::ranges::count(crowded, place) == 0) draw_tile(place, uint32_t(index / tiles.area()), memory);
        }
        memory.tile.clock.enter(Activity::Idle);
    });
    if (keeping_ && pass_->on_last_wave()) release_idle_tiles();
}

void TileDrawer::draw_tile(TilePlace place, uint32_t layer, WorkerMemory& memory) {
    const raster::TilePass& pass = pass_->prepared().tiles();
    const bool finish = pass_->on_last_wave();
    memory.tile.clock.enter(Activity::Setup);
    pass_->wave().collect(place, memory.shares);
    if (pass.layers > 1) memory.keep_layer(layer);
    if (memory.shares.empty() && !finish) return;

    const size_t number = layer * tiles_.area() + size_t(place.y - tiles_.y0) * tiles_.width() + (place.x - tiles_.x0);
    const bool resume = keeping_ && std::exchange(kept_[number].begun, true);
    ScratchArray<raster::Plane>& storage = resume || !finish ? kept_[number].planes : memory.planes;
    raster::Plane* const planes = storage.start_with_room_for(pass.plane_count);
    kernels_.render_tile({&pass, memory.shares, place.x, place.y, layer, planes, resume, finish}, memory.tile);
}

/// Narrows the shares to the primitives that go to one layer.
void TileDrawer::WorkerMemory::keep_layer(uint32_t layer) {
    size_t total = 0;
    for (const raster::TileShare& share : shares) total += share.primitives.size();
    raster::BinnedPrimitive* const primitives = layer_primitives.start_with_room_for(total);
    raster::PrimitiveExtras* const extras = layer_extras.start_with_room_for(total);
    size_t end = 0;
    for (raster::TileShare& share : shares) {
        const size_t first = end;
        for (size_t i = 0; i < share.primitives.size(); ++i) {
            if (share.extras[i].layer != layer) continue;
            primitives[end] = share.primitives[i];
            extras[end++] = share.extras[i];
        }
        share = {share.vertices, {primitives + first, primitives + end}, extras + first};
    }
    std::erase_if(shares, [](const raster::TileShare& share) { return share.primitives.empty(); });
}

/// One huge pass should not leave its memory held for good.
void TileDrawer::release_idle_tiles() {
    size_t reserved = 0;
    for (const KeptTile& tile : kept_) reserved += tile.planes.reserved_bytes();
    if (reserved > most_idle_bytes) kept_.clear();
}

}  // namespace tessera::executor
