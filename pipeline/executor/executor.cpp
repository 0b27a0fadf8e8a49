// A pass runs in waves. Each has two parallel phases: chunks of geometry fill bins until these reach their cap, and
// tiles draw what was binned. A tile that another wave may come back to keeps its planes in memory meanwhile.
#include "pipeline/executor/executor.hpp"

#include <atomic>
#include <chrono>
#include <numeric>
#include <tessera/simd/float_environment.hpp>
#include <utility>

#include "pipeline/executor/chunk_planner.hpp"
#include "pipeline/executor/kernels.hpp"
#include "pipeline/executor/prepared_pass.hpp"
#include "pipeline/executor/stream_output.hpp"

namespace tessera::executor {

namespace {

using raster::Box;
using raster::Plane;

/// Bins of this size are mostly still in the last-level cache when the tiles read them.
constexpr uint64_t default_bin_memory = 16 << 20;
constexpr uint64_t bin_memory_per_thread = 2 << 20;
/// Every tile looks at every chunk of its wave.
constexpr size_t most_chunks = 2048;
/// Memory beyond the bins' cap that is kept for the next pass.
constexpr size_t most_idle_bytes = 128 << 20;

struct alignas(Register) WorkerMemory {
    GeometryScratch geometry;
    raster::TileScratch tile;
    ScratchArray<Plane> planes;
    std::vector<raster::TileShare> shares;
    ScratchArray<uint32_t> in_layer;
};

/// Narrows the shares to the primitives that go to one layer.
void keep_layer(uint32_t layer, WorkerMemory& memory) {
    size_t total = 0;
    for (const raster::TileShare& share : memory.shares) total += share.primitives.size();
    uint32_t* end = memory.in_layer.start_with_room_for(total);
    for (raster::TileShare& share : memory.shares) {
        uint32_t* const first = end;
        for (const uint32_t primitive : share.primitives) {
            *end = primitive;
            end += share.bins->extras[primitive].layer == layer ? 1 : 0;
        }
        share.primitives = {first, end};
    }
    std::erase_if(memory.shares, [](const raster::TileShare& share) { return share.primitives.empty(); });
}

double milliseconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

struct KeptTile {
    ScratchArray<Plane> planes;
    bool begun = false;
};

}  // namespace

class Executor::Renderer {
public:
    Renderer(Isa isa, Workers& workers, const Tuning& tuning)
        : kernels_(kernels_for(isa)), workers_(workers), tuning_(tuning), memory_(workers.count()) {
        if (tuning_.bin_memory == 0)
            tuning_.bin_memory = std::max(default_bin_memory, bin_memory_per_thread * workers.count());
    }

    void render(const RenderPass& pass) {
        const DefaultFloatEnvironment environment;
        const auto start = std::chrono::steady_clock::now();
        start_profile();
        pass_.prepare(pass, tuning_);
        planner_.start(pass_.draws(), workers_.count());
        streams_.start(pass.stream_targets);
        run_waves();
        streams_.finish();
        release_idle_memory();
        if (pass.counters == nullptr) return;
        pass_.count_traffic(*pass.counters);
        pass.counters->milliseconds = milliseconds_since(start);
        if (tuning_.profile) pass.counters->profile = finish_profile(pass.counters->milliseconds);
    }

private:
    void start_profile() {
        shared_milliseconds_ = 0;
        for (unsigned worker = 0; tuning_.profile && worker < workers_.count(); ++worker) {
            memory_of(worker).geometry.clock.start();
            memory_of(worker).tile.clock.start();
        }
    }

    PassProfile finish_profile(double milliseconds) {
        PassProfile profile{.serial_milliseconds = milliseconds - shared_milliseconds_};
        for (const std::unique_ptr<WorkerMemory>& memory : memory_) {
            memory->geometry.clock.stop(profile);
            memory->tile.clock.stop(profile);
        }
        const double busy = std::reduce(profile.milliseconds.begin(), profile.milliseconds.end());
        profile.milliseconds[size_t(Activity::Idle)] = milliseconds * workers_.count() - busy;
        return profile;
    }

    void share_out(size_t tasks, const std::function<void(size_t index, unsigned worker)>& task) {
        const auto start = std::chrono::steady_clock::now();
        workers_.for_each(tasks, task);
        if (tasks > 1) shared_milliseconds_ += milliseconds_since(start);
    }

    void run_waves() {
        tiles_ = pass_.tiles().area.empty() ? Box{} : pass_.tiles().area.coarser(raster::tile_shift);
        keeping_ = false;
        while (true) {
            const Box touched = fill_bins();
            if (planner_.finished()) return draw_tiles(tiles_, true);
            if (!std::exchange(keeping_, true)) {
                kept_.resize(std::max(kept_.size(), tiles_.area() * pass_.tiles().layers));
                for (KeptTile& tile : kept_) tile.begun = false;
            }
            draw_tiles(touched, false);
            release_idle_bins();
        }
    }

