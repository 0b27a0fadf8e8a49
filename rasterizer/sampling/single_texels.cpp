#include "rasterizer/sampling/single_texels.hpp"

#include <cstring>

#include "rasterizer/sampling/footprint.hpp"
#include "rasterizer/texel.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

namespace {

TESSERA_INLINE void scatter_texels(std::byte* texels, size_t bytes, const Register& index, const TexelWords& words,
                                   LaneBits lanes) {
    const auto planes = std::bit_cast<std::array<Register, 4>>(words);
    for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        const std::array texel{planes[0].lane[lane], planes[1].lane[lane], planes[2].lane[lane], planes[3].lane[lane]};
        std::memcpy(texels + index.lane[lane] * bytes, texel.data(), bytes);
    }
}

}  // namespace

LaneBits locate_texels(const SampledImage& image, const SampleRequest& request, Register& index) {
    const bool line = image.dimension == ViewDimension::D1, volume = image.dimension == ViewDimension::D3;
    const bool cube = image.dimension == ViewDimension::Cube || image.dimension == ViewDimension::CubeArray;
    const auto given = [](const Register* from) { return from != nullptr ? Int::load(from) : Int(0); };
    const auto coordinate = [&](int i) { return Int::load(request.coords + i) + (cube ? 0 : request.offset[i]); };
    const bool multisampled = image.samples > 1;
    const Int level_or_sample = given(request.lod);
    Bool outside = is_outside(level_or_sample, multisampled ? image.samples : image.levels);
    const Int level = multisampled ? Int(0) : select(outside, 0, level_or_sample);

    const LevelShape shape(image, level);
    const Int x = coordinate(0), y = line ? Int(0) : coordinate(1);
    Int slice = volume ? coordinate(2) : given(request.layer);
    const uint32_t layers = multisampled ? image.slices / image.samples : image.slices;
    outside |= is_outside(x, shape.width) | is_outside(y, shape.height) |
               is_outside(slice, volume ? size_at(image.slices, level) : Int(layers));
    if (multisampled) slice = slice * image.samples + level_or_sample;
    select(outside, image.level_start.lane[0], shape.index(x, y, slice)).store(&index);
    return outside.bits() ^ all_lanes;
}

void write_texels(const SampledImage& image, const SampleRequest& request, const Register* color, LaneBits lanes) {
    Register index;
    lanes &= locate_texels(image, request, index);
    const FormatInfo& format = format_info(image.format);
    const TexelWords words = AnyCodec{format}.pack(
        {Float::load(color), Float::load(color + 1), Float::load(color + 2), Float::load(color + 3)});
    auto* const texels = const_cast<std::byte*>(image.texels);
    // With a constant size, each copy is one store and not a call.
    switch (format.bytes) {
        case 4: return scatter_texels(texels, 4, index, words, lanes);
        case 8: return scatter_texels(texels, 8, index, words, lanes);
        case 16: return scatter_texels(texels, 16, index, words, lanes);
        default: return scatter_texels(texels, format.bytes, index, words, lanes);
    }
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
