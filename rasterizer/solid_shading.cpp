// A primitive whose varyings are the same at all its vertices has one colour, so the shader runs on 16 such primitives
// at once, and never on their pixels. The bits are those that the pixels would have got.
#include "rasterizer/solid_shading.hpp"

#include <utility>

#include "rasterizer/blend.hpp"
#include "rasterizer/packets.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// A primitive with fewer cells does not repay a call of the shader, or an interruption of other primitives' packets.
constexpr size_t fewest_cells_alone = 8;

/// Calls paint(cell, lane) for each cell, where `lane` counts the primitives.
TESSERA_INLINE void for_each_solid(std::span<const Cell> cells, auto paint) {
    size_t lane = 0;
    uint32_t primitive = cells[0].primitive;
    for (const Cell& cell : cells) {
        lane += uint32_t(std::exchange(primitive, cell.primitive) != cell.primitive);
        paint(cell, lane);
    }
}

template <int Samples>
[[gnu::flatten]] void replace_solid(const Tile& tile, const ColorOutput& output, std::span<const Cell> cells,
                                    const Register* outputs) {
    TexelWords texels;
    select_blend(output)(output, outputs, texels);
    for (int w = 0; w < format_info(output.format).words(); ++w) {
        const Register words = spill(texels[w]);
        Plane* const planes = tile.planes + output.plane + ptrdiff_t{w} * Samples;
        for_each_solid(cells, [&](const Cell& cell, size_t lane) {
            const BlockPacket block(&cell);
            const UInt word = words.lane[lane];
            TESSERA_EACH_COMPONENT(s, Samples)
            block.update(planes[s], covered_in(cell, s), [&](const UInt&) { return word; });
        });
    }
}

/// Most blocks have the same texels in all their samples, and are blended once.
template <int Samples, class Blend>
[[gnu::flatten]] void blend_solid(const Tile& tile, const ColorOutput& output, std::span<const Cell> cells,
                                  const Register* outputs) {
    const Blend colors(whole_color(output.source, outputs));
    Plane* const planes = tile.planes + output.plane;
    for_each_solid(cells, [&](const Cell& cell, size_t lane) {
        const BlockPacket block(&cell);
        const UInt first = block.load(planes[0]);
        UInt differences = 0;
        TESSERA_EACH_COMPONENT(s, Samples - 1) differences |= first ^ block.load(planes[s + 1]);
        const bool alike = Samples == 1 || all(differences == 0);
        UInt blended = colors.of_lane(lane).over(first);
        TESSERA_EACH_COMPONENT(s, Samples) {
            if (s > 0 && !alike) blended = colors.of_lane(lane).over(block.load(planes[s]));
            block.update(planes[s], covered_in(cell, s), [&](const UInt&) { return blended; });
        }
    });
}

template <int Samples>
void write_solid(const Tile& tile, const ColorOutput& output, std::span<const Cell> cells, const Register* outputs) {
    const auto blend = [&]<class Blend>(std::type_identity<Blend>) {
        blend_solid<Samples, Blend>(tile, output, cells, outputs);
    };
    if (!with_code_blend(output, blend)) replace_solid<Samples>(tile, output, cells, outputs);
}

bool can_write_solid(const ColorOutput& output) {
    return output.writes_all_bits && (!output.blend || with_code_blend(output, [](auto /*type*/) {}));
}

/// Some cells, and the 16 primitives that they belong to. If there are fewer, the last is repeated.
struct SolidBatch {
    std::span<const Cell> cells;
    const TilePrimitive* primitives[lane_count];
    size_t count;

    TESSERA_INLINE SolidBatch(std::span<const Cell> all, const TilePrimitive* list, size_t most) {
        size_t taken = 0, lane = 0;
        for (uint32_t primitive = all[0].primitive; taken < all.size(); ++taken) {
            lane += size_t(std::exchange(primitive, all[taken].primitive) != all[taken].primitive);
            if (lane == most) break;
            primitives[lane] = list + primitive;
        }
        cells = all.first(taken);
        count = std::min(lane + 1, most);
        std::fill(primitives + count, primitives + lane_count, primitives[count - 1]);
    }

