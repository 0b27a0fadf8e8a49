// BC6H: fourteen modes, which scatter the bits of two or four endpoints over a block. Texels are half floats.
#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "pipeline/executor/transfer/bc/block.hpp"
#include "pipeline/executor/transfer/bc/bptc.hpp"

namespace tessera::executor::bc {

namespace {

/// The bits that follow a mode's number, lowest first. "g2[3:0]" is bits 0 to 3 of the green of endpoint 2, and
/// "r0[10:15]" has its bits in reverse.
struct Bc6hLayout {
    size_t number;
    std::string_view fields;
};

// clang-format off
constexpr Bc6hLayout bc6h_layouts[]{
    { 0, "g2[4] b2[4] b3[4] r0[9:0] g0[9:0] b0[9:0] r1[4:0] g3[4] g2[3:0] g1[4:0] b3[0] g3[3:0] b1[4:0] b3[1] "
         "b2[3:0] r2[4:0] b3[2] r3[4:0] b3[3]"},
    { 1, "g2[5] g3[4] g3[5] r0[6:0] b3[0] b3[1] b2[4] g0[6:0] b2[5] b3[2] g2[4] b0[6:0] b3[3] b3[5] b3[4] r1[5:0] "
         "g2[3:0] g1[5:0] g3[3:0] b1[5:0] b2[3:0] r2[5:0] r3[5:0]"},
    { 2, "r0[9:0] g0[9:0] b0[9:0] r1[4:0] r0[10] g2[3:0] g1[3:0] g0[10] b3[0] g3[3:0] b1[3:0] b0[10] b3[1] b2[3:0] "
         "r2[4:0] b3[2] r3[4:0] b3[3]"},
    { 6, "r0[9:0] g0[9:0] b0[9:0] r1[3:0] r0[10] g3[4] g2[3:0] g1[4:0] g0[10] g3[3:0] b1[3:0] b0[10] b3[1] b2[3:0] "
         "r2[3:0] b3[0] b3[2] r3[3:0] g2[4] b3[3]"},
    {10, "r0[9:0] g0[9:0] b0[9:0] r1[3:0] r0[10] b2[4] g2[3:0] g1[3:0] g0[10] b3[0] g3[3:0] b1[4:0] b0[10] b2[3:0] "
         "r2[3:0] b3[1] b3[2] r3[3:0] b3[4] b3[3]"},
    {14, "r0[8:0] b2[4] g0[8:0] g2[4] b0[8:0] b3[4] r1[4:0] g3[4] g2[3:0] g1[4:0] b3[0] g3[3:0] b1[4:0] b3[1] "
         "b2[3:0] r2[4:0] b3[2] r3[4:0] b3[3]"},
    {18, "r0[7:0] g3[4] b2[4] g0[7:0] b3[2] g2[4] b0[7:0] b3[3] b3[4] r1[5:0] g2[3:0] g1[4:0] b3[0] g3[3:0] "
         "b1[4:0] b3[1] b2[3:0] r2[5:0] r3[5:0]"},
    {22, "r0[7:0] b3[0] b2[4] g0[7:0] g2[5] g2[4] b0[7:0] g3[5] b3[4] r1[4:0] g3[4] g2[3:0] g1[5:0] g3[3:0] "
         "b1[4:0] b3[1] b2[3:0] r2[4:0] b3[2] r3[4:0] b3[3]"},
    {26, "r0[7:0] b3[1] b2[4] g0[7:0] b2[5] g2[4] b0[7:0] b3[5] b3[4] r1[4:0] g3[4] g2[3:0] g1[4:0] b3[0] g3[3:0] "
         "b1[5:0] b2[3:0] r2[4:0] b3[2] r3[4:0] b3[3]"},
    {30, "r0[5:0] g3[4] b3[0] b3[1] b2[4] g0[5:0] g2[5] b2[5] b3[2] g2[4] b0[5:0] g3[5] b3[3] b3[5] b3[4] r1[5:0] "
         "g2[3:0] g1[5:0] g3[3:0] b1[5:0] b2[3:0] r2[5:0] r3[5:0]"},
    { 3, "r0[9:0] g0[9:0] b0[9:0] r1[9:0] g1[9:0] b1[9:0]"},
    { 7, "r0[9:0] g0[9:0] b0[9:0] r1[8:0] r0[10] g1[8:0] g0[10] b1[8:0] b0[10]"},
    {11, "r0[9:0] g0[9:0] b0[9:0] r1[7:0] r0[10:11] g1[7:0] g0[10:11] b1[7:0] b0[10:11]"},
    {15, "r0[9:0] g0[9:0] b0[9:0] r1[3:0] r0[10:15] g1[3:0] g0[10:15] b1[3:0] b0[10:15]"},
};
// clang-format on

/// A layout as the decoder takes it.
struct Bc6hMode {
    struct Field {
        uint8_t endpoint, channel, lowest_bit, bits;
    };
    std::array<Field, 24> fields{};
    size_t field_count = 0;                        ///< 0 for a reserved mode.
    std::array<std::array<uint8_t, 3>, 4> bits{};  ///< Of each channel of each endpoint.

