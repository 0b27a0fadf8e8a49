// Copies texels between the rows of a surface and the blocks of a tile's planes.
#pragma once

#include "rasterizer/texel.hpp"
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

/// One sample of one aspect of a surface, within the part of the tile that the pass may touch.
class SurfaceWindow {
public:
    SurfaceWindow(const Tile& tile, const TileAttachment& attachment, const Surface& surface, int sample)
        : format_(format_info(surface.format)),
          aspect_(attachment.aspect),
          box_(tile.own_part(tile.pass.area)),
          corner_(surface.at(tile.x, tile.y, sample) + tile.layer * surface.layer_pitch),
          row_pitch_(surface.row_pitch),
          streams_(tile.pass.streams && !attachment.load &&
                   (reinterpret_cast<uintptr_t>(corner_) | row_pitch_) % sizeof(Register) == 0) {}

    /// The planes of this sample's words are `stride` apart.
    [[gnu::flatten]] void load(Plane* planes, int stride) const {
        const auto any_strip = [&](Strip strip) {
            const TexelWords upper = read_row(strip.x, strip.y), lower = read_row(strip.x, strip.y + 1);
            for (int w = 0; w < words(); ++w) strip.store_rows(planes[ptrdiff_t{w} * stride], upper[w], lower[w]);
        };
        const Box whole = aspect_ == Aspect::All ? plain_part() : Box{};
        for_each_strip(whole, [=, pitch = row_pitch_, wide = bytes_ == 8](Strip strip, const std::byte* upper) {
            if (!wide) return strip.store_rows(*planes, UInt::load(upper), UInt::load(upper + pitch));
            const auto row = [](const std::byte* texels) {
                return unzip(UInt::load(texels), UInt::load(texels + sizeof(UInt)));
            };
            const auto first = row(upper), second = row(upper + pitch);
            strip.store_rows(planes[0], first[0], second[0]);
            strip.store_rows(planes[stride], first[1], second[1]);
        });
        for_each_other_strip(whole, any_strip);
    }

    [[gnu::flatten]] void store(Plane* planes, int stride) const {
        write([=](Strip strip, int word) { return strip.load_rows(planes[ptrdiff_t{word} * stride]); });
    }

    [[gnu::flatten]] void fill(const TexelWords& texel) const {
        write([=](Strip /*strip*/, int word) { return std::array{texel[word], texel[word]}; });
    }

    /// Asks for the lines that store() will write, so that they arrive while the tile is drawn.
    TESSERA_INLINE void prefetch() const {
        constexpr int32_t line = 64;
        if (streams_) return;
        for (int32_t y = box_.y0; y <= box_.y1; ++y) {
            for (const std::byte* bytes = at(box_.x0, y); bytes < at(box_.x1 + 1, y); bytes += line)
                __builtin_prefetch(bytes, 1, 2);
        }
    }

private:
    /// The whole strips of the box, if their texels are one or two words that are stored as the tile holds them.
    [[nodiscard]] Box plain_part() const {
        if (bytes_ != 4 && (bytes_ != 8 || aspect_ != Aspect::All)) return {};
        return {(box_.x0 + lane_count - 1) & -lane_count, (box_.y0 + 1) & ~1, ((box_.x1 + 1) & -lane_count) - 1,
                ((box_.y1 + 1) & ~1) - 1};
    }
    [[nodiscard]] int words() const { return aspect_ == Aspect::All ? format_.words() : 1; }
    [[nodiscard]] TESSERA_INLINE std::byte* at(int32_t x, int32_t y) const {
        return corner_ + y * row_pitch_ + size_t(x) * bytes_;
    }

    /// Calls visit(strip, its first texel).
    TESSERA_INLINE void for_each_strip(const Box whole, auto visit) const {
        const size_t step = lane_count * bytes_;
        for (int32_t y = whole.y0; y < whole.y1; y += 2) {
            std::byte* texels = at(whole.x0, y);
            for (int32_t x = whole.x0; x < whole.x1; x += lane_count, texels += step) visit(Strip{x, y}, texels);
        }
    }