    /// Returns false if some varying changes across some primitive.
    TESSERA_INLINE bool load_varyings(const RasterState& state, Register* inputs) const {
        size_t record = 0;  // The first holds the position.
        for (const VaryingGroup& group : state.program->varyings) {
            ++record;
            const auto vertex = [&](int k) {
                return load_records([&](int lane) { return primitives[lane]->vertex[k] + record; });
            };
            const bool flat = group.interpolation == Interpolation::Flat;
            const std::array<UInt, 4> values = flat ? vertex(2) : vertex(0);
            if (!flat && state.shape != Shape::Point && !is_constant(values, vertex(1), vertex(2))) return false;
            TESSERA_EACH_COMPONENT(i, 4) {
                if (i < group.count) values[i].store(inputs + group.input[i]);
            }
        }
        return true;
    }

    /// Infinities do not count, since interpolation makes them NaN.
    TESSERA_INLINE static bool is_constant(const std::array<UInt, 4>& first, const std::array<UInt, 4>& second,
                                           const std::array<UInt, 4>& third) {
        UInt changes = 0;
        TESSERA_EACH_COMPONENT(i, 4) {
            const Float value = Float::from_bits(first[i]);
            changes |=
                (Float::from_bits(second[i]) - value).raw_bits() | (Float::from_bits(third[i]) - value).raw_bits();
        }
        return all(changes == 0);
    }
};

/// A look at one primitive, before any work is spent on the others.
bool may_be_solid(const RasterState& state, const TilePrimitive& primitive) {
    const std::vector<VaryingGroup>& groups = state.program->varyings;
    for (size_t g = 0; g < groups.size(); ++g) {
        const auto vertex = [&](int k) { return std::span(primitive.vertex[k][g + 1].word); };
        if (groups[g].interpolation != Interpolation::Flat && !std::ranges::equal(vertex(0), vertex(1))) return false;
    }
    return std::ranges::all_of(state.colors(), can_write_solid);
}

}  // namespace

[[gnu::flatten]] size_t shade_solid(const Tile& tile, const TileDraw& draw, std::span<const Cell> cells) {
    const RasterState& state = *draw.state;
    if (!state.depends_on_varyings_alone || !may_be_solid(state, tile.scratch.primitives[cells[0].primitive])) return 0;
    const FragmentProgram& program = *state.program;
    Register* const inputs =
        tile.scratch.shader_registers.start_with_room_for(program.input_registers + program.output_registers);
    Register* const outputs = inputs + program.input_registers;
    const auto write = state.samples == 1 ? write_solid<1> : write_solid<limits::samples>;

    size_t done = 0;
    while (done < cells.size()) {
        // With one primitive in all lanes, derivatives are zero, as they are at its pixels.
        const bool alone = program.traits.uses_derivatives;
        const SolidBatch batch(cells.subspan(done), tile.scratch.primitives, alone ? 1 : lane_count);
        if ((alone && batch.cells.size() < fewest_cells_alone) || !batch.load_varyings(state, inputs)) break;
        LaneBits live = all_lanes;
        program.function({draw.bindings, inputs, outputs, &live, 1, &draw.state->constants});
        tile.scratch.clock.count_lanes(lane_count, batch.count);
        tile.enter(Activity::Blending);
        for (const ColorOutput& output : state.colors()) write(tile, output, batch.cells, outputs);
        tile.enter(Activity::Shading);
        done += batch.cells.size();
    }
    return done;
}

size_t cells_before_solid(const Tile& tile, const TileDraw& draw, std::span<const Cell> cells) {
    if (!draw.state->depends_on_varyings_alone) return cells.size();
    uint32_t varied = cells[0].primitive;
    for (size_t i = 1; i + fewest_cells_alone < cells.size(); i += fewest_cells_alone) {
        const uint32_t primitive = cells[i].primitive;
        if (primitive == varied || primitive != cells[i + fewest_cells_alone].primitive) continue;
        if (may_be_solid(*draw.state, tile.scratch.primitives[primitive])) {
            while (cells[i - 1].primitive == primitive) --i;
            return i;
        }
        varied = primitive;
    }
    return cells.size();
}

}  // namespace tessera::inline TESSERA_TARGET
