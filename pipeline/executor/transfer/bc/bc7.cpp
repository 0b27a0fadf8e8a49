// BC7: eight modes, which share out a block's bits differently among subsets, endpoints and indices.
#include <bit>

#include "pipeline/executor/transfer/bc/block.hpp"
#include "pipeline/executor/transfer/bc/bptc.hpp"

namespace tessera::executor::bc {

namespace {

/// A further lowest bit for all channels of an endpoint.
enum class LowBit : uint8_t { None, PerEndpoint, PerSubset };

struct Bc7Mode {
    int subsets;
    int partition_bits;
    int rotation_bits;
    int selection_bits;
    int color_bits;
    int alpha_bits;
    LowBit low_bit;
    int index_bits;
    int second_index_bits;
};

// clang-format off
constexpr Bc7Mode bc7_modes[]{
    {3, 4, 0, 0, 4, 0, LowBit::PerEndpoint, 3, 0},
    {2, 6, 0, 0, 6, 0, LowBit::PerSubset,   3, 0},
    {3, 6, 0, 0, 5, 0, LowBit::None,        2, 0},
    {2, 6, 0, 0, 7, 0, LowBit::PerEndpoint, 2, 0},
    {1, 0, 2, 1, 5, 6, LowBit::None,        2, 3},
    {1, 0, 2, 0, 7, 8, LowBit::None,        2, 2},
    {1, 0, 0, 0, 7, 7, LowBit::PerEndpoint, 4, 0},
    {2, 6, 0, 0, 5, 5, LowBit::PerEndpoint, 2, 0},
};
// clang-format on

/// Four channels, 16 bits apart, so that one multiplication weighs them all.
using WideColor = uint64_t;
constexpr WideColor each_channel = 0x0001'0001'0001'0001;
constexpr WideColor alpha_channel = WideColor{0xFF} << 48;

/// Fills the byte's lower bits with copies of its top ones.
WideColor widen_to_bytes(WideColor color, int bits) {
    const WideColor top = color << (8 - bits);
    return (top | top >> bits) & 0xFF * each_channel;
}

template <int Number>
auto read_bc7_endpoints(BitReader& bits) {
    constexpr Bc7Mode mode = bc7_modes[Number];
    constexpr int extra = mode.low_bit == LowBit::None ? 0 : 1;
    std::array<WideColor, size_t{2} * mode.subsets> endpoints{};
    for (int c = 0; c < 4; ++c) {
        for (WideColor& endpoint : endpoints) {
            endpoint |= bits.take(c < 3 ? mode.color_bits : mode.alpha_bits) << (16 * c + extra);
        }
    }
    uint64_t low_bit = 0;
    for (size_t i = 0; i < endpoints.size(); ++i) {
        if (mode.low_bit == LowBit::PerEndpoint || i % 2 == 0) low_bit = bits.take(extra);
        const WideColor color = endpoints[i] | low_bit * each_channel;
        const WideColor alpha =
            mode.alpha_bits == 0 ? alpha_channel : widen_to_bytes(color & alpha_channel, mode.alpha_bits + extra);
        endpoints[i] = widen_to_bytes(color & ~alpha_channel, mode.color_bits + extra) | alpha;
    }
    return endpoints;
}

/// As RGBA8.
uint32_t between(WideColor a, WideColor b, uint32_t weight) {
    const WideColor mixed = ((64 * a + 32 * each_channel) + (b - a) * weight) >> 6 & 0xFF * each_channel;
    const uint64_t pairs = mixed | mixed >> 8;
    return uint32_t(pairs & 0xFFFF) | uint32_t(pairs >> 32) << 16;
}

WideColor swap_with_alpha(WideColor color, int channel) {
    const WideColor difference = (color >> (16 * channel) ^ color >> 48) & 0xFF;
    return color ^ difference << (16 * channel) ^ difference << 48;
}

template <int Number>
Texels<uint32_t> decode_bc7_mode(BitReader bits) {
    constexpr Bc7Mode mode = bc7_modes[Number];
    bits.take(Number + 1);
    const uint64_t shape = bits.take(mode.partition_bits);
    const Partition& partition =
        mode.subsets == 1 ? one_subset : (mode.subsets == 2 ? two_subsets : three_subsets)[shape];
    const auto rotation = int(bits.take(mode.rotation_bits));
    const bool indices_swapped = bits.take(mode.selection_bits) != 0;
    const auto endpoints = read_bc7_endpoints<Number>(bits);
    const Weights<mode.index_bits> weights(bits, partition, mode.subsets);
    Texels<uint32_t> texels;
    if constexpr (mode.second_index_bits == 0) {
#pragma GCC unroll 16
        for (int i = 0; i < 16; ++i) {
            const size_t first = size_t{2} * partition.subset_of(i);
            texels[i] = between(endpoints[first], endpoints[first + 1], weights[i]);
        }
    } else {
        // The channel that was stored as alpha has indices of its own.
        const Weights<mode.second_index_bits> second_weights(bits, partition, mode.subsets);
        const int apart = (rotation + 3) % 4;
        const WideColor a = swap_with_alpha(endpoints[0], apart), b = swap_with_alpha(endpoints[1], apart);
        const uint32_t by_second = (0xFFU << (8 * apart)) ^ (indices_swapped ? ~0U : 0U);
#pragma GCC unroll 16
        for (int i = 0; i < 16; ++i) {
            texels[i] = (between(a, b, weights[i]) & ~by_second) | (between(a, b, second_weights[i]) & by_second);
        }
    }
    return texels;
}

}  // namespace

Texels<uint32_t> decode_bc7(const std::byte* block) {
    static constexpr std::array decoders{decode_bc7_mode<0>, decode_bc7_mode<1>, decode_bc7_mode<2>,
                                         decode_bc7_mode<3>, decode_bc7_mode<4>, decode_bc7_mode<5>,
                                         decode_bc7_mode<6>, decode_bc7_mode<7>};
    const auto mode = size_t(std::countr_zero(uint8_t(block[0])));
    return mode < decoders.size() ? decoders[mode](BitReader(block)) : Texels<uint32_t>{};
}

}  // namespace tessera::executor::bc