    TESSERA_INLINE void for_each_other_strip(const Box& whole, auto visit) const {
        if (whole == box_) return;
        for (int32_t y = box_.y0 & ~1; y <= box_.y1; y += 2) {
            for (int32_t x = box_.x0 & -lane_count; x <= box_.x1; x += lane_count) {
                if (!whole.contains(x, y)) visit(Strip{x, y});
            }
        }
    }

    /// rows(strip, word) gives one word of a strip's upper and lower texels.
    TESSERA_INLINE void write(auto rows) const {
        const Box whole = plain_part();
        if (streams_) {
            write_plain(whole, rows, [](std::byte* to, const UInt& words) { stream(to, words); });
            finish_streaming();
        } else {
            write_plain(whole, rows, [](std::byte* to, const UInt& words) { words.store(to); });
        }
        for_each_other_strip(whole, [&](Strip strip) {
            TexelWords upper{0, 0, 0, 0}, lower{0, 0, 0, 0};
            for (int w = 0; w < words(); ++w) {
                const auto both = rows(strip, w);
                upper[w] = both[0], lower[w] = both[1];
            }
            write_row(strip.x, strip.y, upper);
            write_row(strip.x, strip.y + 1, lower);
        });
    }

    TESSERA_INLINE void write_plain(const Box& whole, auto rows, auto put) const {
        const size_t pitch = row_pitch_;
        if (bytes_ == 4) {
            return for_each_strip(whole, [=](Strip strip, std::byte* upper) {
                const auto both = rows(strip, 0);
                put(upper, both[0]), put(upper + pitch, both[1]);
            });
        }
        for_each_strip(whole, [=](Strip strip, std::byte* upper) {
            const auto low = rows(strip, 0), high = rows(strip, 1);
            TESSERA_EACH_COMPONENT(row, 2) {
                const auto texels = zip(low[row], high[row]);
                put(upper + row * pitch, texels[0]), put(upper + row * pitch + sizeof(UInt), texels[1]);
            }
        });
    }

    /// The lanes of the 16 pixels from x on that lie in the box: how many come before them, and how many they are.
    [[nodiscard]] std::pair<int32_t, int32_t> extent(int32_t x) const {
        const int32_t skipped = std::max(box_.x0 - x, 0);
        return {skipped, std::min(box_.x1 - x + 1, lane_count) - skipped};
    }

    [[nodiscard]] TexelWords read_texels(int32_t x, int32_t y) const {
        const auto [skipped, count] = extent(x);
        if (skipped == 0) return load_texels(format_, at(x, y), count);
        std::byte shifted[sizeof(TexelWords)]{};
        std::memcpy(shifted + skipped * bytes_, at(x + skipped, y), count * bytes_);
        return load_texels(format_, shifted, lane_count);
    }

    void write_texels(int32_t x, int32_t y, const TexelWords& texels) const {
        const auto [skipped, count] = extent(x);
        if (skipped == 0) return store_texels(format_, at(x, y), count, texels);
        std::byte shifted[sizeof(TexelWords)];
        store_texels(format_, shifted, lane_count, texels);
        std::memcpy(at(x + skipped, y), shifted + skipped * bytes_, count * bytes_);
    }

    [[nodiscard, gnu::noinline]] TexelWords read_row(int32_t x, int32_t y) const {
        if (y < box_.y0 || y > box_.y1) return {0, 0, 0, 0};
        TexelWords texels = read_texels(x, y);
        if (aspect_ == Aspect::Depth) texels[0] = clamp(unpack_channel(format_, texels, 0), 0.0F, 1.0F).raw_bits();
        if (aspect_ == Aspect::Stencil) texels[0] = texels[1] & 0xFF;
        return texels;
    }

    [[gnu::noinline]] void write_row(int32_t x, int32_t y, const TexelWords& words) const {
        if (y < box_.y0 || y > box_.y1) return;
        if (aspect_ == Aspect::All) return write_texels(x, y, words);
        // Depth and stencil share a texel, and each keeps the other's bits.
        TexelWords texels = format_.stencil ? read_texels(x, y) : TexelWords{0, 0, 0, 0};
        if (aspect_ == Aspect::Depth) texels[0] = pack_channel(format_, Float::from_bits(words[0]), 0);
        if (aspect_ == Aspect::Stencil) texels[1] = words[0];
        write_texels(x, y, texels);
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
