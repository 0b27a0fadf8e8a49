// From the vertex shader's outputs to outcodes and to the records that the tiles read.
#include <functional>
#include <tessera/simd/movement.hpp>
#include <tessera/simd/vector.hpp>

#include "pipeline/executor/geometry/screen_stages.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

TESSERA_INLINE UInt flag(const Bool& where, uint32_t bit) { return select(where, UInt(bit), 0); }

TESSERA_INLINE UInt outside(const Float& value, const Float& w, executor::Interval interval, int shift) {
    return flag(value < w * interval.low, 1U << shift) | flag(value > w * interval.high, 2U << shift);
}

[[gnu::noinline]] UInt distance_outcodes(std::span<const uint16_t> distances, const Register* outputs, int shift) {
    UInt codes = 0;
    for (const uint16_t output : distances) {
        const Float distance = Float::load(outputs + output);
        codes |= flag(distance < 0.0F, 1U << shift++) | flag(is_nan(distance), outcode::not_finite);
    }
    return codes;
}

TESSERA_INLINE UInt outcodes_of(const PreparedState& state, const Vec4& p, const Register* outputs) {
    UInt codes = outside(p.x, p.w, state.view[0], outcode::view_shift) |
                 outside(p.y, p.w, state.view[1], outcode::view_shift + 2);
    codes |= outside(p.x, p.w, state.clip[0], outcode::clip_shift) |
             outside(p.y, p.w, state.clip[1], outcode::clip_shift + 2);
    if (!state.primitive.depth_clamp) codes |= outside(p.z, p.w, state.clip[2], outcode::clip_shift + 4);
    // Zero times anything finite is zero.
    const Float zero_or_nan = fma(p.x, 0.0F, fma(p.y, 0.0F, fma(p.z, 0.0F, p.w * 0.0F)));
    codes |= flag(p.w < outcode::smallest_w, outcode::behind_eye) | flag(is_nan(zero_or_nan), outcode::not_finite);
    const Program& program = *state.program;
    if (!program.clip_distances.empty()) {
        codes |= distance_outcodes(program.clip_distances, outputs, outcode::clip_distance_shift);
    }
    if (!program.cull_distances.empty()) {
        codes |= distance_outcodes(program.cull_distances, outputs, outcode::cull_distance_shift);
    }
    return codes;
}

/// A quick test that the outcodes are all zero, as they are in most packets. It can say no when they are.
class InsideTest {
public:
    TESSERA_INLINE explicit InsideTest(const PreparedState& state) : near_(state.clip[2].low) {
        possible_ = state.program->clip_distances.empty() && state.program->cull_distances.empty();
        for (int axis = 0; axis < 2; ++axis) {
            possible_ &= state.clip[axis].low <= -1 && state.clip[axis].high >= 1 && state.view[axis].high >= 1;
        }
    }

    TESSERA_INLINE bool operator()(const Vec4& p) const {
        return possible_ && all((abs(p.x) <= p.w) & (abs(p.y) <= p.w) & (p.z <= p.w) & (p.z >= p.w * near_) &
                                (p.w >= outcode::smallest_w) & (p.w < __builtin_inff()));
    }

private:
    float near_;
    bool possible_;
};

TESSERA_INLINE uint32_t fold(UInt lanes, auto combine) {
    lanes = combine(lanes, shuffle_quads<1, 0, 3, 2>(lanes));
    const Register quads = spill(combine(lanes, shuffle_quads<2, 3, 0, 1>(lanes)));
    return combine(combine(quads.lane[0], quads.lane[4]), combine(quads.lane[8], quads.lane[12]));
}

/// The clamp takes in the last bits of the clipper's rounding, and gives vertices that are not drawn some value.
TESSERA_INLINE UInt snap(const Float& subpixels) {
    return UInt(round_in_range(
        clamp(subpixels, raster::guard_band_low * raster::subpixels, raster::guard_band_high * raster::subpixels)));
}

}  // namespace

