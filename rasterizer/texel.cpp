#include "rasterizer/texel.hpp"

#include <cstring>

namespace tessera::inline TESSERA_TARGET {

namespace {

template <class Narrow>
UInt widen(const std::byte* from) {
    Narrow narrow[lane_count];
    std::memcpy(narrow, from, sizeof narrow);
    Register wide;
    for (int lane = 0; lane < lane_count; ++lane) wide.lane[lane] = narrow[lane];
    return UInt::load(&wide);
}

template <class Narrow>
void store_narrowed(std::byte* to, const UInt& words) {
    Register wide;
    words.store(&wide);
    Narrow narrow[lane_count];
    for (int lane = 0; lane < lane_count; ++lane) narrow[lane] = Narrow(wide.lane[lane]);
    std::memcpy(to, narrow, sizeof narrow);
}

TexelWords load_sixteen(const FormatInfo& format, const std::byte* from) {
    switch (format.bytes) {
        case 1: return {widen<uint8_t>(from), 0, 0, 0};
        case 2: return {widen<uint16_t>(from), 0, 0, 0};
        case 4: return {UInt::load(from), 0, 0, 0};
        case 8: {
            const auto pairs = gather_pairs<8>(from, spill(UInt::lane_index()).lane);
            return {pairs[0], pairs[1], 0, 0};
        }
        default: return load_records([&](int lane) { return from + lane * sizeof(uint32_t[4]); });
    }
}

void store_sixteen(const FormatInfo& format, std::byte* to, const TexelWords& words) {
    switch (format.bytes) {
        case 1: return store_narrowed<uint8_t>(to, words[0]);
        case 2: return store_narrowed<uint16_t>(to, words[0]);
        case 4: return words[0].store(to);
        case 8: {
            const auto planes = std::bit_cast<std::array<Register, 4>>(words);
            uint32_t pairs[lane_count][2];
            for (int lane = 0; lane < lane_count; ++lane)
                pairs[lane][0] = planes[0].lane[lane], pairs[lane][1] = planes[1].lane[lane];
            std::memcpy(to, pairs, sizeof pairs);
            return;
        }
        default:
            return store_records([&](int lane) { return to + lane * sizeof(uint32_t[4]); }, words[0], words[1],
                                 words[2], words[3]);
    }
}

}  // namespace

void unpack_any(const FormatInfo& format, const TexelWords& words, Vec4& color) { color = unpack_texel(format, words); }

void pack_any(const FormatInfo& format, const Vec4& color, TexelWords& words) { words = pack_texel(format, color); }

TexelWords load_texels(const FormatInfo& format, const std::byte* from, size_t count) {
    if (count >= lane_count) return load_sixteen(format, from);
    std::byte padded[sizeof(TexelWords)]{};
    std::memcpy(padded, from, count * format.bytes);
    return load_sixteen(format, padded);
}

void store_texels(const FormatInfo& format, std::byte* to, size_t count, const TexelWords& words) {
    if (count >= lane_count) return store_sixteen(format, to, words);
    std::byte padded[sizeof(TexelWords)];
    store_sixteen(format, padded, words);
    std::memcpy(to, padded, count * format.bytes);
}

}  // namespace tessera::inline TESSERA_TARGET
