#include "pipeline/executor/binned_pass.hpp"

#include <algorithm>
#include <atomic>

namespace tessera::executor {

namespace {

/// Bounds the plan of a wave, and the work of a tile whose chunks all lie around it.
constexpr size_t most_chunks = 2048;

/// Each wave moves the planes of its tiles to memory and back, which is cheap only beside bins that are larger. More
/// than that gains little, and a first frame pays for every page.
uint64_t default_bin_memory(const raster::TilePass& pass, unsigned threads) {
    constexpr uint64_t least = 16 << 20, most = 64 << 20, per_thread = 2 << 20;
    const uint64_t planes = pass.area.area() * pass.layers * pass.plane_count * sizeof(uint32_t);
    return std::max(std::clamp(4 * planes, least, most), per_thread * threads);
}

}  // namespace

void BinnedPass::start(const RenderPass& pass) {
    pass_.prepare(pass, tuning_, workers_);
    bin_memory_ = tuning_.bin_memory != 0 ? tuning_.bin_memory : default_bin_memory(pass_.tiles(), workers_.count());
    planner_.start(pass_.draws(), pass_.plain_primitives(), workers_.count());
    scratch_.for_each([](GeometryScratch& scratch) { scratch.numbered.forget(); });
    shared_.shade(pass_.draws(), kernels_, workers_, scratch_);
    streams_.start(pass.stream_targets);
    fill_bins();
}

void BinnedPass::next_wave() {
    // Each chunk keeps the most room that it has needed, which adds up if the large ones differ from wave to wave.
    if (reserved_bytes() > 2 * wave_bytes_ + most_idle_bytes) chunks_.clear();
    fill_bins();
}

void BinnedPass::finish() {
    streams_.finish();
    if (shared_.reserved_bytes() > most_idle_bytes) shared_ = {};
    // One huge pass should not leave its memory held for good.
    if (reserved_bytes() > bin_memory_ + most_idle_bytes) chunks_.clear();
}

void BinnedPass::fill_bins() {
    const size_t planned = planner_.plan(most_chunks);
    if (chunks_.size() < planned) chunks_.resize(planned);
    memory_.reset(bin_memory_);
    // Chunks are taken in order and always finished, so those done when the cap is reached are the first ones.
    std::atomic<size_t> next = 0;
    std::atomic<uint64_t> bytes = 0;
    // Even one worker gets two tasks, so that its profile counts them as work that could be shared.
    workers_.for_each(std::min<size_t>(planned, std::max(workers_.count(), 2U)), [&](size_t /*task*/, unsigned worker) {
        while (bytes.load(std::memory_order_relaxed) < bin_memory_) {
            const size_t chunk = next.fetch_add(1, std::memory_order_relaxed);
            if (chunk >= planned) return;
            kernels_.process_chunk(pass_.draws(), planner_.chunk(chunk), scratch_[worker], memory_, chunks_[chunk]);
            bytes.fetch_add(chunks_[chunk].bytes(), std::memory_order_relaxed);
        }
    });
    const std::span<ChunkOutput> done(chunks_.data(), std::min(next.load(), planned));
    wave_bytes_ = bytes;
    pass_.choose_streaming(wave_bytes_);
    planner_.drop(done.size());
    streams_.write(pass_.draws(), done, workers_);
    wave_.build(done);
}

size_t BinnedPass::reserved_bytes() const {
    size_t reserved = 0;
    for (const ChunkOutput& chunk : chunks_) reserved += chunk.reserved_bytes();
    return reserved;
}

}  // namespace tessera::executor