    constexpr void add(Field field) {
        fields.at(field_count++) = field;
        bits[field.endpoint][field.channel] += field.bits;
    }
    [[nodiscard]] int subsets() const { return bits[2][0] == 0 ? 1 : 2; }
    [[nodiscard]] int precision() const { return bits[0][0]; }
    /// Endpoints with fewer bits than the first are differences from it.
    [[nodiscard]] bool has_differences() const { return bits[1][0] < bits[0][0]; }
};

constexpr Bc6hMode parse_bc6h_layout(std::string_view text) {
    Bc6hMode mode;
    size_t at = 0;
    const auto number = [&] {
        uint8_t value = 0;
        for (++at; text[at] >= '0' && text[at] <= '9'; ++at) value = uint8_t(10 * value + text[at] - '0');
        return value;
    };
    for (; at < text.size(); at += 2) {
        const uint8_t channel = text[at] == 'r' ? 0 : text[at] == 'g' ? 1 : 2;
        const uint8_t endpoint = number(), last = number(), first = text[at] == ':' ? number() : last;
        if (first <= last) {
            mode.add({endpoint, channel, first, uint8_t(last - first + 1)});
        } else {
            for (uint8_t bit = first; bit >= last; --bit) mode.add({endpoint, channel, bit, 1});
        }
    }
    return mode;
}

constexpr auto bc6h_modes = [] {
    std::array<Bc6hMode, 32> modes{};
    for (const Bc6hLayout& layout : bc6h_layouts) modes[layout.number] = parse_bc6h_layout(layout.fields);
    return modes;
}();

using HdrEndpoints = std::array<std::array<int32_t, 3>, 4>;

int32_t sign_extend(int32_t value, int bits) { return int32_t(uint32_t(value) << (32 - bits)) >> (32 - bits); }

/// Stretches an endpoint's bits to 16.
template <bool Signed>
int32_t unquantize(int32_t stored, int bits) {
    const int32_t value = Signed ? sign_extend(stored, bits) : stored & ((1 << bits) - 1);
    if (bits == 16 || value == 0) return value;
    constexpr int sign_bits = Signed ? 1 : 0;
    const int32_t size = std::abs(value), largest = (1 << (bits - sign_bits)) - 1;
    const int32_t stretched = size >= largest ? 0xFFFF >> sign_bits : ((size << 15) + 0x4000) >> (bits - 1);
    return value < 0 ? -stretched : stretched;
}

template <bool Signed>
HdrEndpoints read_bc6h_endpoints(BitReader& bits, const Bc6hMode& mode) {
    HdrEndpoints stored{}, endpoints{};
    for (size_t i = 0; i < mode.field_count; ++i) {
        const Bc6hMode::Field& field = mode.fields[i];
        stored[field.endpoint][field.channel] |= int32_t(bits.take(field.bits) << field.lowest_bit);
    }
    for (int e = 0; e < 2 * mode.subsets(); ++e) {
        for (int c = 0; c < 3; ++c) {
            const bool difference = e > 0 && mode.has_differences();
            const int32_t value = difference ? stored[0][c] + sign_extend(stored[e][c], mode.bits[e][c]) : stored[e][c];
            endpoints[e][c] = unquantize<Signed>(value, mode.precision());
        }
    }
    return endpoints;
}

/// Scales 16 bits to the range of the finite half floats' bits.
template <bool Signed>
uint64_t half_between(int32_t a, int32_t b, int32_t weight) {
    const int32_t value = (64 * a + 32 + (b - a) * weight) >> 6;
    if constexpr (Signed) return uint64_t((std::abs(value) * 31 >> 5) | (value < 0 ? 0x8000 : 0));
    return uint64_t(value * 31 >> 6);
}

constexpr uint64_t half_alpha_one = uint64_t{0x3C00} << 48;

template <bool Signed, int IndexBits>
Texels<uint64_t> mix_bc6h(const HdrEndpoints& endpoints, const Partition& partition, Weights<IndexBits> weights) {
    Texels<uint64_t> texels;
    for (int i = 0; i < 16; ++i) {
        const size_t first = size_t{2} * partition.subset_of(i);
        const auto channel = [&](int c) {
            return half_between<Signed>(endpoints[first][c], endpoints[first + 1][c], int32_t(weights[i])) << (16 * c);
        };
        texels[i] = channel(0) | channel(1) | channel(2) | half_alpha_one;
    }
    return texels;
}

template <bool Signed>
Texels<uint64_t> decode_bc6h(const std::byte* block) {
    BitReader bits(block);
    uint64_t number = bits.take(2);
    if (number >= 2) number |= bits.take(3) << 2;
    const Bc6hMode& mode = bc6h_modes[number];
    if (mode.field_count == 0) {
        Texels<uint64_t> black;
        black.fill(half_alpha_one);
        return black;
    }
    const HdrEndpoints endpoints = read_bc6h_endpoints<Signed>(bits, mode);
    if (mode.subsets() == 1) return mix_bc6h<Signed>(endpoints, one_subset, Weights<4>(bits, one_subset, 1));
    const Partition& partition = two_subsets[bits.take(5)];
    return mix_bc6h<Signed>(endpoints, partition, Weights<3>(bits, partition, 2));
}

}  // namespace

Texels<uint64_t> decode_bc6h_ufloat(const std::byte* block) { return decode_bc6h<false>(block); }
Texels<uint64_t> decode_bc6h_float(const std::byte* block) { return decode_bc6h<true>(block); }

}  // namespace tessera::executor::bc
