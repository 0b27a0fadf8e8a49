// Draws one tile. Primitives are set up 16 at a time, and what passes the early tests joins a list of cells. Shading
// waits as long as it can; one walk back along the list then strikes out every sample that a later opaque cell covers.
#include "rasterizer/tile_renderer.hpp"

#include <tessera/simd/vector.hpp>
#include <utility>

#include "rasterizer/early_tests.hpp"
#include "rasterizer/shading.hpp"
#include "rasterizer/tile_io.hpp"
#include "rasterizer/traversal.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// A draw that cannot be deferred is shaded when it has this many cells: enough to fill packets, and few enough that
/// the depths it writes soon hide what follows.
constexpr ptrdiff_t immediate_cells = 96;

/// Fewer primitives hide too little of each other to repay ranking them.
constexpr size_t fewest_to_sort = 12;

/// Calls visit(draw, cells) for each stretch of cells of one draw.
void for_each_draw(const Tile& tile, Cell* cell, Cell* end, auto visit) {
    while (cell != end) {
        Cell* const first = cell;
        cell = end[-1].draw == first->draw
                   ? end
                   : std::find_if(first, end, [&](const Cell& next) { return next.draw != first->draw; });
        visit(tile.pass.draws[first->draw & ~Cell::opaque_bit], std::span(first, cell));
    }
}

/// Moves the cells that are still visible to the end of the range, and returns the first of them.
template <bool AllOpaque>
[[gnu::noinline]] Cell* remove_hidden(Cell* first, Cell* end) {
    if (first == end || (first->primitive == end[-1].primitive && end[-1].draw != Cell::no_draw)) return first;
    Coverage hidden[tile_blocks]{};
    Cell* out = end;
    while (end != first) {
        const Cell& cell = *--end;
        Coverage& in_front = hidden[size_t{cell.pixel} / lane_count];
        const Coverage visible = AllOpaque || cell.draw != Cell::no_draw ? cell.coverage & ~in_front : 0;
        in_front |= AllOpaque || (cell.draw & Cell::opaque_bit) != 0 ? cell.coverage : 0;
        out[-1] = cell;
        out[-1].coverage = visible;
        out -= visible != 0 ? 1 : 0;
    }
    return out;
}

/// A share lies in one piece, but far from the last one, and may have been written by another core.
TESSERA_INLINE void prefetch_after(std::span<const TileShare> shares, size_t current) {
    constexpr size_t most = 32, in_line = sizeof(Register) / sizeof(BinnedPrimitive);
    if (current + 2 < shares.size()) {
        const std::span<const BinnedPrimitive> primitives = shares[current + 2].primitives;
        for (size_t i = 0; i < std::min(primitives.size(), most); i += in_line) __builtin_prefetch(&primitives[i]);
    }
}

class TileRenderer {
public:
    explicit TileRenderer(const Tile& tile) : tile_(tile), waiting_end_(tile.scratch.cells), end_(tile.scratch.cells) {}

    void add(const TileShare& share) {
        for (size_t done = 0; done < share.primitives.size();) {
            const uint32_t draw = share.primitives[done].draw & index_bits;
            if (draw != draw_) change_draw(draw);
            if (holds_) {
                hold(share.primitives[done++], share.vertices);
                continue;
            }
            done += points_ ? take<true>(share, done) : take<false>(share, done);
            if (batch_.count == lane_count) rasterize_batch();
        }
    }

    void finish() {
        release_held();
        rasterize_batch();
        shade_everything();
    }

private:
    /// Adds primitives of the current draw to the batch, from `start` on, until it is full. Returns how many.
    template <bool Points>
    TESSERA_INLINE size_t take(const TileShare& share, size_t start) {
        const size_t first_lane = batch_.count,
                     most = std::min(lane_count - first_lane, share.primitives.size() - start);
        const BinnedPrimitive* const binned = share.primitives.data() + start;
        TilePrimitive* const primitives = tile_.scratch.primitives + batch_.first + first_lane;
        const VertexRecord* const vertices = share.vertices;
        const uint32_t draw = draw_;
        size_t taken = 0;
        for (; taken < most && (binned[taken].draw & index_bits) == draw; ++taken) {
            const BinnedPrimitive one = binned[taken];
            TESSERA_EACH_COMPONENT(k, 3) {
                const VertexRecord* const vertex = vertices + one.vertex[Points && k == 1 ? 0 : k];
                primitives[taken].vertex[k] = vertex;
                if (!Points || k == 0) __builtin_prefetch(vertex);
            }
            primitives[taken].draw = batch_.draw.value[first_lane + taken] = one.draw;
            if (Points) batch_.point_reach.value[first_lane + taken] = int32_t(one.vertex[1]);
        }
        for (size_t i = 0; state_->has_extras && i < taken; ++i) {
            batch_.given_bias.value[first_lane + i] = share.extras[start + i].depth_bias;
            primitives[i].id = share.extras[start + i].id;
        }
        batch_.count += taken;
        return taken;
    }

