// Moves 16 texels that lie side by side in memory to lanes and back, for a texel size that is known when compiling.
#pragma once

#include <cstring>

#include "rasterizer/texel.hpp"

namespace tessera::inline TESSERA_TARGET {

template <int Bytes>
TESSERA_INLINE TexelWords load_row(const std::byte* from) {
    if constexpr (Bytes == 1) {
        return {load_bytes(reinterpret_cast<const uint8_t*>(from)), 0, 0, 0};
    } else if constexpr (Bytes == 2) {
        const auto* const words = reinterpret_cast<const uint32_t*>(from);
        const UInt pairs = load_halves(words, words);
        return {zip(pairs & 0xFFFF, pairs >> 16)[0], 0, 0, 0};
    } else if constexpr (Bytes == 4) {
        return {UInt::load(from), 0, 0, 0};
    } else if constexpr (Bytes == 8) {
        const auto words = unzip(UInt::load(from), UInt::load(from + sizeof(UInt)));
        return {words[0], words[1], 0, 0};
    } else {
        return load_records([&](int lane) { return from + lane * Bytes; });
    }
}

/// Texels of 4 or 8 bytes go past the caches if `streams`, for which `to` is aligned as a Register.
template <int Bytes>
TESSERA_INLINE void store_row(std::byte* to, const TexelWords& words, bool streams = false) {
    const auto put = [&](std::byte* at, const UInt& line)
                         __attribute__((always_inline)) { streams ? stream(at, line) : line.store(at); };
    if constexpr (Bytes <= 2) {
        using Narrow = std::conditional_t<Bytes == 1, uint8_t, uint16_t>;
        Register wide;
        words[0].store(&wide);
        Narrow narrow[lane_count];
        for (int lane = 0; lane < lane_count; ++lane) narrow[lane] = Narrow(wide.lane[lane]);
        std::memcpy(to, narrow, sizeof narrow);
    } else if constexpr (Bytes == 4) {
        put(to, words[0]);
    } else if constexpr (Bytes == 8) {
        const auto texels = zip(words[0], words[1]);
        put(to, texels[0]), put(to + sizeof(UInt), texels[1]);
    } else {
        store_records([&](int lane) { return to + lane * Bytes; }, words[0], words[1], words[2], words[3]);
    }
}

/// Calls visit(size), where the size is a constant. Not for the Rgb32 formats.
TESSERA_INLINE auto with_texel_size(const FormatInfo& format, auto visit) {
    switch (format.bytes) {
        case 1: return visit(std::integral_constant<int, 1>());
        case 2: return visit(std::integral_constant<int, 2>());
        case 4: return visit(std::integral_constant<int, 4>());
        case 8: return visit(std::integral_constant<int, 8>());
        default: return visit(std::integral_constant<int, 16>());
    }
}

}  // namespace tessera::inline TESSERA_TARGET
