#include "rasterizer/early_tests.hpp"

#include "rasterizer/depth_stencil.hpp"
#include "rasterizer/packets.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// A primitive's depths in one block.
class BlockDepths {
public:
    TESSERA_INLINE BlockDepths(const Batch& batch, size_t lane, const BlockPacket& block)
        : plane_{batch.z0[lane], batch.dz_dx[lane], batch.dz_dy[lane], batch.z_low[lane], batch.z_high[lane]},
          dx_(block.x() - batch.x0[lane]),
          dy_(block.y() - batch.y0[lane]) {}

    [[nodiscard]] TESSERA_INLINE Float at(int samples, int sample) const {
        return plane_.at_sample(dx_, dy_, samples, sample);
    }

private:
    DepthPlane plane_;
    Float dx_, dy_;
};

/// The same for a primitive that lies at one depth, as points and sprites do.
class LevelDepths {
public:
    TESSERA_INLINE LevelDepths(const Batch& batch, size_t lane, const BlockPacket& /*block*/)
        : z_(batch.z_high[lane]) {}

    [[nodiscard]] TESSERA_INLINE Float at(int /*samples*/, int /*sample*/) const { return z_; }

    TESSERA_INLINE static bool suit(const Batch& batch) {
        return (~(Float::load(&batch.z_low) == Float::load(&batch.z_high)).bits() & batch.present) == 0;
    }

private:
    Float z_;
};

/// The lanes that test(sample) gives for each sample.
template <int Samples>
TESSERA_INLINE Coverage for_each_sample(auto test) {
    Coverage passed = 0;
    TESSERA_EACH_COMPONENT(s, Samples) passed |= Coverage{test(s)} << (lane_count * s);
    return passed;
}

/// test(cell) returns the samples that go on. Empty cells are dropped in a loop of their own, so that the next block's
/// loads do not wait to learn where this cell is stored.
TESSERA_INLINE Cell* keep_passing(std::span<Cell> cells, auto test) {
    size_t empty = 0;
    for (Cell& cell : cells) {
        cell.coverage = test(cell);
        empty += cell.coverage == 0 ? 1 : 0;
    }
    if (empty == 0 || empty == cells.size()) return cells.data() + (cells.size() - empty);
    Cell* out = cells.data();
    for (const Cell& cell : cells) {
        const bool kept = cell.coverage != 0;
        *out = cell;
        out += kept ? 1 : 0;
    }
    return out;
}

/// The rows of blocks that a batch may touch.
TESSERA_INLINE uint32_t rows_of(const Batch& batch) {
    const Bool present = Bool::from_bits(batch.present);
    const int32_t first = reduce_min(select(present, batch.first_block().y, blocks_across));
    const int32_t last = reduce_max(select(present, batch.last_block().y, 0));
    return (2U << last) - (1U << first);
}

/// Neighbouring primitives test the same block one after another, each waiting for the last one's depths. So the new
/// depths are a plain minimum or maximum, which does not wait for the comparison.
template <int Samples, bool Greater, class Depths>
[[gnu::flatten]] Cell* test_ordered_depth(const TestJob& job, std::span<Cell> cells) {
    const Batch& batch = job.batch;
    Plane* const planes = &job.tile.depth(0);
    const size_t first = batch.first;
    const Int tie = job.state.depth.passes_equal() || job.tile.scratch.ranked ? 1 : 0;
    const bool write = job.state.depth.write && !job.state.late_tests, unorm16 = job.state.depth.unorm16;
    Cell* const end = keep_passing(cells, [&](const Cell& cell) {
        const BlockPacket block(&cell);
        const Depths depths(batch, cell.primitive - first, block);
        return for_each_sample<Samples>([&](int s) {
            const Int before(block.load(planes[s]));
            const Int own =
                select(covered_in(cell, s), depth_bits(depths.at(Samples, s), unorm16), Greater ? -1 : INT32_MAX);
            if (write) block.store(planes[s], all_lanes, UInt(Greater ? max(before, own) : min(before, own)));
            return (Greater ? own + tie > before : own - tie < before).bits();
        });
    });
    job.hierarchy.note(uint32_t(std::to_address(cells.end()) - end), write ? rows_of(batch) : 0);
    return end;
}

