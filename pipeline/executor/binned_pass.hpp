// The geometry half of a pass: it turns draws into bins, a wave at a time.
#pragma once

#include <vector>

#include "pipeline/executor/chunk_planner.hpp"
#include "pipeline/executor/kernels.hpp"
#include "pipeline/executor/prepared_pass.hpp"
#include "pipeline/executor/stream_output.hpp"
#include "pipeline/executor/vertex_sharing.hpp"
#include "pipeline/executor/wave_index.hpp"

namespace tessera::executor {

/// How much memory beyond what is in use the bins, and likewise the tiles, keep for the next wave or pass.
inline constexpr size_t most_idle_bytes = 128 << 20;

/// It is kept from pass to pass, so that a steady frame allocates nothing here.
class BinnedPass {
public:
    BinnedPass(const Kernels& kernels, Workers& workers, PerWorker<GeometryScratch>& scratch, const Tuning& tuning)
        : kernels_(kernels), workers_(workers), scratch_(scratch), tuning_(tuning) {}

    /// Bins the first wave.
    void start(const RenderPass& pass);
    /// Each is called once the tiles have drawn the wave.
    void next_wave();
    void finish();

    [[nodiscard]] const PreparedPass& prepared() const { return pass_; }
    [[nodiscard]] const WaveIndex& wave() const { return wave_; }
    [[nodiscard]] bool on_last_wave() const { return planner_.finished(); }

private:
    void fill_bins();
    [[nodiscard]] size_t reserved_bytes() const;

    const Kernels& kernels_;
    Workers& workers_;
    PerWorker<GeometryScratch>& scratch_;
    const Tuning& tuning_;

    PreparedPass pass_;
    ChunkPlanner planner_;
    VertexSharing shared_;
    StreamWriter streams_;
    std::vector<ChunkOutput> chunks_;
    BinMemory memory_;
    uint64_t bin_memory_ = 0;
    uint64_t wave_bytes_ = 0;
    WaveIndex wave_;
};

}  // namespace tessera::executor
