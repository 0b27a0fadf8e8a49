#include "rasterizer/shading.hpp"

#include "rasterizer/shading_run.hpp"
#include "rasterizer/solid_shading.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// A run is as long as its registers can stay in the first-level cache beside the tile and some texels.
constexpr size_t run_registers = 240;

/// The lowest bit of each quad that has a sample.
TESSERA_INLINE LaneBits live_quads(Coverage coverage) {
    LaneBits lanes = lanes_with_any_sample(coverage);
    lanes |= lanes >> 2;
    return (lanes | lanes >> 1) & 0x1111;
}

template <class Packet>
TESSERA_INLINE void find_live_lanes(const ShadingRun<Packet> run, LaneBits* live) {
    if (run.state.samples == 1) {
#pragma GCC unroll 4
        for (size_t p = 0; p < run.packets; ++p) live[p] = LaneBits(run.coverage[p] = run.packet(p).coverage());
        return;
    }
    const Coverage shaded = run.sample < 0 ? ~Coverage{0} : Coverage{all_lanes} << (lane_count * run.sample);
    for (size_t p = 0; p < run.packets; ++p) {
        live[p] = lanes_with_any_sample(run.coverage[p] = run.packet(p).coverage() & shaded);
    }
}

/// Takes packets of one draw through interpolation, the shader and the output merger.
class DrawShader {
public:
    DrawShader(const Tile& tile, const TileDraw& draw, Coverage* drawn)
        : tile_(tile), draw_(draw), state_(*draw.state), program_(*state_.program), drawn_(drawn) {
        const size_t registers = std::max(program_.input_registers + program_.output_registers, 1U);
        run_length_ = std::clamp<size_t>(run_registers / registers, 1, longest_run);
        inputs_ = tile.scratch.shader_registers.start_with_room_for(run_length_ * registers);
        outputs_ = inputs_ + run_length_ * program_.input_registers;
    }

    [[nodiscard]] size_t run_length() const { return run_length_; }

    template <class Packet>
    void shade(const typename Packet::Source* sources, size_t packets) {
        for (size_t done = 0; done < packets; done += run_length_) {
            const size_t count = std::min(run_length_, packets - done);
            for (int sample = state_.per_sample ? 0 : -1; sample < (state_.per_sample ? state_.samples : 0); ++sample) {
                Coverage coverage[longest_run];
                shade_run(ShadingRun<Packet>{tile_, state_, sources + done * Packet::sources, count, sample, inputs_,
                                             outputs_, coverage});
            }
        }
    }

    void report() const {
        if (!state_.late_tests) {
            // The early tests counted these as written, which they are only if depth or stencil was.
            if (draw_.counters == nullptr || state_.depth.write || state_.stencil.active) return;
            add_shared(draw_.counters->samples_discarded, counts_.discarded);
            add_shared(draw_.counters->samples_written, 0 - counts_.discarded);
            return;
        }
        if (draw_.counters != nullptr) counts_.add_to(*draw_.counters);
        if (draw_.samples_passed != nullptr) add_shared(*draw_.samples_passed, counts_.passed);
    }

private:
    template <class Packet>
    void shade_run(const ShadingRun<Packet>& run) {
        LaneBits live[longest_run];
        find_live_lanes(run, live);
        interpolate(run);
        if (!program_.built_ins.empty()) fill_built_ins(run);
        if (tile_.scratch.clock.running()) count_lanes(run, live);
        program_.function({draw_.bindings, inputs_, outputs_, live, run.packets, &draw_.state->constants});
        tile_.enter(Activity::Blending);
        if constexpr (!std::is_same_v<Packet, PixelPacket>) {
            const bool counted = draw_.counters != nullptr || draw_.samples_passed != nullptr;
            if (!state_.deferred) finish_coverage(run, live, counted ? &counts_ : nullptr);
            if (drawn_ != nullptr) note_drawn(run);
        }
        write_colors(run);
        tile_.enter(Activity::Shading);
    }

    template <class Packet>
    [[gnu::noinline]] void count_lanes(const ShadingRun<Packet>& run, const LaneBits* live) const {
        uint64_t useful = 0;
        for (size_t p = 0; p < run.packets; ++p) useful += std::popcount(live[p]);
        // Pixel packets are padded by repeating the last pixel.
        if constexpr (std::is_same_v<Packet, PixelPacket>) {
            const uint32_t* const end = run.sources + run.packets * lane_count;
            useful -= std::count(end - lane_count, end - 1, end[-1]);
        }
        tile_.scratch.clock.count_lanes(run.packets * lane_count, useful);
    }

    template <class Packet>
    void note_drawn(const ShadingRun<Packet>& run) const {
        constexpr Coverage own_lanes = Packet::sources == 1 ? ~Coverage{0} : first_quad;
        for (size_t i = 0; i < run.packets * Packet::sources; ++i) {
            const Coverage own = (run.coverage[i / Packet::sources] >> (i % Packet::sources * 4)) & own_lanes;
            drawn_[run.sources[i].block()] |= own << (run.sources[i].pixel % lane_count);
        }
    }

