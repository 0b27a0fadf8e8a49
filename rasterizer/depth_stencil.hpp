// A fragment's depth, and the depth and stencil tests.
#pragma once

#include <bit>

#include "rasterizer/compare.hpp"
#include "rasterizer/tile_context.hpp"

namespace tessera::inline TESSERA_TARGET {

struct DepthPlane {
    Float z0, dz_dx, dz_dy, low, high;

    /// (dx, dy) is measured from the first vertex.
    [[nodiscard]] TESSERA_INLINE Float at(const Float& dx, const Float& dy) const {
        return clamp(fma(dx, dz_dx, fma(dy, dz_dy, z0)), low, high);
    }
    [[nodiscard]] TESSERA_INLINE Float at_sample(const Float& dx, const Float& dy, int samples, int sample) const {
        if (samples == 1) return at(dx, dy);
        const SampleOffset offset = sample_offset(samples, sample);
        return at(dx + float(offset.x) / subpixels, dy + float(offset.y) / subpixels);
    }
};

/// The value that the attachment would hold. Depths in a tile lie from +0 to 1, so their bits compare as integers.
TESSERA_INLINE Int depth_bits(const Float& z, bool unorm16) {
    return Int((unorm16 ? round(z * 65535.0F) * (1.0F / 65535) : z).raw_bits());
}

struct SampleCounts {
    uint64_t discarded = 0;
    uint64_t failed_stencil = 0;
    uint64_t failed_depth = 0;
    uint64_t passed = 0;

    void add_to(DrawCounters& counters) const {
        add_shared(counters.samples_covered, discarded + failed_stencil + failed_depth + passed);
        add_shared(counters.samples_discarded, discarded);
        add_shared(counters.samples_failed_stencil, failed_stencil);
        add_shared(counters.samples_failed_depth, failed_depth);
        add_shared(counters.samples_written, passed);
    }
};

/// Tests and updates the `covered` lanes of `stencil`, and returns those that passed.
LaneBits test_stencil(const StencilState& state, LaneBits covered, LaneBits back_facing, LaneBits depth_passed,
                      Int& stencil);

/// Tests and updates one sample of a packet's `covered` pixels in the tile, and returns those that passed.
TESSERA_INLINE LaneBits test_depth_stencil(const Tile& tile, const RasterState& state, const auto& packet, int sample,
                                           LaneBits covered, LaneBits back_facing, const Float& z,
                                           SampleCounts& counts) {
    const Int depth = depth_bits(z, state.depth.unorm16);
    const LaneBits depth_passed = state.depth.active()
                                      ? compare(state.depth.compare, depth, Int(packet.load(tile.depth(sample)))).bits()
                                      : all_lanes;
    LaneBits stencil_passed = covered;
    if (state.stencil.active) {
        Int stencil(packet.load(tile.stencil(sample)));
        stencil_passed = test_stencil(state.stencil, covered, back_facing, depth_passed, stencil);
        packet.store(tile.stencil(sample), covered, UInt(stencil));
    }
    const LaneBits passed = stencil_passed & depth_passed;
    if (state.depth.write) packet.store(tile.depth(sample), passed, UInt(depth));
    counts.failed_stencil += std::popcount(covered & ~stencil_passed);
    counts.failed_depth += std::popcount(stencil_passed & ~depth_passed);
    counts.passed += std::popcount(passed);
    return passed;
}

}  // namespace tessera::inline TESSERA_TARGET
