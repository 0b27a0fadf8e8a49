// Copies texels between the rows of a surface and the blocks of a tile's planes.
#pragma once

#include "rasterizer/texel_rows.hpp"
#include "rasterizer/tile_context.hpp"

namespace tessera::inline TESSERA_TARGET {

/// Memory is walked in strips of 16 by 2 pixels, which are the upper or lower halves of four blocks.
struct Strip {
    int32_t x, y;  ///< In the tile.

    [[nodiscard]] TESSERA_INLINE uint32_t* first_word(Plane& plane) const {
        return plane.blocks[uint32_t(y) / block_size * blocks_across + uint32_t(x) / block_size].lane + (y & 2) * 4;
    }
    [[nodiscard]] TESSERA_INLINE std::array<UInt, 2> load_rows(Plane& plane) const {
        const uint32_t* const at = first_word(plane);
        return unzip_pairs(load_halves(at, at + 16), load_halves(at + 32, at + 48));
    }
    TESSERA_INLINE void store_rows(Plane& plane, const UInt& upper, const UInt& lower) const {
        uint32_t* const at = first_word(plane);
        const auto quads = zip_pairs(upper, lower);
        store_halves(at, at + 16, quads[0]);
        store_halves(at + 32, at + 48, quads[1]);
    }
};

/// Turns 16 texels in memory into the words that a tile holds of them, and back.
template <int Bytes>
struct ColorRow {
    static constexpr int words = (Bytes + 3) / 4;
    TESSERA_INLINE static TexelWords read(const std::byte* texels) { return load_row<Bytes>(texels); }
    TESSERA_INLINE static void write(std::byte* texels, const TexelWords& held, bool streams) {
        store_row<Bytes>(texels, held, streams);
    }
};

/// The same for depth, for stencil, or for depth and then stencil.
template <Format Known, Aspect Held>
struct DepthRow {
    static constexpr FormatInfo format = format_info(Known);
    static constexpr int words = Held == Aspect::All ? 2 : 1;

    TESSERA_INLINE static TexelWords read(const std::byte* texels) {
        const TexelWords stored = load_row<format.bytes>(texels);
        const UInt depth = clamp(unpack_channel(format, stored, 0), 0.0F, 1.0F).raw_bits(), stencil = stored[1] & 0xFF;
        return {Held == Aspect::Stencil ? stencil : depth, stencil, 0, 0};
    }
    TESSERA_INLINE static void write(std::byte* texels, const TexelWords& held, bool streams) {
        // Depth and stencil share a texel, and each alone keeps the other's bits.
        constexpr bool keeps_other = format.stencil && Held != Aspect::All;
        TexelWords stored = keeps_other ? load_row<format.bytes>(texels) : held;
        if (keeps_other) stored[Held == Aspect::Stencil ? 1 : 0] = held[0];
        if (format.encoding == Encoding::Unorm) stored[0] = pack_channel(format, Float::from_bits(held[0]), 0);
        store_row<format.bytes>(texels, stored, streams && !keeps_other);
    }
};

/// Calls visit(row) with the one of those that fits.
TESSERA_INLINE void with_row_of(const FormatInfo& format, Aspect aspect, auto visit) {
    using enum Format;
    if (!format.depth) return with_texel_size(format, [&](auto size) { visit(ColorRow<size>()); });
    if (format.format == Depth16Unorm) return visit(DepthRow<Depth16Unorm, Aspect::Depth>());
    if (format.format == Depth32Float) return visit(DepthRow<Depth32Float, Aspect::Depth>());
    if (aspect == Aspect::Depth) return visit(DepthRow<Depth32FloatStencil8, Aspect::Depth>());
    if (aspect == Aspect::Stencil) return visit(DepthRow<Depth32FloatStencil8, Aspect::Stencil>());
    visit(DepthRow<Depth32FloatStencil8, Aspect::All>());
}

/// One sample of an attachment's surface, within the part of the tile that the pass may touch.
class SurfaceWindow {
public:
    SurfaceWindow(const Tile& tile, const TileAttachment& attachment, const Surface& surface, int sample)
        : format_(format_info(surface.format)),
          aspect_(attachment.aspect),
          box_(tile.own_part(tile.pass.area)),
          corner_(surface.at(tile.x, tile.y, sample) + tile.layer * surface.layer_pitch),
          row_pitch_(surface.row_pitch),
          streams_(tile.pass.streams && !attachment.load && (bytes_ == 4 || bytes_ == 8) &&
                   (reinterpret_cast<uintptr_t>(corner_) | row_pitch_) % sizeof(Register) == 0) {}

    /// The planes of this sample's words are `stride` apart.
    [[gnu::flatten, gnu::noinline]] void load(Plane* planes, int stride) const {
        with_row_of(format_, aspect_, [&]<class Row>(Row) {
            for_each_strip<false>([=](Strip strip, const std::byte* texels, size_t pitch, bool /*streams*/) {
                const TexelWords upper = Row::read(texels), lower = Row::read(texels + pitch);
                TESSERA_EACH_COMPONENT(w, Row::words)
                strip.store_rows(planes[ptrdiff_t{w} * stride], upper[w], lower[w]);
            });
        });
    }