    const Tile& tile_;
    const TileDraw& draw_;
    const RasterState& state_;
    const FragmentProgram& program_;
    Coverage* drawn_;
    size_t run_length_;
    Register* inputs_;
    Register* outputs_;
    SampleCounts counts_;
};

// Each of these splits a block's cell into quads or pixels, without a branch, and returns their end.

TESSERA_INLINE Cell* split(const Cell block, Cell* out) {
    TESSERA_EACH_COMPONENT(q, 4) {
        const Coverage own = (block.coverage >> (4 * q)) & first_quad;
        *out = {own, block.primitive, uint16_t(block.pixel + 4 * q), block.draw};
        out += own != 0 ? 1 : 0;
    }
    return out;
}

TESSERA_INLINE uint32_t* split(const Cell& block, uint32_t* out) {
    const uint32_t first = uint32_t{block.primitive} << PixelPacket::primitive_shift | block.pixel;
    return compress(out, UInt::lane_index() + first, LaneBits(block.coverage));
}

/// Splits cells into `Packet`s, and shades those a run at a time.
template <class Packet>
void shade_packed(DrawShader& shader, std::span<const Cell> cells) {
    using Source = typename Packet::Source;
    Source sources[(longest_run + 2) * Packet::sources];
    Source* const full = sources + shader.run_length() * Packet::sources;
    Source* end = sources;
    for (const Cell& cell : cells) {
        end = split(cell, end);
        if (end < full) continue;
        shader.shade<Packet>(sources, shader.run_length());
        std::memcpy(sources, full, Packet::sources * sizeof(Source));
        end -= full - sources;
    }
    if (end == sources) return;
    Source padding = end[-1];
    if constexpr (std::is_same_v<Source, Cell>) padding.coverage = 0;
    std::fill_n(end, Packet::sources - 1, padding);
    shader.shade<Packet>(sources, (end - sources + Packet::sources - 1) / Packet::sources);
}

/// Blocks that are nearly full are cheapest as they are; the others are split into `Packet`s. Sorting them apart
/// first, without a branch, keeps the primitives' shapes from upsetting the branch predictor.
template <class Packet>
void shade_mixed(DrawShader& shader, std::span<Cell> cells, Cell* spare, auto is_nearly_full) {
    // Within a large primitive, all are full and stay where they are.
    Cell *blocks_end = cells.data(), *pieces_end = spare;
    const Cell* const end = cells.data() + cells.size();
    while (end - blocks_end >= 4 && LaneBits(blocks_end[0].coverage & blocks_end[1].coverage & blocks_end[2].coverage &
                                             blocks_end[3].coverage & all_lanes) == all_lanes) {
        blocks_end += 4;
    }
    for (const Cell& cell : std::span<const Cell>(blocks_end, end)) {
        const bool whole = is_nearly_full(cell.coverage);
        *pieces_end = cell;
        *blocks_end = cell;
        blocks_end += whole ? 1 : 0;
        pieces_end += whole ? 0 : 1;
    }
    shader.shade<BlockPacket>(cells.data(), blocks_end - cells.data());
    shade_packed<Packet>(shader, {spare, pieces_end});
}

/// For cells that share no sample, which may be shaded in any order.
void shade_disjoint(const Tile& tile, const TileDraw& draw, std::span<Cell> cells) {
    DrawShader shader(tile, draw, nullptr);
    if (draw.state->program->traits.uses_derivatives || draw.state->samples > 1) {
        shade_mixed<QuadPacket>(shader, cells, tile.scratch.spare_cells,
                                [](Coverage coverage) { return live_quads(coverage) == 0x1111; });
    } else {
        shade_mixed<PixelPacket>(shader, cells, tile.scratch.spare_cells,
                                 [](Coverage coverage) { return std::popcount(coverage) >= 12; });
    }
}

}  // namespace

void shade_in_order(const Tile& tile, const TileDraw& draw, std::span<const Cell> cells, Coverage* drawn) {
    DrawShader shader(tile, draw, drawn);
    // Order is kept by using one kind of packet for all. Packing quads has a cost, which a few empty ones do not repay.
    // Every third cell tells enough, and does not keep step with a window's rows.
    size_t quads = 0;
    for (size_t i = 0; i < cells.size(); i += 3) quads += std::popcount(live_quads(cells[i].coverage));
    if (quads >= cells.size()) {
        shader.shade<BlockPacket>(cells.data(), cells.size());
    } else {
        shade_packed<QuadPacket>(shader, cells);
    }
    shader.report();
}

void shade_visible(const Tile& tile, const TileDraw& draw, std::span<Cell> cells) {
    while (!cells.empty()) {
        cells = cells.subspan(shade_solid(tile, draw, cells));
        if (cells.empty()) return;
        const std::span<Cell> varied = cells.first(cells_before_solid(tile, draw, cells));
        draw.state->opaque ? shade_disjoint(tile, draw, varied) : shade_in_order(tile, draw, varied);
        cells = cells.subspan(varied.size());
    }
}

}  // namespace tessera::inline TESSERA_TARGET
