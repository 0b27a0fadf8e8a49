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

TESSERA_INLINE Bool passes(const StencilRule& rule, const Int& stencil) {
    return (((stencil & rule.read_mask) - rule.first_passing) & 0xFF) < rule.passing_count;
}
/// Before clamping or wrapping.
TESSERA_INLINE Int updated(const StencilUpdate& how, const Int& stencil) {
    return ((stencil & how.kept) ^ how.flipped) + how.step;
}

/// Tests and updates the `covered` lanes of `stencil`, and returns those that passed.
TESSERA_INLINE Bool test_stencil(const StencilRule& rule, const Bool& covered, const Bool& depth_passed, Int& stencil) {
    const Int before = stencil;
    Bool passed = covered;
    if (rule.compares()) passed &= passes(rule, before);
    const auto update = [&](const StencilUpdate& how, auto where) {
        if (!how.changes) return;
        const Int after = clamp(updated(how, before), how.lowest, how.highest);
        stencil = stencil ^ select(where(), (after ^ before) & rule.write_mask, 0);
    };
    update(rule.on_fail, [&] { return covered ^ passed; });
    update(rule.on_depth_fail, [&] { return passed & !depth_passed; });
    update(rule.on_pass, [&] { return passed & depth_passed; });
    return passed;
}

/// The same for lanes that do not all face one way.
TESSERA_INLINE Bool test_stencil(const StencilState& state, const Bool& back_facing, const Bool& covered,
                                 const Bool& depth_passed, Int& stencil) {
    const Bool front = test_stencil(state.faces[0], covered & !back_facing, depth_passed, stencil);
    return front | test_stencil(state.faces[1], covered & back_facing, depth_passed, stencil);
}
TESSERA_INLINE Bool test_stencil(const StencilState& state, size_t face, const Bool& covered, const Bool& depth_passed,
                                 Int& stencil) {
    return test_stencil(state.faces[face], covered, depth_passed, stencil);
}

/// Tests and updates one sample of a packet's `covered` pixels in the tile, and returns those that passed. `facing` is
/// the lanes that face back, or all lanes' face. z() gives the depths. It counts if there are `counts`.
TESSERA_INLINE LaneBits test_depth_stencil(const Tile& tile, const RasterState& state, const auto& packet, int sample,
                                           const Bool& covered, const auto& facing, auto z, SampleCounts* counts) {
    Int depth = 0;
    Bool depth_passed = true, stencil_passed = covered;
    if (state.depth.active()) {
        depth = depth_bits(z(), state.depth.unorm16);
        depth_passed = compare(state.depth.compare, depth, Int(packet.load(tile.depth(sample))));
    }
    if (state.stencil.active) {
        packet.update(tile.stencil(sample), covered, [&](const UInt& before) {
            Int stencil(before);
            stencil_passed = test_stencil(state.stencil, facing, covered, depth_passed, stencil);
            return UInt(stencil);
        });
    }
    const Bool passed = stencil_passed & depth_passed;
    if (state.depth.write) {
        packet.update(tile.depth(sample), passed, [&](const UInt& /*before*/) { return UInt(depth); });
    }
    if (counts != nullptr) {
        counts->failed_stencil += std::popcount((covered ^ stencil_passed).bits());
        counts->failed_depth += std::popcount((stencil_passed ^ passed).bits());
        counts->passed += std::popcount(passed.bits());
    }
    return passed.bits();
}

}  // namespace tessera::inline TESSERA_TARGET