    void hold(const BinnedPrimitive& binned, const VertexRecord* vertices) {
        NearestFirst& held = tile_.scratch.held;
        held.hold(binned, vertices);
        if (held.size() == NearestFirst::capacity) release_held();
    }

    void release_held() {
        TileScratch& scratch = tile_.scratch;
        if (scratch.held.size() == 0) return;
        if (scratch.held.size() < fewest_to_sort) return add_held(scratch.held.take_in_order());
        rasterize_batch();
        shade_immediate();
        const UInt earlier = NearestFirst::earlier_rank(state_->depth);
        for (Plane& plane : std::span(scratch.ranks, state_->samples)) {
            for (Register& block : plane.blocks) earlier.store(&block);
        }
        scratch.ranked = true;
        add_held(scratch.held.take_nearest_first(state_->depth));
        rasterize_batch();
        shade_immediate();
        scratch.ranked = false;
    }

    void add_held(std::span<const HeldPrimitive> primitives) {
        holds_ = false;
        for (const HeldPrimitive& held : primitives) {
            tile_.scratch.primitives[batch_.first + batch_.count].id = held.rank;
            add({held.vertices, {&held.binned, 1}, nullptr});
        }
        holds_ = true;
    }

    void change_draw(uint32_t draw) {
        release_held();
        draw_ = draw;
        const RasterState* const next = tile_.pass.draws[draw].state;
        if (next != state_) change_state(*next);
        holds_ = next->nearest_first && tile_.pass.draws[draw].samples_passed == nullptr;
    }

    void change_state(const RasterState& next) {
        if (state_ != nullptr) {
            rasterize_batch();
            shade_immediate();
            if (next.deferred && next.shades) hide_under_immediate();
            // Shading out of turn is unseen only if it replaces whatever the waiting cells would have left.
            if (next.subpass != state_->subpass || (next.shades && !next.deferred && !next.opaque)) shade_everything();
        }
        state_ = &next;
        points_ = next.shape == Shape::Point;
        hierarchy_.begin(next.depth);
    }

    void rasterize_batch() {
        if (batch_.count == 0) return;
        const RasterState& state = *state_;
        set_up_bounds(tile_, state, batch_);
        Cell* const first = end_;
        if (batch_.present != 0) end_ = find_cells(state, first);
        if (tile_.pass.has_queries && !state.late_tests) count_passed(first);
        if (!state.shades) end_ = first;
        tile_.enter(Activity::Setup);
        if (end_ != first) {
            set_up_planes(tile_, state, batch_);
            batch_.first += batch_.count;
        }
        batch_.count = 0;

        if (state.deferred) waiting_end_ = end_;
        if (state.deferred && state.opaque) {
            all_opaque_ &= hiding_end_ == first;
            hiding_end_ = end_;
        }
        if (end_ - waiting_end_ >= immediate_cells) shade_immediate();
        if (batch_.first + lane_count > TileScratch::primitive_limit ||
            size_t(end_ - tile_.scratch.cells) > TileScratch::cell_limit) {
            shade_everything();
        }
        tile_.enter(Activity::Setup);
    }