    [[gnu::flatten, gnu::noinline]] void store(Plane* planes, int stride) const {
        write([=](Strip strip, int word) { return strip.load_rows(planes[ptrdiff_t{word} * stride]); });
    }

    [[gnu::flatten, gnu::noinline]] void fill(const TexelWords& texel) const {
        write([=](Strip /*strip*/, int word) { return std::array{texel[word], texel[word]}; });
    }

    /// Asks for the lines that store() will write, so that they arrive while the tile is drawn.
    TESSERA_INLINE void prefetch() const {
        constexpr int32_t line = 64;
        if (streams_) return;
        for (int32_t y = box_.y0; y <= box_.y1; ++y) {
            for (const std::byte* bytes = at(box_.x0, y); bytes < at(box_.x1 + 1, y); bytes += line) {
                __builtin_prefetch(bytes, 1, 2);
            }
        }
    }

private:
    /// Stands in for a strip that the box cuts, with zeros for the texels outside.
    using StripCopy = std::byte[2][sizeof(TexelWords)];

    [[nodiscard]] TESSERA_INLINE std::byte* at(int32_t x, int32_t y) const {
        return corner_ + y * row_pitch_ + size_t(x) * bytes_;
    }

    /// Calls visit(strip, its first texel, the pitch of its rows, whether to stream) for each strip that meets the box.
    template <bool Writes>
    TESSERA_INLINE void for_each_strip(auto visit) const {
        const Box whole{(box_.x0 + lane_count - 1) & -lane_count, (box_.y0 + 1) & ~1, ((box_.x1 + 1) & -lane_count) - 1,
                        ((box_.y1 + 1) & ~1) - 1};
        const size_t step = lane_count * bytes_, pitch = row_pitch_;
        const bool streams = streams_;
        for (int32_t y = whole.y0; y < whole.y1; y += 2) {
            std::byte* texels = at(whole.x0, y);
            for (int32_t x = whole.x0; x < whole.x1; x += lane_count, texels += step) {
                visit(Strip{x, y}, texels, pitch, streams);
            }
        }
        if (whole == box_) return;
        for (int32_t y = box_.y0 & ~1; y <= box_.y1; y += 2) {
            for (int32_t x = box_.x0 & -lane_count; x <= box_.x1; x += lane_count) {
                if (whole.contains(x, y)) continue;
                StripCopy copy;
                copy_from_surface({x, y}, copy);
                visit(Strip{x, y}, copy[0], sizeof copy[0], false);
                if (Writes) copy_to_surface({x, y}, copy);
            }
        }
    }

    /// rows(strip, word) gives one word of a strip's upper and lower texels.
    TESSERA_INLINE void write(auto rows) const {
        with_row_of(format_, aspect_, [&]<class Row>(Row) {
            for_each_strip<true>([=](Strip strip, std::byte* texels, size_t pitch, bool streams) {
                TexelWords upper{0, 0, 0, 0}, lower{0, 0, 0, 0};
                TESSERA_EACH_COMPONENT(w, Row::words) {
                    const auto both = rows(strip, w);
                    upper[w] = both[0], lower[w] = both[1];
                }
                Row::write(texels, upper, streams);
                Row::write(texels + pitch, lower, streams);
            });
        });
        if (streams_) finish_streaming();
    }

    /// Calls move(in the copy, in the surface, bytes) for each row of the strip's part of the box.
    TESSERA_INLINE void for_each_cut_row(Strip strip, StripCopy& copy, auto move) const {
        const Box part = intersection(box_, {strip.x, strip.y, strip.x + lane_count - 1, strip.y + 1});
        for (int32_t y = part.y0; y <= part.y1; ++y) {
            move(copy[y - strip.y] + (part.x0 - strip.x) * bytes_, at(part.x0, y), part.width() * bytes_);
        }
    }
    [[gnu::noinline]] void copy_from_surface(Strip strip, StripCopy& copy) const {
        for (std::byte* row : copy) std::memset(row, 0, lane_count * bytes_);
        for_each_cut_row(strip, copy, [](std::byte* own, std::byte* texels, size_t n) { std::memcpy(own, texels, n); });
    }
    [[gnu::noinline]] void copy_to_surface(Strip strip, StripCopy& copy) const {
        for_each_cut_row(strip, copy, [](std::byte* own, std::byte* texels, size_t n) { std::memcpy(texels, own, n); });
    }

    const FormatInfo& format_;
    size_t bytes_ = format_.bytes;
    Aspect aspect_;
    Box box_;
    std::byte* corner_;
    size_t row_pitch_;
    bool streams_;
};

}  // namespace tessera::inline TESSERA_TARGET
