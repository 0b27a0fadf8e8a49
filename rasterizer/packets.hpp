// The three ways in which a packet's lanes can lie in a tile. Each has the same members, so that interpolation, the
// late tests and blending are written once:
//
//   coverage()          which samples of which lanes are to be drawn
//   x(), y()            each lane's pixel in the tile
//   record(address)     four floats from address(primitive), for each lane's primitive
//   load(), store()     each lane's word of a plane
//   in_order(visit)     calls visit(mask) for sets of lanes, in drawing order, within which no two share a sample
#pragma once

#include <tessera/simd/vector.hpp>

#include "rasterizer/tile_context.hpp"

namespace tessera::inline TESSERA_TARGET {

/// One block of one primitive.
struct BlockPacket {
    using Source = Cell;
    static constexpr int sources = 1;
    const Cell* cell;

    [[nodiscard]] TESSERA_INLINE Coverage coverage() const { return cell->coverage; }
    [[nodiscard]] TESSERA_INLINE Float x() const {
        return Float::load(float_coordinates.x[cell->block() % blocks_across]);
    }
    [[nodiscard]] TESSERA_INLINE Float y() const {
        return Float::load(float_coordinates.y[cell->block() / blocks_across]);
    }
    [[nodiscard]] TESSERA_INLINE Vec4 record(auto address) const {
        const auto* const bytes = reinterpret_cast<const std::byte*>(address(cell->primitive));
        const auto word = [&](int i) {
            float value = 0;
            std::memcpy(&value, bytes + i * sizeof value, sizeof value);
            return value;
        };
        return {word(0), word(1), word(2), word(3)};
    }
    [[nodiscard]] TESSERA_INLINE UInt load(Plane& plane) const { return UInt::load(plane.pixels() + cell->pixel); }
    TESSERA_INLINE void store(Plane& plane, LaneBits lanes, const UInt& words) const {
        uint32_t* const pixels = plane.pixels() + cell->pixel;
        (lanes == all_lanes ? words : select(Bool::from_bits(lanes), words, UInt::load(pixels))).store(pixels);
    }
    TESSERA_INLINE static void in_order(auto visit) { visit(~Coverage{0}); }
};

/// A record for each quad, of which each component is spread over the quad when it is asked for.
struct QuadRecord {
    Float words;

    TESSERA_INLINE friend QuadRecord operator-(const QuadRecord& a, const QuadRecord& b) { return {a.words - b.words}; }
    TESSERA_INLINE Float operator[](int i) const {
        switch (i) {
            case 0: return spread<0>(words);
            case 1: return spread<1>(words);
            case 2: return spread<2>(words);
            default: return spread<3>(words);
        }
    }
};

inline constexpr Coverage first_quad = 0xF * every_sample;

/// Four quads, from any primitives of a draw.
struct QuadPacket {
    using Source = Cell;
    static constexpr int sources = 4;
    const Cell* cells;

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
    [[nodiscard]] TESSERA_INLINE QuadRecord record(auto address) const {
        return {Float::from_bits(load_quads([&](int q) { return address(cells[q].primitive); }))};
    }
    [[nodiscard]] TESSERA_INLINE UInt load(Plane& plane) const {
        return load_quads([&](int q) { return plane.pixels() + cells[q].pixel; });
    }
    TESSERA_INLINE void store(Plane& plane, LaneBits lanes, const UInt& words) const {
        merge_quads([&](int q) { return plane.pixels() + cells[q].pixel; }, Bool::from_bits(lanes), words);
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
        const auto words = load_records([&](int lane) { return address(pixels[lane] >> primitive_shift); });
        TESSERA_RETURN_COMPONENTS(Vec4, Float::from_bits(words[i]));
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
};

}  // namespace tessera::inline TESSERA_TARGET
