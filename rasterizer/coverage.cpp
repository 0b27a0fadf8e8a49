#include "rasterizer/coverage.hpp"

#include "rasterizer/depth_stencil.hpp"
#include "rasterizer/packets.hpp"
#include "rasterizer/traversal.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// One candidate, decoded.
struct Block {
    uint32_t index, lane;
    bool inside;
    LaneBits left_out;

    TESSERA_INLINE explicit Block(uint32_t word)
        : index(word & candidate::block_mask),
          lane((word >> candidate::lane_shift) & candidate::lane_mask),
          inside((word & candidate::inside_bit) != 0),
          left_out(word >> candidate::left_out_shift) {}
    [[nodiscard]] TESSERA_INLINE uint32_t column() const { return index % blocks_across; }
    [[nodiscard]] TESSERA_INLINE uint32_t row() const { return index / blocks_across; }
};

/// For each sample, negative in the lanes that are not covered.
template <int Samples, int EdgeCount>
TESSERA_INLINE std::array<Int, Samples> find_uncovered(const Batch& batch, const ScissorLanes& scissor,
                                                       const Block& block) {
    std::array<Int, Samples> uncovered;
    const Int cut = scissor.column[block.column()] | scissor.row[block.row()];
    TESSERA_EACH_COMPONENT(s, Samples) uncovered[s] = cut;
    if (block.inside) {
        if (Samples == 1) uncovered[0] |= Int(UInt(block.left_out) << (31 - UInt::lane_index()));
        return uncovered;
    }
    const Int x(load_columns(int_coordinates, block.column())), y = Int::load(int_coordinates.y[block.row()]);
    TESSERA_EACH_COMPONENT(k, EdgeCount) {
        const Edges& edge = batch.edges[k];
        const Int steps = x * edge.a[block.lane] + y * edge.b[block.lane];
        TESSERA_EACH_COMPONENT(s, Samples) uncovered[s] |= steps + edge.c[s][block.lane];
    }
    return uncovered;
}

TESSERA_INLINE Float depth_in(const Batch& batch, const Block& block, int samples, int sample) {
    const uint32_t lane = block.lane;
    const DepthPlane plane{batch.z0[lane], batch.dz_dx[lane], batch.dz_dy[lane], batch.z_low[lane], batch.z_high[lane]};
    return plane.at_sample(Float::from_bits(load_columns(float_coordinates, block.column())) - batch.x0[lane],
                           Float::load(float_coordinates.y[block.row()]) - batch.y0[lane], samples, sample);
}

// Each of these three takes a sample's uncovered lanes and returns the lanes that go on.

struct NoTests {
    explicit NoTests(const CoverageJob& /*job*/) {}
    TESSERA_INLINE static LaneBits test(const Block& /*block*/, int /*samples*/, int /*sample*/, const Int& uncovered) {
        return (uncovered < 0).bits() ^ all_lanes;
    }
    static void finish() {}
};

/// Neighbouring primitives test the same block one after another, each waiting for the last one's depths. So the new
/// depths are a plain minimum or maximum, which does not wait for the comparison.
template <bool Greater>
class OrderedDepthTest {
public:
    explicit OrderedDepthTest(const CoverageJob& job)
        : batch_(job.batch),
          hierarchy_(job.hierarchy),
          depths_(&job.tile.depth(0)),
          tie_(job.state.depth.passes_equal() ? 1 : 0),
          write_(job.state.depth.write && !job.state.late_tests),
          unorm16_(job.state.depth.unorm16) {}

    TESSERA_INLINE LaneBits test(const Block& block, int samples, int sample, const Int& uncovered) {
        Register& stored = depths_[sample].blocks[block.index];
        const Int depth = depth_bits(depth_in(batch_, block, samples, sample), unorm16_), before = Int::load(&stored);
        // Uncovered lanes get a depth that is beyond all others.
        const Int own = Greater ? depth | (uncovered & INT32_MIN) : depth | Int(UInt(uncovered >> 31) >> 1);
        if (write_) (Greater ? max(before, own) : min(before, own)).store(&stored);
        hidden_ += uint32_t(!any(Greater ? depth > before : depth < before));
        return (Greater ? own + tie_ > before : own - tie_ < before).bits();
    }
    void finish() const {
        const Bool present = Bool::from_bits(batch_.present);
        const int32_t first = reduce_min(select(present, Int::load(&batch_.top), tile_size)) / block_size;
        const int32_t last = reduce_max(select(present, Int::load(&batch_.bottom), 0)) / block_size;
        hierarchy_.note(hidden_, write_ ? (2U << last) - (1U << first) : 0);
    }

private:
    const Batch& batch_;
    HierarchicalDepth& hierarchy_;
    Plane* depths_;
    int32_t tie_;
    bool write_, unorm16_;
    uint32_t hidden_ = 0;
};

template <bool Counted>
class GeneralTests {
public:
    explicit GeneralTests(const CoverageJob& job)
        : job_(job), tile_(job.tile), primitives_(job.tile.scratch.primitives + job.batch.first) {}