template <int Samples, class Depths>
Cell* test_ordered_depth(const TestJob& job, std::span<Cell> cells) {
    return job.state.depth.passes_greater() ? test_ordered_depth<Samples, true, Depths>(job, cells)
                                            : test_ordered_depth<Samples, false, Depths>(job, cells);
}

template <int Samples, bool Compares, bool Updates>
[[gnu::flatten]] Cell* test_plain_stencil(const TestJob& job, std::span<Cell> cells) {
    Plane* const planes = &job.tile.stencil(0);
    const TilePrimitive* const primitives = job.tile.scratch.primitives;
    const StencilRule* const faces = job.state.stencil.faces.data();
    return keep_passing(cells, [&](const Cell& cell) {
        const BlockPacket block(&cell);
        const StencilRule rule = faces[primitives[cell.primitive].draw / back_facing_bit];
        const Coverage passed = for_each_sample<Samples>([&](int s) {
            const Int before(block.load(planes[s]));
            const Bool lanes = Compares ? covered_in(cell, s) & passes(rule, before) : covered_in(cell, s);
            if (Updates) {
                block.update(planes[s], lanes, [&](const UInt&) { return UInt(updated(rule.on_pass, before) & 0xFF); });
            }
            return lanes.bits();
        });
        return Compares ? passed : block.coverage();
    });
}

template <int Samples>
Cell* test_plain_stencil(const TestJob& job, std::span<Cell> cells) {
    const auto& [front, back] = job.state.stencil.faces;
    if (!front.on_pass.changes && !back.on_pass.changes) return test_plain_stencil<Samples, true, false>(job, cells);
    if (!front.compares() && !back.compares()) return test_plain_stencil<Samples, false, true>(job, cells);
    return test_plain_stencil<Samples, true, true>(job, cells);
}

template <int Samples, bool Counted>
[[gnu::flatten]] Cell* test_generally(const TestJob& job, std::span<Cell> cells) {
    const Tile tile = job.tile;
    job.hierarchy.note(0, job.state.depth.write ? HierarchicalDepth::all_rows : 0);
    return keep_passing(cells, [&](const Cell& cell) {
        const BlockPacket block(&cell);
        const uint32_t draw = tile.scratch.primitives[cell.primitive].draw;
        const BlockDepths depths(job.batch, cell.primitive - job.batch.first, block);
        SampleCounts counts;
        const Coverage passed = for_each_sample<Samples>([&](int s) {
            return test_depth_stencil(
                tile, job.state, block, s, covered_in(cell, s), size_t{draw / back_facing_bit},
                [&] { return depths.at(Samples, s); }, Counted ? &counts : nullptr);
        });
        if (DrawCounters* const counters = Counted ? tile.pass.draws[draw & index_bits].counters : nullptr) {
            counts.add_to(*counters);
        }
        return passed;
    });
}

template <int Samples>
Cell* test_samples(const TestJob& job, std::span<Cell> cells) {
    switch (job.state.early_tests) {
        case EarlyTests::None: break;
        case EarlyTests::OrderedDepth:
            if (Samples == 1 && LevelDepths::suit(job.batch)) return test_ordered_depth<1, LevelDepths>(job, cells);
            return test_ordered_depth<Samples, BlockDepths>(job, cells);
        case EarlyTests::Stencil: return test_plain_stencil<Samples>(job, cells);
        case EarlyTests::General: return test_generally<Samples, false>(job, cells);
        case EarlyTests::Counted: return test_generally<Samples, true>(job, cells);
    }
    return std::to_address(cells.end());
}

}  // namespace

Cell* test_cells(const TestJob& job, std::span<Cell> cells) {
    return job.state.samples == 1 ? test_samples<1>(job, cells) : test_samples<limits::samples>(job, cells);
}

}  // namespace tessera::inline TESSERA_TARGET
