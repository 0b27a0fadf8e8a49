// Reads scattered texels. No load is wider than the texels it is for, since the next byte may be unmapped.
#pragma once

#include <cstring>

#include "rasterizer/texel.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

/// Lane i is the Narrow at base + index[i] * stride bytes.
template <class Narrow>
TESSERA_INLINE UInt gather_narrow(const std::byte* base, const Register& index, size_t stride) {
    Register wide;
    for (int lane = 0; lane < lane_count; ++lane) {
        Narrow narrow = 0;
        std::memcpy(&narrow, base + index.lane[lane] * stride, sizeof narrow);
        wide.lane[lane] = narrow;
    }
    return UInt::load(&wide);
}

/// The texels of `bytes` bytes at `index`.
TESSERA_INLINE TexelWords read_words(int bytes, const std::byte* texels, const Register& index) {
    switch (bytes) {
        case 1: return {gather_narrow<uint8_t>(texels, index, 1), 0, 0, 0};
        case 2: return {gather_narrow<uint16_t>(texels, index, 2), 0, 0, 0};
        case 4: return {gather<4>(texels, index.lane), 0, 0, 0};
        case 8: {
            const auto words = gather_pairs<8>(texels, index.lane);
            return {words[0], words[1], 0, 0};
        }
        case 12: {
            const auto word = [&](size_t i) { return gather_narrow<uint32_t>(texels + 4 * i, index, 12); };
            return {word(0), word(1), word(2), 0};
        }
        default: return load_records([&](int lane) { return texels + size_t{index.lane[lane]} * 16; });
    }
}

/// The texels at `index` and those that follow them, with one load of at least a word for both. Bits above a narrow
/// texel are not cleared.
template <int Bytes>
TESSERA_INLINE std::array<TexelWords, 2> read_word_pairs(const std::byte* texels, const Register& index) {
    if constexpr (Bytes <= 2) {
        const UInt both = gather<Bytes>(texels, index.lane);
        return {{{both, 0, 0, 0}, {both >> (8 * Bytes), 0, 0, 0}}};
    } else {
        static_assert(Bytes == 4);
        const auto words = gather_pairs<4>(texels, index.lane);
        return {{{words[0], 0, 0, 0}, {words[1], 0, 0, 0}}};
    }
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
