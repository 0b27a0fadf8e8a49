#include "rasterizer/tile_io.hpp"

#include "rasterizer/surface_window.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// The clear value as the tile holds it.
TexelWords clear_words(const TileAttachment& attachment) {
    const FormatInfo& format = format_info(attachment.surface.format);
    Vec4 value;
    for (int c = 0; c < 4; ++c) value[c] = Float::from_bits(attachment.clear[c]);
    if (attachment.aspect == Aspect::Stencil) return {attachment.clear[0] & 0xFF, 0, 0, 0};
    if (!format.depth) return AnyCodec{format}.pack(value);
    value.x = clamp(value.x, 0.0F, 1.0F);
    return {AnyCodec{format}.unpack(AnyCodec{format}.pack(value)).x.raw_bits(), attachment.clear[1] & 0xFF, 0, 0};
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
        for (int w = 0; w < words; ++w) {
            differences |= (word(w, 0) ^ word(w, 1)) | (word(w, 0) ^ word(w, 2)) | (word(w, 0) ^ word(w, 3));
        }
        const Bool uniform = differences == 0;
        if (all(uniform)) continue;
        Vec4 sum(0.0F);
        for (int s = 0; s < samples; ++s) {
            TexelWords texel{0, 0, 0, 0};
            for (int w = 0; w < words; ++w) texel[w] = word(w, s);
            sum = fma(codec.unpack(texel), 1.0F / samples, sum);
        }
        const TexelWords mean = codec.pack(sum);
        for (int w = 0; w < words; ++w) {
            select(uniform, word(w, 0), mean[w]).store(&planes[ptrdiff_t{w} * samples].blocks[block]);
        }
    }
}

void resolve(const Tile& tile, const TileAttachment& attachment) {
    Plane* const planes = tile.planes + attachment.plane;
    const FormatInfo& format = format_info(attachment.surface.format);
    if (tile.pass.samples > 1 && !format.depth && format.scalar_type() == ScalarType::Float) {
        switch (format.format) {
            case Format::Rgba8Unorm:
            case Format::Bgra8Unorm: average_samples(FixedCodec<Format::Rgba8Unorm>(), planes); break;
            case Format::Rgba8UnormSrgb:
            case Format::Bgra8UnormSrgb: average_samples(FixedCodec<Format::Rgba8UnormSrgb>(), planes); break;
            case Format::Rgba16Float: average_samples(FixedCodec<Format::Rgba16Float>(), planes); break;
            default: average_samples(AnyCodec{format}, planes);
        }
    }
    SurfaceWindow(tile, attachment, attachment.resolve, 0).store(planes, tile.pass.samples);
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
    for (int s = 0; s < samples; ++s) SurfaceWindow(tile, attachment, attachment.surface, s).load(planes + s, samples);
}

}  // namespace

void begin_tile(const Tile& tile) {
    for (const TileAttachment& attachment : tile.pass.attachments) {
        begin_attachment(tile, attachment);
        if (attachment.store && !attachment.load && tile.pass.samples == 1) {
            SurfaceWindow(tile, attachment, attachment.surface, 0).prefetch();
        }
    }
}

void end_tile(const Tile& tile) {
    const int samples = tile.pass.samples;
    for (const TileAttachment& attachment : tile.pass.attachments) {
        for (int s = 0; attachment.store && s < samples; ++s) {
            SurfaceWindow(tile, attachment, attachment.surface, s).store(tile.planes + attachment.plane + s, samples);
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
        for (int s = 0; attachment.store && s < tile.pass.samples; ++s) {
            SurfaceWindow(tile, attachment, attachment.surface, s).fill(words);
        }
        if (resolved) SurfaceWindow(tile, attachment, attachment.resolve, 0).fill(words);
    }
}

}  // namespace tessera::inline TESSERA_TARGET
