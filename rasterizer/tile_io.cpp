#include "rasterizer/tile_io.hpp"

#include "rasterizer/texel.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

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
    SurfaceWindow(const Tile& tile, const Surface& surface, Aspect aspect, int sample)
        : format_(format_info(surface.format)),
          aspect_(aspect),
          box_(tile.own_part(tile.pass.area)),
          corner_(surface.at(tile.x, tile.y, sample) + tile.layer * surface.layer_pitch),
          row_pitch_(surface.row_pitch) {}

    /// The planes of this sample's words are `stride` apart.
    [[gnu::flatten]] void load(Plane* planes, int stride) const {
        if (is_plain() && aspect_ == Aspect::All)
            return for_each_strip([&](Strip strip) {
                strip.store_rows(*planes, UInt::load(at(strip.x, strip.y)), UInt::load(at(strip.x, strip.y + 1)));
            });
        for_each_strip([&](Strip strip) {
            const TexelWords upper = read_row(strip.x, strip.y), lower = read_row(strip.x, strip.y + 1);
            for (int w = 0; w < words(); ++w) strip.store_rows(planes[ptrdiff_t{w} * stride], upper[w], lower[w]);
        });
    }

    [[gnu::flatten]] void store(Plane* planes, int stride) const {
        if (is_plain()) {
            return for_each_strip([&, self = *this](Strip strip) {
                const auto rows = strip.load_rows(*planes);
                rows[0].store(self.at(strip.x, strip.y));
                rows[1].store(self.at(strip.x, strip.y + 1));
            });
        }
        for_each_strip([&](Strip strip) {
            TexelWords upper{0, 0, 0, 0}, lower{0, 0, 0, 0};
            for (int w = 0; w < words(); ++w) {
                const auto rows = strip.load_rows(planes[ptrdiff_t{w} * stride]);
                upper[w] = rows[0], lower[w] = rows[1];
            }
            write_row(strip.x, strip.y, upper);
            write_row(strip.x, strip.y + 1, lower);
        });
    }

    /// Asks for the lines that store() will write, so that they arrive while the tile is drawn.
    TESSERA_INLINE void prefetch() const {
        constexpr int32_t line = 64;
        for (int32_t y = box_.y0; y <= box_.y1; ++y) {
            for (const std::byte* bytes = at(box_.x0, y); bytes < at(box_.x1 + 1, y); bytes += line)
                __builtin_prefetch(bytes, 1, 2);
        }
    }

    void fill(const TexelWords& words) const {
        if (is_plain()) {
            return for_each_strip([self = *this, word = words[0]](Strip strip) {
                word.store(self.at(strip.x, strip.y));
                word.store(self.at(strip.x, strip.y + 1));
            });
        }
        for_each_strip([&](Strip strip) {
            write_row(strip.x, strip.y, words);
            write_row(strip.x, strip.y + 1, words);
        });
    }

private:
    /// Whole strips of four-byte texels, which are stored as the tile holds them.
    [[nodiscard]] bool is_plain() const {
        return format_.bytes == 4 && (box_.x0 | box_.width()) % lane_count == 0 && (box_.y0 | box_.height()) % 2 == 0;
    }
    [[nodiscard]] int words() const { return aspect_ == Aspect::All ? format_.words() : 1; }
    [[nodiscard]] TESSERA_INLINE std::byte* at(int32_t x, int32_t y) const {
        return corner_ + y * row_pitch_ + size_t(x) * bytes_;
    }

    TESSERA_INLINE void for_each_strip(auto visit) const {
        const Box box = box_;
        for (int32_t y = box.y0 & ~1; y <= box.y1; y += 2) {
            for (int32_t x = box.x0 & -lane_count; x <= box.x1; x += lane_count) visit(Strip{x, y});
        }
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
};

/// The clear value as the tile holds it.
TexelWords clear_words(const TileAttachment& attachment) {
    const FormatInfo& format = format_info(attachment.surface.format);
    Vec4 value;
    for (int c = 0; c < 4; ++c) value[c] = Float::from_bits(attachment.clear[c]);
    if (attachment.aspect == Aspect::Stencil) return {attachment.clear[0] & 0xFF, 0, 0, 0};
    if (attachment.aspect == Aspect::All) return AnyCodec{format}.pack(value);
    value.x = clamp(value.x, 0.0F, 1.0F);
    return {AnyCodec{format}.unpack(AnyCodec{format}.pack(value)).x.raw_bits(), 0, 0, 0};
}

