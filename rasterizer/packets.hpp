// The three ways in which a packet's lanes can lie in a tile. Each has the same members, so that interpolation, the
// late tests and blending are written once:
//
//   coverage()          which samples of which lanes are to be drawn
//   x(), y()            each lane's pixel in the tile
//   record(address)     four floats from address(primitive), for each lane's primitive
//   interpolate(...)    calls store(i, value) for four varyings at address(primitive, vertex); value() gives the ith
//   load(), store()     each lane's word of a plane
//   update(..., change) stores change(load()) in some lanes; blocks and quads only
//   in_order(visit)     calls visit(mask) for sets of lanes, in drawing order, within which no two share a sample
#pragma once

#include <tessera/simd/vector.hpp>

#include "rasterizer/tile_context.hpp"

namespace tessera::inline TESSERA_TARGET {

/// Of a primitive's second and third vertex.
struct Weights {
    Float second, third;
};

/// Working from the differences makes a value that is the same at all vertices come out exactly.
TESSERA_INLINE Float weigh(const Float& first, const Float& to_second, const Float& to_third, const Weights& weights) {
    return fma(weights.third, to_third, fma(weights.second, to_second, first));
}

/// What block and quad packets share: all four lanes of a quad have one primitive, so a record is loaded once into
/// the quad, and each of its words is then spread over it.
template <class Packet>
struct WholeQuads {
    [[nodiscard]] TESSERA_INLINE Vec4 record(auto address) const {
        const Float words = own().load_per_quad(address);
        TESSERA_RETURN_COMPONENTS(Vec4, spread(words, i));
    }
    TESSERA_INLINE void interpolate(auto address, const Weights& weights, auto store) const {
        const auto vertex = [&](int k) {
            return own().load_per_quad([&](uint32_t primitive) { return address(primitive, k); });
        };
        const Float first = vertex(0), to_second = vertex(1) - first, to_third = vertex(2) - first;
        TESSERA_EACH_COMPONENT(i, 4) {
            store(i, [&] { return weigh(spread(first, i), spread(to_second, i), spread(to_third, i), weights); });
        }
    }

private:
    friend Packet;
    WholeQuads() = default;
    [[nodiscard]] TESSERA_INLINE const Packet& own() const { return static_cast<const Packet&>(*this); }
};

/// One block of one primitive.
class BlockPacket : public WholeQuads<BlockPacket> {
public:
    using Source = Cell;
    static constexpr int sources = 1;
    TESSERA_INLINE explicit BlockPacket(const Cell* cell)
        : coverage_(cell->coverage), primitive_(cell->primitive), pixel_(cell->pixel) {}

    [[nodiscard]] TESSERA_INLINE uint32_t primitive() const { return primitive_; }
    [[nodiscard]] TESSERA_INLINE Coverage coverage() const { return coverage_; }
    [[nodiscard]] TESSERA_INLINE Float x() const {
        return Float::from_bits(load_columns(float_coordinates, pixel_ / lane_count % blocks_across));
    }
    [[nodiscard]] TESSERA_INLINE Float y() const {
        return Float::load(float_coordinates.y[pixel_ / lane_count / blocks_across]);
    }
    [[nodiscard]] TESSERA_INLINE Float load_per_quad(auto address) const {
        return Float::from_bits(repeat_quad(address(primitive_)));
    }
    [[nodiscard]] TESSERA_INLINE UInt load(Plane& plane) const { return UInt::load(plane.pixels() + pixel_); }
    TESSERA_INLINE void store(Plane& plane, LaneBits lanes, const UInt& words) const {
        uint32_t* const pixels = plane.pixels() + pixel_;
        if (lanes == all_lanes) return words.store(pixels);
        select(Bool::from_bits(lanes), words, UInt::load(pixels)).store(pixels);
    }
    TESSERA_INLINE void update(Plane& plane, const Bool& lanes, auto change) const {
        const UInt before = load(plane);
        select(lanes, change(before), before).store(plane.pixels() + pixel_);
    }
    TESSERA_INLINE static void in_order(auto visit) { visit(~Coverage{0}); }

private:
    Coverage coverage_;
    uint32_t primitive_, pixel_;
};

inline constexpr Coverage first_quad = 0xF * every_sample;

/// Four quads, from any primitives of a draw.
struct QuadPacket : WholeQuads<QuadPacket> {
    using Source = Cell;
    static constexpr int sources = 4;
    const Cell* cells;
    TESSERA_INLINE explicit QuadPacket(const Cell* first) : cells(first) {}

