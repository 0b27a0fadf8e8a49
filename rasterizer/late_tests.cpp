// What decides, after shading, which samples are drawn.
#include <utility>

#include "rasterizer/shading_run.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// The samples that the shader's discard, sample mask and alpha leave.
Coverage kept_by_shader(const RasterState& state, const Register* outputs, LaneBits live) {
    const FragmentProgram& program = *state.program;
    Coverage kept = 0;
    for (int s = 0; s < state.samples; ++s) {
        LaneBits lanes = live;
        if (program.sample_mask_output >= 0) {
            lanes &= ((UInt::load(outputs + program.sample_mask_output) & (1U << s)) != 0).bits();
        }
        if (state.alpha_to_coverage) {
            const float threshold = (float(s) + 0.5F) / float(state.samples);
            lanes &= (Float::load(outputs + program.colors[0].first_register + 3) > threshold).bits();
        }
        kept |= Coverage{lanes} << (lane_count * s);
    }
    return kept;
}

template <class Packet>
[[gnu::flatten]] Coverage test_packet(const ShadingRun<Packet>& run, Packet packet, const Register* outputs,
                                      Coverage coverage, SampleCounts* counts) {
    const RasterState& state = run.state;
    const Vec2 at = PacketPlanes(packet, run.tile.scratch).centre(packet);
    const DepthPlane plane = depth_plane(packet, run.tile.scratch);
    const Bool back_facing = state.stencil.active ? identity(packet, run.tile.scratch).back_facing : Bool(false);
    const int written_depth = state.program->depth_output;

    Coverage passed = 0;
    packet.in_order([&](Coverage lanes) {
        for (int s = 0; s < state.samples; ++s) {
            const LaneBits covered = lanes_of_sample(coverage & lanes, s);
            if (covered == 0) continue;
            const auto z = [&] {
                return written_depth >= 0
                           ? clamp(Float::load(outputs + written_depth), state.depth.low, state.depth.high)
                           : plane.at_sample(at.x, at.y, state.samples, s);
            };
            const LaneBits own =
                test_depth_stencil(run.tile, state, packet, s, Bool::from_bits(covered), back_facing, z, counts);
            passed |= Coverage{own} << (lane_count * s);
        }
    });
    return passed;
}

/// An ordered depth test and its write, in which a tie goes to the higher rank.
template <class Packet, bool Greater>
[[gnu::flatten]] void test_ranked(const ShadingRun<Packet> run) {
    TileScratch& scratch = run.tile.scratch;
    const int samples = run.state.samples;
    const bool unorm16 = run.state.depth.unorm16;
    Plane* const depths = &run.tile.depth(0);
    for (size_t p = 0; p < run.packets; ++p) {
        const Coverage kept = std::exchange(run.coverage[p], 0);
        if (kept == 0) continue;
        const Packet packet = run.packet(p);
        const Vec2 at = PacketPlanes(packet, scratch).centre(packet);
        const DepthPlane plane = depth_plane(packet, scratch);
        const Int rank(identity(packet, scratch).id);
        packet.in_order([&](Coverage lanes) {
            for (int s = 0; s < samples; ++s) {
                const Int depth = depth_bits(plane.at_sample(at.x, at.y, samples, s), unorm16),
                          before(packet.load(depths[s]));
                const Bool wins = (Greater ? depth > before : depth < before) |
                                  ((depth == before) & (rank > Int(packet.load(scratch.ranks[s]))));
                const Bool passed = wins & Bool::from_bits(lanes_of_sample(kept & lanes, s));
                packet.update(depths[s], passed, [&](const UInt& /*before*/) { return UInt(depth); });
                packet.update(scratch.ranks[s], passed, [&](const UInt& /*before*/) { return UInt(rank); });
                run.coverage[p] |= Coverage{passed.bits()} << (lane_count * s);
            }
        });
    }
}

}  // namespace

template <class Packet>
void finish_coverage(const ShadingRun<Packet>& run, const LaneBits* live, SampleCounts* counts) {
    const RasterState& state = run.state;
    const bool ranked = run.tile.scratch.ranked;
    for (size_t p = 0; p < run.packets; ++p) {
        const Register* const outputs = run.outputs + p * state.program->output_registers;
        Coverage& coverage = run.coverage[p];
        const Coverage kept = coverage & kept_by_shader(state, outputs, live[p]);
        if (counts != nullptr) counts->discarded += std::popcount(coverage ^ kept);
        coverage =
            state.late_tests && kept != 0 && !ranked ? test_packet(run, run.packet(p), outputs, kept, counts) : kept;
    }
    if (ranked) state.depth.passes_greater() ? test_ranked<Packet, true>(run) : test_ranked<Packet, false>(run);
}

template void finish_coverage(const ShadingRun<BlockPacket>&, const LaneBits*, SampleCounts*);
template void finish_coverage(const ShadingRun<QuadPacket>&, const LaneBits*, SampleCounts*);

}  // namespace tessera::inline TESSERA_TARGET