    Cell* find_cells(const RasterState& state, Cell* out) {
        const bool hierarchical = state.early_tests == EarlyTests::OrderedDepth && tile_.pass.hierarchical_depth;
        if (hierarchical) hierarchy_.drop_primitives(tile_, state.depth, batch_);
        set_up_edges(state, batch_);
        if (batch_.present == 0) return out;
        tile_.enter(Activity::Visibility);
        uint32_t* end = find_candidates(batch_, state.samples, tile_.scratch);
        if (hierarchical) end = hierarchy_.drop_candidates(state.depth, batch_, tile_.scratch.candidates, end);
        const std::span<Cell> cells = make_cells(batch_, state, tile_.scratch, end, out);
        return test_cells({tile_, state, batch_, hierarchy_}, cells);
    }

    void count_passed(Cell* first) const {
        for_each_draw(tile_, first, end_, [](const TileDraw& draw, std::span<const Cell> cells) {
            if (draw.samples_passed == nullptr) return;
            uint64_t passed = 0;
            for (const Cell& cell : cells) passed += std::popcount(cell.coverage);
            add_shared(*draw.samples_passed, passed);
        });
    }

    /// Shades the cells that cannot wait, ahead of those that can.
    void shade_immediate() {
        if (end_ == waiting_end_) return;
        tile_.enter(Activity::Shading);
        const bool out_of_turn = waiting_end_ != tile_.scratch.cells;
        if (out_of_turn && !any_drawn_) std::fill_n(drawn_, tile_blocks, 0), any_drawn_ = true;
        for_each_draw(tile_, waiting_end_, end_, [&](const TileDraw& draw, std::span<const Cell> cells) {
            shade_in_order(tile_, draw, cells, out_of_turn ? drawn_ : nullptr);
        });
        end_ = waiting_end_;
        if (state_->depth.write) hierarchy_.note(0, HierarchicalDepth::all_rows);
    }

    /// Keeps the waiting cells from painting over what was shaded ahead of them.
    void hide_under_immediate() {
        if (!std::exchange(any_drawn_, false)) return;
        for (int block = 0; block < tile_blocks; ++block) {
            *end_ = {drawn_[block], 0, uint16_t(block * lane_count), Cell::no_draw};
            end_ += drawn_[block] != 0 ? 1 : 0;
        }
        hiding_end_ = waiting_end_ = end_;
        all_opaque_ = false;
    }

    void shade_everything() {
        shade_immediate();
        hide_under_immediate();
        tile_.enter(Activity::Visibility);
        Cell* const visible =
            (all_opaque_ ? remove_hidden<true> : remove_hidden<false>)(tile_.scratch.cells, hiding_end_);
        tile_.enter(Activity::Shading);
        for_each_draw(tile_, visible, end_,
                      [&](const TileDraw& draw, std::span<Cell> cells) { shade_visible(tile_, draw, cells); });
        end_ = waiting_end_ = hiding_end_ = tile_.scratch.cells;
        all_opaque_ = true;
        batch_.first = 0;
    }

    Batch batch_;
    HierarchicalDepth hierarchy_;
    const Tile& tile_;
    uint32_t draw_ = ~0U;
    const RasterState* state_ = nullptr;
    bool points_ = false;
    bool holds_ = false;  ///< The draw's primitives wait to be sorted.

    /// Deferred cells end at waiting_end_, and those that cannot wait follow up to end_.
    Cell* waiting_end_;
    Cell* end_;
    Cell* hiding_end_ = end_;  ///< No cell from here on hides another.
    bool all_opaque_ = true;   ///< The cells before that all belong to opaque draws.
    bool any_drawn_ = false;
    Coverage drawn_[tile_blocks];  ///< What has been shaded ahead of the waiting cells, if any_drawn_.
};

}  // namespace

void render_tile(const TileJob& job, TileScratch& scratch) {
    const Tile tile{*job.pass, scratch, job.planes, job.x * tile_size, job.y * tile_size, job.layer};
    tile.enter(Activity::Transfer);
    if (!job.resume && job.shares.empty()) return finish_empty_tile(tile);
    if (!job.resume) begin_tile(tile);
    tile.enter(Activity::Setup);
    TileRenderer renderer(tile);
    for (size_t i = 0; i < job.shares.size(); ++i) {
        prefetch_after(job.shares, i);
        renderer.add(job.shares[i]);
    }
    renderer.finish();
    tile.enter(Activity::Transfer);
    if (job.finish) end_tile(tile);
}

}  // namespace tessera::inline TESSERA_TARGET