    [[nodiscard]] TESSERA_INLINE Coverage coverage() const {
        return cells[0].coverage | cells[1].coverage << 4 | cells[2].coverage << 8 | cells[3].coverage << 12;
    }
    [[nodiscard]] TESSERA_INLINE Float x() const {
        return Float::from_bits(
            load_quads([&](int q) { return &float_coordinates.x[cells[q].block() % blocks_across][lane(q)]; }));
    }
    [[nodiscard]] TESSERA_INLINE Float y() const {
        return Float::from_bits(
            load_quads([&](int q) { return &float_coordinates.y[cells[q].block() / blocks_across][lane(q)]; }));
    }
    [[nodiscard]] TESSERA_INLINE Float load_per_quad(auto address) const {
        return Float::from_bits(load_quads([&](int q) { return address(cells[q].primitive); }));
    }
    [[nodiscard]] TESSERA_INLINE UInt load(Plane& plane) const {
        return load_quads([&](int q) { return plane.pixels() + cells[q].pixel; });
    }
    TESSERA_INLINE void store(Plane& plane, LaneBits lanes, const UInt& words) const {
        update(plane, Bool::from_bits(lanes), [&](const UInt& /*before*/) { return words; });
    }
    TESSERA_INLINE void update(Plane& plane, const Bool& lanes, auto change) const {
        merge_quads([&](int q) { return plane.pixels() + cells[q].pixel; }, lanes, change(load(plane)));
    }
    TESSERA_INLINE void in_order(auto visit) const {
        const bool overlapping =
            overlap(0, 1) | overlap(0, 2) | overlap(0, 3) | overlap(1, 2) | overlap(1, 3) | overlap(2, 3);
        const int step = overlapping ? 1 : 4;
        for (int q = 0; q < 4; q += step) visit(overlapping ? first_quad << (4 * q) : ~Coverage{0});
    }

private:
    [[nodiscard]] TESSERA_INLINE int lane(int q) const { return cells[q].pixel % lane_count; }
    [[nodiscard]] TESSERA_INLINE unsigned overlap(int p, int q) const {
        return unsigned(cells[p].pixel == cells[q].pixel) & unsigned((cells[p].coverage & cells[q].coverage) != 0);
    }
};

/// Sixteen single-sampled pixels, from any primitives of a draw whose shader needs no derivatives. Each is a word with
/// its primitive above its index in the plane. They do not overlap, except that the last may be repeated as padding.
struct PixelPacket {
    using Source = uint32_t;
    static constexpr int sources = lane_count;
    static constexpr int primitive_shift = 16;
    const uint32_t* pixels;
    TESSERA_INLINE explicit PixelPacket(const uint32_t* first) : pixels(first) {}

    [[nodiscard]] TESSERA_INLINE static Coverage coverage() { return all_lanes; }
    [[nodiscard]] TESSERA_INLINE Float x() const {
        const Int index = Int::load(pixels);
        return Float(((index >> 2) & (tile_size - block_size)) | lane_x(index));
    }
    [[nodiscard]] TESSERA_INLINE Float y() const {
        const Int index = Int::load(pixels);
        return Float(((index >> tile_shift) & (tile_size - block_size)) | lane_y(index));
    }
    [[nodiscard]] TESSERA_INLINE Vec4 record(auto address) const {
        const auto words = load_records([&](int lane) { return address(primitive(lane)); });
        TESSERA_RETURN_COMPONENTS(Vec4, Float::from_bits(words[i]));
    }
    /// Weighs each pixel's four varyings side by side, so that only the results need transposing.
    TESSERA_INLINE void interpolate(auto address, const Weights& weights, auto store) const {
        std::array<UInt, 4> values;
        TESSERA_EACH_COMPONENT(i, 4) {
            const auto vertex = [&](int k) {
                return Float::from_bits(load_quads([&](int q) { return address(primitive(4 * q + i), k); }));
            };
            const Float first = vertex(0);
            values[i] = weigh(first, vertex(1) - first, vertex(2) - first,
                              {spread(weights.second, i), spread(weights.third, i)})
                            .raw_bits();
        }
        transpose_quads(values);
        TESSERA_EACH_COMPONENT(i, 4) store(i, [&] { return Float::from_bits(values[i]); });
    }
    [[nodiscard]] TESSERA_INLINE UInt load(Plane& plane) const {
        return gather<4>(plane.pixels(), spill(UInt::load(pixels) & (tile_pixels - 1)).lane);
    }
    TESSERA_INLINE void store(Plane& plane, LaneBits /*lanes*/, const UInt& words) const {
        const Register values = spill(words);
#pragma GCC unroll 16
        for (int lane = 0; lane < lane_count; ++lane) plane.pixels()[uint16_t(pixels[lane])] = values.lane[lane];
    }
    TESSERA_INLINE static void in_order(auto visit) { visit(~Coverage{0}); }

private:
    [[nodiscard]] TESSERA_INLINE uint32_t primitive(int lane) const { return pixels[lane] >> primitive_shift; }
};

}  // namespace tessera::inline TESSERA_TARGET