    /// Returns the tiles that the wave touches.
    Box fill_bins() {
        const size_t planned = planner_.plan(most_chunks);
        if (chunks_.size() < planned) chunks_.resize(planned);
        // Chunks are taken in order and always finished, so those done when the cap is reached are the first ones.
        std::atomic<size_t> next = 0;
        std::atomic<uint64_t> bytes = 0;
        share_out(std::min<size_t>(planned, workers_.count()), [&](size_t /*task*/, unsigned worker) {
            while (bytes.load(std::memory_order_relaxed) < tuning_.bin_memory) {
                const size_t chunk = next.fetch_add(1, std::memory_order_relaxed);
                if (chunk >= planned) return;
                kernels_.process_chunk(pass_.draws(), planner_.chunk(chunk), memory_of(worker).geometry,
                                       chunks_[chunk]);
                bytes.fetch_add(chunks_[chunk].bytes(), std::memory_order_relaxed);
            }
        });
        chunk_tiles_.resize(std::min(next.load(), planned));
        planner_.drop(chunk_tiles_.size());
        streams_.write(pass_.draws(), {chunks_.data(), chunk_tiles_.size()}, workers_);
        Box touched;
        for (size_t chunk = 0; chunk < chunk_tiles_.size(); ++chunk)
            touched = hull(touched, chunk_tiles_[chunk] = chunks_[chunk].bins.tiles());
        return touched;
    }

    void draw_tiles(const Box& tiles, bool finish) {
        share_out(tiles.area() * pass_.tiles().layers, [&](size_t index, unsigned worker) {
            const auto in_layer = int32_t(index % tiles.area());
            draw_tile(tiles.x0 + in_layer % tiles.width(), tiles.y0 + in_layer / tiles.width(),
                      uint32_t(index / tiles.area()), finish, memory_of(worker));
            memory_of(worker).tile.clock.enter(Activity::Idle);
        });
    }

    void collect_shares(int32_t x, int32_t y, uint32_t layer, WorkerMemory& memory) const {
        memory.shares.clear();
        for (size_t chunk = 0; chunk < chunk_tiles_.size(); ++chunk) {
            if (!chunk_tiles_[chunk].contains(x, y)) continue;
            const raster::Bins& bins = chunks_[chunk].bins;
            const std::span<const uint32_t> primitives = bins.primitives_for(x, y);
            if (primitives.empty()) continue;
            __builtin_prefetch(primitives.data());
            memory.shares.push_back({&bins, primitives});
        }
        if (pass_.tiles().layers > 1) keep_layer(layer, memory);
    }

    void draw_tile(int32_t x, int32_t y, uint32_t layer, bool finish, WorkerMemory& memory) {
        memory.tile.clock.enter(Activity::Setup);
        collect_shares(x, y, layer, memory);
        if (memory.shares.empty() && !finish) return;

        KeptTile* const kept =
            keeping_ ? &kept_[layer * tiles_.area() + size_t(y - tiles_.y0) * tiles_.width() + (x - tiles_.x0)]
                     : nullptr;
        const bool resume = kept != nullptr && std::exchange(kept->begun, true);
        ScratchArray<Plane>& storage = resume || !finish ? kept->planes : memory.planes;
        Plane* const planes = storage.start_with_room_for(pass_.tiles().plane_count);
        kernels_.render_tile({&pass_.tiles(), memory.shares, x, y, layer, planes, resume, finish}, memory.tile);
    }

    WorkerMemory& memory_of(unsigned worker) {
        if (!memory_[worker]) memory_[worker] = std::make_unique_for_overwrite<WorkerMemory>();
        return *memory_[worker];
    }

    /// Each chunk keeps the most room that it has needed, which adds up if the large ones differ from wave to wave.
    void release_idle_bins() {
        size_t used = 0, reserved = 0;
        for (const ChunkOutput& chunk : std::span(chunks_).first(chunk_tiles_.size())) used += chunk.bytes();
        for (const ChunkOutput& chunk : chunks_) reserved += chunk.reserved_bytes();
        if (reserved > 2 * used + most_idle_bytes) chunks_.clear();
    }

    /// One huge pass should not leave its memory held for good.
    void release_idle_memory() {
        size_t in_bins = 0, in_tiles = 0;
        for (const ChunkOutput& chunk : chunks_) in_bins += chunk.reserved_bytes();
        if (in_bins > tuning_.bin_memory + most_idle_bytes) chunks_.clear();
        if (!keeping_) return;
        for (const KeptTile& tile : kept_) in_tiles += tile.planes.reserved_bytes();
        if (in_tiles > most_idle_bytes) kept_.clear();
    }

    const Kernels& kernels_;
    Workers& workers_;
    Tuning tuning_;
    std::vector<std::unique_ptr<WorkerMemory>> memory_;

    PreparedPass pass_;
    ChunkPlanner planner_;
    Box tiles_;
    std::vector<ChunkOutput> chunks_;
    StreamWriter streams_;
    std::vector<Box> chunk_tiles_;  ///< The wave's bins' tiles(), side by side to be scanned quickly.
    bool keeping_ = false;          ///< The pass has more than one wave.
    std::vector<KeptTile> kept_;
    double shared_milliseconds_ = 0;  ///< Of the pass so far.
};

Executor::Executor(Isa isa, Workers& workers, const Tuning& tuning)
    : renderer_(std::make_unique<Renderer>(isa, workers, tuning)) {}

Executor::~Executor() = default;

void Executor::render(const RenderPass& pass) { renderer_->render(pass); }

}  // namespace tessera::executor