[[gnu::flatten]] OutcodeSummary project_vertices(const PreparedState& state, const Mesh& mesh, GeometryScratch& scratch,
                                                 uint32_t first) {
    const Program& program = *state.program;
    const uint32_t end = packets_for(mesh.vertex_count) * lane_count;
    uint32_t* const outcodes = scratch.outcodes.resize(end);
    raster::VertexRecord* const positions = scratch.positions.resize(end);
    const size_t registers = mesh.registers, position_register = program.position;
    const Register* outputs = mesh.vertices.data() + first / lane_count * registers;
    const InsideTest inside(state);
    const std::array scale = state.scale, offset = state.offset;
    UInt any = 0, all = ~0U;
    for (size_t vertex = first; vertex < end; vertex += lane_count, outputs += registers) {
        const auto component = [&](int c) { return Float::load(outputs + position_register + c); };
        const Vec4 position(component(0), component(1), component(2), component(3));
        const UInt codes = inside(position) ? 0 : outcodes_of(state, position, outputs);
        codes.store(outcodes + vertex);
        any |= codes, all &= codes;

        const Float inverse_w = 1.0F / position.w;
        const auto to_screen = [&](int c) { return fma(position[c] * inverse_w, scale[c], offset[c]); };
        store_records([=](int lane) { return positions + vertex + lane; }, snap(to_screen(0)), snap(to_screen(1)),
                      to_screen(2).raw_bits(), inverse_w.raw_bits());
    }
    return {fold(any, std::bit_or()), fold(all, std::bit_and())};
}

void size_points(const PreparedState& state, const Mesh& mesh, GeometryScratch& scratch) {
    const int output = state.program->point_size;
    const size_t packets = packets_for(mesh.vertex_count);
    uint32_t* const halves = scratch.half_sizes.resize(packets * lane_count);
    for (size_t p = 0; p < packets; ++p) {
        const Float size = output < 0 ? 1.0F : Float::load(&mesh.vertices[p * mesh.registers + output]);
        const Int whole = truncate_in_range(clamp(size, 1.0F, limits::point_size) * float(raster::subpixels));
        ((whole + 1) >> 1).store(halves + p * lane_count);
    }
#pragma GCC unroll 4
    for (raster::Primitive& point : scratch.primitives.span()) point.vertex[1] = halves[point.vertex[0]];
}

[[gnu::flatten]] void export_vertices(const Program& program, const Mesh& mesh, const GeometryScratch& scratch,
                                      ScratchArray<raster::VertexRecord>& records) {
    const std::span<const std::array<int16_t, 4>> groups = program.varying_sources;
    const size_t stride = program.fragment.records_per_vertex(), registers = mesh.registers, count = mesh.vertex_count;
    raster::VertexRecord* own = records.room_for((count + lane_count) * stride);
    records.set_size(records.size() + count * stride);
    const raster::VertexRecord* positions = scratch.positions.data();
    const Register* outputs = mesh.vertices.data();
    for (size_t done = 0; done < count; done += lane_count, outputs += registers, own += stride * lane_count) {
#pragma GCC unroll 16
        for (size_t lane = 0; lane < lane_count; ++lane) own[stride * lane] = *positions++;
        for (size_t g = 0; g < groups.size(); ++g) {
            const bool flat = program.fragment.varyings[g].interpolation == Interpolation::Flat;
            // Interpolating -0 gives either zero, by the signs of the weights; +0 stays as it is.
            const auto component = [&](int c) {
                if (groups[g][c] < 0) return UInt(0);
                return flat ? UInt::load(outputs + groups[g][c])
                            : (Float::load(outputs + groups[g][c]) + 0.0F).raw_bits();
            };
            store_records([=](int lane) { return own + stride * lane + 1 + g; }, component(0), component(1),
                          component(2), component(3));
        }
    }
}

}  // namespace tessera::inline TESSERA_TARGET
