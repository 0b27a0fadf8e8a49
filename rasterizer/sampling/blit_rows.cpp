// One row of a blit.
#include <algorithm>

#include "rasterizer/sampling/decode.hpp"
#include "rasterizer/sampling/read.hpp"
#include "rasterizer/sampling/sampling.hpp"
#include "rasterizer/texel_rows.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace sampling {
namespace {

/// Calls visit(x, count) for each packet of a row, with a constant count for the whole ones.
TESSERA_INLINE void for_each_packet(uint32_t width, auto visit) {
    uint32_t x = 0;
    for (; x + lane_count <= width; x += lane_count) visit(x, uint32_t{lane_count});
    if (x < width) visit(x, width - x);
}

/// The formats differ at most in the order of red and blue.
template <bool Swapped>
[[gnu::flatten]] void pick_words(const std::byte* from, const Register* columns, std::byte* to, uint32_t width) {
    constexpr const FormatInfo& words = FixedCodec<Format::R32Uint>::info;
    for_each_packet(width, [=](size_t x, uint32_t count) {
        const bool whole = count == lane_count;
        const UInt given = columns != nullptr ? gather<4>(from, columns[x / lane_count].lane)
                           : whole            ? UInt::load(from + 4 * x)
                                              : load_texels(words, from + 4 * x, count)[0];
        const UInt texels = Swapped ? shuffle_bytes<2, 1, 0, 3>(given) : given;
        whole ? texels.store(to + 4 * x) : store_texels(words, to + 4 * x, count, {texels, 0, 0, 0});
    });
}

void pick_any(const Surface& from, const Register* columns, const Surface& to, Aspect aspect) {
    const AnyCodec source{format_info(from.format)}, target{format_info(to.format)};
    for (uint32_t x = 0; x < to.width; x += lane_count) {
        const size_t count = to.width - x;
        TexelWords words = columns != nullptr ? read_words(source.info.bytes, from.pixels, columns[x / lane_count])
                                              : load_texels(source.info, from.at(x, 0), count);
        if (from.format != to.format) words = target.pack(source.unpack(words));
        if (aspect != Aspect::All) {
            const size_t kept = aspect == Aspect::Depth ? 1 : 0;
            words[kept] = load_texels(target.info, to.at(x, 0), count)[kept];
        }
        store_texels(target.info, to.at(x, 0), count, words);
    }
}

}  // namespace
}  // namespace sampling

void pick_row(const Surface& from, const Register* columns, const Surface& to, Aspect aspect) {
    const FormatInfo &source = format_info(from.format), &target = format_info(to.format);
    const Aspect part = target.stencil ? aspect : Aspect::All;
    const bool same = from.format == to.format && part == Aspect::All;
    if (same && columns == nullptr) {
        std::memcpy(to.pixels, from.pixels, size_t{to.width} * target.bytes);
    } else if (same && target.bytes == 4) {
        sampling::pick_words<false>(from.pixels, columns, to.pixels, to.width);
    } else if (sampling::has_four_bytes(source) && sampling::has_four_bytes(target) &&
               source.encoding == target.encoding) {
        sampling::pick_words<true>(from.pixels, columns, to.pixels, to.width);
    } else {
        sampling::pick_any(from, columns, to, part);
    }
}

void filter_row(const SampledImage& from, const Register* columns, float v, float w, const Surface& to) {
    constexpr uint32_t together = 8;
    static constexpr SamplerState linear{.mag_filter = Filter::Linear, .min_filter = Filter::Linear};
    const AnyCodec target{format_info(to.format)};
    Register coordinates[together][3], colors[together][4];
    for (Register* place : coordinates) Float(v).store(place + 1), Float(w).store(place + 2);
    for (uint32_t left = 0; left < to.width; left += together * lane_count) {
        const uint32_t packets = std::min(together, (to.width - left + lane_count - 1) / lane_count);
        for (uint32_t p = 0; p < packets; ++p) UInt::load(columns + left / lane_count + p).store(coordinates[p]);
        from.sample(from, linear, {.op = SampleOp::Level, .coords = coordinates[0], .packets = packets, .stride = 3},
                    colors[0]);
        for (uint32_t p = 0, x = left; p < packets; ++p, x += lane_count) {
            const Register* const c = colors[p];
            const Vec4 color(Float::load(c), Float::load(c + 1), Float::load(c + 2), Float::load(c + 3));
            store_texels(target.info, to.at(x, 0), to.width - x, target.pack(color));
        }
    }
}

}  // namespace tessera::inline TESSERA_TARGET