void clear_plane(Plane& plane, const UInt word) {
#pragma GCC unroll 4
    for (int block = 0; block < tile_blocks; ++block) word.store(&plane.blocks[block]);
}

/// Leaves each pixel's mean in its first sample.
template <class Codec>
void average_samples(const Codec& codec, Plane* planes) {
    constexpr int samples = limits::samples;
    const int words = codec.info.words();
    for (int block = 0; block < tile_blocks; ++block) {
        const auto word = [&](int w, int s) { return UInt::load(&planes[w * samples + s].blocks[block]); };
        UInt differences = 0;
        for (int w = 0; w < words; ++w)
            differences |= (word(w, 0) ^ word(w, 1)) | (word(w, 0) ^ word(w, 2)) | (word(w, 0) ^ word(w, 3));
        const Bool uniform = differences == 0;
        if (all(uniform)) continue;
        Vec4 sum(0.0F);
        for (int s = 0; s < samples; ++s) {
            TexelWords texel{0, 0, 0, 0};
            for (int w = 0; w < words; ++w) texel[w] = word(w, s);
            sum = fma(codec.unpack(texel), 1.0F / samples, sum);
        }
        const TexelWords mean = codec.pack(sum);
        for (int w = 0; w < words; ++w)
            select(uniform, word(w, 0), mean[w]).store(&planes[ptrdiff_t{w} * samples].blocks[block]);
    }
}

void resolve(const Tile& tile, const TileAttachment& attachment) {
    Plane* const planes = tile.planes + attachment.plane;
    const FormatInfo& format = format_info(attachment.surface.format);
    if (tile.pass.samples > 1 && attachment.aspect == Aspect::All && format.scalar_type() == ScalarType::Float) {
        switch (format.format) {
            case Format::Rgba8Unorm:
            case Format::Bgra8Unorm: average_samples(FixedCodec<Format::Rgba8Unorm>(), planes); break;
            case Format::Rgba8UnormSrgb:
            case Format::Bgra8UnormSrgb: average_samples(FixedCodec<Format::Rgba8UnormSrgb>(), planes); break;
            default: average_samples(AnyCodec{format}, planes);
        }
    }
    SurfaceWindow(tile, attachment.resolve, attachment.aspect, 0).store(planes, tile.pass.samples);
}

void begin_attachment(const Tile& tile, const TileAttachment& attachment) {
    const int samples = tile.pass.samples;
    Plane* const planes = tile.planes + attachment.plane;
    // Pixels outside the area are never stored, but the hierarchical depth and the resolve read them.
    if (!attachment.load || tile.own_part(tile.pass.area) != whole_tile) {
        const TexelWords words = clear_words(attachment);
        for (int i = 0; i < attachment.words() * samples; ++i) clear_plane(planes[i], words[i / samples]);
    }
    if (!attachment.load) return;
    for (int s = 0; s < samples; ++s)
        SurfaceWindow(tile, attachment.surface, attachment.aspect, s).load(planes + s, samples);
}

}  // namespace

void begin_tile(const Tile& tile) {
    for (const TileAttachment& attachment : tile.pass.attachments) {
        begin_attachment(tile, attachment);
        if (attachment.store && !attachment.load && tile.pass.samples == 1)
            SurfaceWindow(tile, attachment.surface, attachment.aspect, 0).prefetch();
    }
}

void end_tile(const Tile& tile) {
    const int samples = tile.pass.samples;
    for (const TileAttachment& attachment : tile.pass.attachments) {
        for (int s = 0; attachment.store && s < samples; ++s) {
            SurfaceWindow(tile, attachment.surface, attachment.aspect, s)
                .store(tile.planes + attachment.plane + s, samples);
        }
        if (attachment.resolve.pixels != nullptr) resolve(tile, attachment);
    }
}

void finish_empty_tile(const Tile& tile) {
    for (const TileAttachment& attachment : tile.pass.attachments) {
        const bool resolved = attachment.resolve.pixels != nullptr;
        if (attachment.load && resolved) {
            begin_attachment(tile, attachment);
            resolve(tile, attachment);
        }
        if (attachment.load || (!attachment.store && !resolved)) continue;
        const TexelWords words = clear_words(attachment);
        for (int s = 0; attachment.store && s < tile.pass.samples; ++s)
            SurfaceWindow(tile, attachment.surface, attachment.aspect, s).fill(words);
        if (resolved) SurfaceWindow(tile, attachment.resolve, attachment.aspect, 0).fill(words);
    }
}

}  // namespace tessera::inline TESSERA_TARGET