    TESSERA_INLINE LaneBits test(const Block& block, int samples, int sample, const Int& uncovered) const {
        const uint32_t draw = primitives_[block.lane].draw;
        const Cell cell{0, 0, uint16_t(block.index * lane_count), 0};
        SampleCounts counts;
        const LaneBits passed = test_depth_stencil(
            tile_, job_.state, BlockPacket(&cell), sample, uncovered > -1, size_t{draw / back_facing_bit},
            [&] { return depth_in(job_.batch, block, samples, sample); }, Counted ? &counts : nullptr);
        if (DrawCounters* const counters = Counted ? tile_.pass.draws[draw & index_bits].counters : nullptr)
            counts.add_to(*counters);
        return passed;
    }
    void finish() const { job_.hierarchy.note(0, job_.state.depth.write ? HierarchicalDepth::all_rows : 0); }

private:
    const CoverageJob& job_;
    const Tile tile_;
    const TilePrimitive* primitives_;
};

/// Statistics need no speed, so they get one copy of the tests for all loops.
struct CountedTests : GeneralTests<true> {
    using GeneralTests::GeneralTests;
    [[gnu::noinline]] LaneBits test(const Block& block, int samples, int sample, const Int& uncovered) const {
        return GeneralTests::test(block, samples, sample, uncovered);
    }
};

template <class Tests, int Samples, int EdgeCount>
[[gnu::flatten]] Cell* test_blocks(const CoverageJob& job, std::span<const uint32_t> candidates, Cell* out) {
    Tests tests(job);
    const Batch& batch = job.batch;
    const ScissorLanes& scissor = job.scissor;
    const uint32_t first = batch.first, sample_mask = job.state.sample_mask;
    const bool uncut = scissor.box.x0 % block_size == 0 && scissor.box.y0 % block_size == 0 &&
                       (scissor.box.width() | scissor.box.height()) % block_size == 0;
    Coverage every_enabled_sample = 0;
    for (int s = 0; s < Samples; ++s)
        every_enabled_sample |= Coverage{(sample_mask >> s) & 1} * all_lanes << (lane_count * s);
    for (const uint32_t word : candidates) {
        const Block block(word);
        Coverage coverage = 0;
        if (std::is_same_v<Tests, NoTests> && block.inside && uncut) {
            coverage = every_enabled_sample & ~Coverage{block.left_out};
        } else {
            const auto uncovered = find_uncovered<Samples, EdgeCount>(batch, scissor, block);
            TESSERA_EACH_COMPONENT(s, Samples) {
                if (Samples > 1 && ((sample_mask >> s) & 1) == 0) continue;
                coverage |= Coverage{tests.test(block, Samples, s, uncovered[s])} << (lane_count * s);
            }
        }
        *out = {coverage, uint16_t(first + block.lane), uint16_t(block.index * lane_count),
                batch.cell_draw[block.lane]};
        out += coverage != 0 ? 1 : 0;
    }
    tests.finish();
    return out;
}

/// With no tests, a rectangle's candidates are its cells already.
Cell* cells_of_rectangles(const Batch& batch, std::span<const uint32_t> candidates, Cell* out) {
    static_assert(offsetof(Cell, primitive) == 8 && offsetof(Cell, pixel) == 10 && offsetof(Cell, draw) == 12);
    const Register draws = spill(UInt::load(&batch.cell_draw));
    for (size_t done = 0; done < candidates.size(); done += lane_count) {
        const UInt words = UInt::load(candidates.data() + done),
                   lanes = (words >> candidate::lane_shift) & candidate::lane_mask;
        const UInt pixels = (words & candidate::block_mask) * lane_count;
        store_records([=](int i) { return out + done + i; }, ~words >> candidate::left_out_shift, 0,
                      (lanes + batch.first) | pixels << 16, lookup(draws, lanes));
    }
    return out + candidates.size();
}

template <class Tests>
Cell* test_with(const CoverageJob& job, std::span<const uint32_t> candidates, Cell* out) {
    static constexpr std::array loops{test_blocks<Tests, 1, 3>, test_blocks<Tests, 1, 4>, test_blocks<Tests, 4, 3>,
                                      test_blocks<Tests, 4, 4>};
    return loops[(job.state.samples == 1 ? 0 : 2) + edge_count(job.state.shape) - 3](job, candidates, out);
}

}  // namespace

void ScissorLanes::set(const Box& own) {
    if (own == box) return;
    box = own;
    for (int i = 0; i < blocks_across; ++i) {
        const Int x = Int::load(int_coordinates.x[i]), y = Int::load(int_coordinates.y[i]);
        column[i] = (x - box.x0) | (box.x1 - x);
        row[i] = (y - box.y0) | (box.y1 - y);
    }
}

Cell* test_candidates(const CoverageJob& job, std::span<const uint32_t> candidates, Cell* out) {
    if (job.state.samples == 1 && (job.state.sample_mask & 1) == 0) return out;
    switch (job.state.early_tests) {
        case EarlyTests::None:
            if ((job.batch.present & ~job.batch.rectangles) == 0)
                return cells_of_rectangles(job.batch, candidates, out);
            return test_with<NoTests>(job, candidates, out);
        case EarlyTests::OrderedDepth:
            if (job.state.depth.passes_greater()) return test_with<OrderedDepthTest<true>>(job, candidates, out);
            return test_with<OrderedDepthTest<false>>(job, candidates, out);
        case EarlyTests::General: return test_with<GeneralTests<false>>(job, candidates, out);
        case EarlyTests::Counted: break;
    }
    return test_with<CountedTests>(job, candidates, out);
}

}  // namespace tessera::inline TESSERA_TARGET
