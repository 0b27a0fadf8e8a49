// BC1 to BC5 (S3TC and RGTC): two endpoints make a small palette, from which each texel picks.
#include <algorithm>
#include <cstring>
#include <type_traits>

#include "pipeline/executor/transfer/bc/block.hpp"

namespace tessera::executor::bc {

namespace {

constexpr uint32_t opaque_alpha = 0xFF000000;

uint64_t word_at(const std::byte* bytes) {
    uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

template <int Bits, class Texel, size_t Size>
Texels<Texel> pick(const std::array<Texel, Size>& palette, uint64_t indices) {
    static_assert(Size == 1U << Bits);
    Texels<Texel> texels;
#pragma GCC unroll 16
    for (int i = 0; i < 16; ++i) texels[i] = palette[indices >> (Bits * i) & (Size - 1)];
    return texels;
}

/// The weighted mean of two 5:6:5 colours, as RGB8.
template <uint32_t WeightA, uint32_t WeightB>
uint32_t mean_color(uint32_t a, uint32_t b) {
    const auto channel = [&](int shift, uint32_t largest) {
        const uint32_t sum = WeightA * (a >> shift & largest) + WeightB * (b >> shift & largest);
        const uint32_t whole = (WeightA + WeightB) * largest;
        return (sum * 255 + whole / 2) / whole;
    };
    return channel(11, 31) | channel(5, 63) << 8 | channel(0, 31) << 16;
}

/// Only BC1 has the palette of three colours and a black, which it chooses by the order of the endpoints.
Texels<uint32_t> decode_colors(uint64_t word, bool may_have_black, uint32_t alpha, uint32_t black) {
    const uint32_t a = word & 0xFFFF, b = word >> 16 & 0xFFFF;
    const bool has_black = may_have_black && a <= b;
    const std::array palette{mean_color<1, 0>(a, b) | alpha, mean_color<0, 1>(a, b) | alpha,
                             (has_black ? mean_color<1, 1>(a, b) : mean_color<2, 1>(a, b)) | alpha,
                             has_black ? black : mean_color<1, 2>(a, b) | alpha};
    return pick<2>(palette, word >> 32);
}

/// One channel of BC3, BC4 or BC5.
template <class Endpoint>
Texels<uint8_t> decode_channel(uint64_t word) {
    constexpr int lowest = std::is_signed_v<Endpoint> ? -127 : 0, highest = std::is_signed_v<Endpoint> ? 127 : 255;
    const auto first = Endpoint(word), second = Endpoint(word >> 8);
    // Counted up from the lowest value, they round alike on both sides of zero. -128 means the same as -127.
    const auto a = unsigned(std::max<int>(first, lowest) - lowest),
               b = unsigned(std::max<int>(second, lowest) - lowest);
    std::array<uint8_t, 8> palette{uint8_t(a + lowest), uint8_t(b + lowest), 0, 0, 0, 0, uint8_t(lowest), highest};
    const auto divide_into = [&](unsigned steps) {
        for (unsigned i = 1; i < steps; ++i) {
            palette[i + 1] = uint8_t(((steps - i) * a + i * b + steps / 2) / steps + lowest);
        }
    };
    if (first > second) {
        divide_into(7);
    } else {
        divide_into(5);
    }
    return pick<3>(palette, word >> 16);
}

template <class Endpoint>
Texels<uint16_t> decode_two_channels(const std::byte* block) {
    const Texels<uint8_t> red = decode_channel<Endpoint>(word_at(block));
    const Texels<uint8_t> green = decode_channel<Endpoint>(word_at(block + 8));
    Texels<uint16_t> texels;
    for (size_t i = 0; i < texels.size(); ++i) texels[i] = uint16_t(red[i] | green[i] << 8);
    return texels;
}

}  // namespace

Texels<uint32_t> decode_bc1_rgb(const std::byte* block) {
    return decode_colors(word_at(block), true, opaque_alpha, opaque_alpha);
}

Texels<uint32_t> decode_bc1_rgba(const std::byte* block) {
    return decode_colors(word_at(block), true, opaque_alpha, 0);
}

Texels<uint32_t> decode_bc2(const std::byte* block) {
    Texels<uint32_t> texels = decode_colors(word_at(block + 8), false, 0, 0);
    const uint64_t alphas = word_at(block);
    for (size_t i = 0; i < texels.size(); ++i) texels[i] |= uint32_t(alphas >> (4 * i) & 15) * 17 << 24;
    return texels;
}

Texels<uint32_t> decode_bc3(const std::byte* block) {
    Texels<uint32_t> texels = decode_colors(word_at(block + 8), false, 0, 0);
    const Texels<uint8_t> alphas = decode_channel<uint8_t>(word_at(block));
    for (size_t i = 0; i < texels.size(); ++i) texels[i] |= uint32_t{alphas[i]} << 24;
    return texels;
}

Texels<uint8_t> decode_bc4_unorm(const std::byte* block) { return decode_channel<uint8_t>(word_at(block)); }
Texels<uint8_t> decode_bc4_snorm(const std::byte* block) { return decode_channel<int8_t>(word_at(block)); }
Texels<uint16_t> decode_bc5_unorm(const std::byte* block) { return decode_two_channels<uint8_t>(block); }
Texels<uint16_t> decode_bc5_snorm(const std::byte* block) { return decode_two_channels<int8_t>(block); }

}  // namespace tessera::executor::bc
