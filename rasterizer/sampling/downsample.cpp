// Makes a mip level from the one above it, with a box filter.
#include <algorithm>

#include "rasterizer/sampling/decode.hpp"
#include "rasterizer/sampling/read.hpp"
#include "rasterizer/sampling/sampling.hpp"
#include "rasterizer/sampling/taps.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace sampling {
namespace {

/// How many source texels a texel of the next level overlaps, starting at twice its own index.
int overlap_count(uint32_t source_size) { return source_size == 1 ? 1 : int(2 + source_size % 2); }

/// How much the k-th of them counts. With 2n + 1 sources, texel i covers (n - i) / n, 1 and (i + 1) / n of its three.
TESSERA_INLINE Float overlap(uint32_t source_size, const Float& texel, int k) {
    if (overlap_count(source_size) < 3) return 1.0F;
    const auto n = float(source_size >> 1);
    if (k == 1) return n;
    return k == 0 ? n - texel : texel + 1.0F;
}

/// A running mean, so that equal texels give exactly their value.
class Mean {
public:
    void add(const Vec4& color, const Float& weight) {
        total_ += weight;
        if (empty_) {
            value_ = color;
        } else {
            blend(value_, color, weight / total_, 4);
        }
        empty_ = false;
    }
    [[nodiscard]] const Vec4& value() const { return value_; }

private:
    Vec4 value_{Float(0.0F)};
    Float total_ = 0.0F;
    bool empty_ = true;
};

void add_slice(const Surface& from, float weight, const Int& x, uint32_t y, Mean& mean) {
    const AnyCodec codec{format_info(from.format)};
    for (int row = 0; row < overlap_count(from.height); ++row) {
        const Float row_weight = overlap(from.height, float(y), row) * weight;
        for (int column = 0; column < overlap_count(from.width); ++column) {
            const TexelWords words = read_words(codec.info.bytes, from.at(0, 2 * y + row), spill(x + x + column));
            mean.add(codec.unpack(words), overlap(from.width, Float(x), column) * row_weight);
        }
    }
}

void downsample_any_row(std::span<const Surface> from, std::span<const float> weights, const Surface& to, uint32_t y) {
    const AnyCodec codec{format_info(to.format)};
    for (uint32_t left = 0; left < to.width; left += lane_count) {
        const Int x = min(Int::lane_index() + left, to.width - 1);
        Mean mean;
        for (size_t slice = 0; slice < from.size(); ++slice) {
            const float weight = from.size() == 1 ? 1.0F : weights[slice];
            if (weight > 0) add_slice(from[slice], weight, x, y, mean);
        }
        store_texels(codec.info, to.at(left, y), to.width - left, codec.pack(mean.value()));
    }
}

/// The mean of each byte, with ties to even so that a chain of levels does not brighten.
TESSERA_INLINE UInt mean_of_bytes(const UVec4& texels) {
    const auto alternate_bytes = [&](int shift) {
        UInt sum = 0;
        TESSERA_EACH_COMPONENT(k, 4) sum += (texels[k] >> shift) & 0x00FF00FFU;
        return (((sum + 0x00010001U + ((sum >> 2) & 0x00010001U)) >> 2) & 0x00FF00FFU) << shift;
    };
    return alternate_bytes(0) | alternate_bytes(8);
}

TESSERA_INLINE UInt mean_of_srgb(const UVec4& texels) {
    constexpr const FormatInfo& format = FixedCodec<Format::Rgba8UnormSrgb>::info;
    UInt word = mean_of_bytes(texels) & 0xFF000000U;
    const auto channels = transpose_bytes(texels.x, texels.y, texels.z, texels.w);
    TESSERA_EACH_COMPONENT(c, 3) {
        // Two lights fit a half, but not a signed one.
        const UInt sums = srgb_light<0>(channels[c]) + srgb_light<1>(channels[c]);
        word |= pack_channel(format, Float(Int((sums & 0xFFFF) + (sums >> 16))) * (0.25F / srgb_white), c) << (8 * c);
    }
    return word;
}

/// Of 32 words, those at even and those at odd places.
TESSERA_INLINE std::array<UInt, 2> load_unzipped(const std::byte* from) {
    return unzip_pairs(shuffle_quads<0, 2, 1, 3>(UInt::load(from)),
                       shuffle_quads<0, 2, 1, 3>(UInt::load(from + sizeof(UInt))));
}

/// For even sizes of at least a packet's width. The last packet overlaps the one before it.
void halve_four_byte_row(const Surface& from, const Surface& to, uint32_t y, bool srgb) {
    for (uint32_t left = 0; left < to.width; left += lane_count) {
        const uint32_t x = std::min(left, to.width - lane_count);
        const auto upper = load_unzipped(from.at(2 * x, 2 * y)), lower = load_unzipped(from.at(2 * x, 2 * y + 1));
        const UVec4 texels(upper[0], upper[1], lower[0], lower[1]);
        (srgb ? mean_of_srgb(texels) : mean_of_bytes(texels)).store(to.at(x, y));
    }
}

}  // namespace
}  // namespace sampling

void downsample(std::span<const Surface> from, std::span<const float> weights, const Surface& to, uint32_t first_row,
                uint32_t rows) {
    const FormatInfo& format = format_info(to.format);
    const bool srgb = format.encoding == Encoding::Srgb;
    const bool halves = from.size() == 1 && from[0].width % 2 == 0 && from[0].height % 2 == 0;
    for (uint32_t y = first_row; y < first_row + rows; ++y) {
        if (sampling::has_four_bytes(format) && halves && to.width >= lane_count) {
            sampling::halve_four_byte_row(from[0], to, y, srgb);
        } else {
            sampling::downsample_any_row(from, weights, to, y);
        }
    }
}

}  // namespace tessera::inline TESSERA_TARGET
