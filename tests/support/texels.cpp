#include "tests/support/texels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <stdexcept>

namespace tessera::test {

namespace {

uint32_t bit_field(const std::byte* texel, int offset, int bits) {
    uint64_t bytes = 0;
    std::memcpy(&bytes, texel + offset / 8, (offset % 8 + bits + 7) / 8);
    return uint32_t((bytes >> (offset % 8)) & ((uint64_t{1} << bits) - 1));
}

double finite_small_float(uint32_t code, int mantissa_bits) {
    const int exponent = int(code >> mantissa_bits) & 31;
    const double mantissa = std::ldexp(code & ((1U << mantissa_bits) - 1), -mantissa_bits);
    return exponent == 0 ? std::ldexp(mantissa, -14) : std::ldexp(1 + mantissa, exponent - 15);
}

double decode_channel(const FormatInfo& format, const std::byte* texel, int c) {
    const int bits = format.channels[c].bits;
    const uint32_t code = bit_field(texel, format.channels[c].offset, bits);
    const double range = std::ldexp(1, bits), unorm = code / (range - 1);
    const double with_sign = code >= range / 2 ? code - range : code;
    switch (format.encoding) {
        case Encoding::Unorm: return unorm;
        case Encoding::Srgb:
            if (c == 3) return unorm;
            return unorm <= 0.04045 ? unorm / 12.92 : std::pow((unorm + 0.055) / 1.055, 2.4);
        case Encoding::Snorm: return std::max(with_sign / (range / 2 - 1), -1.0);
        case Encoding::Uint: return code;
        case Encoding::Sint: return with_sign;
        case Encoding::Float:
            return bits == 32 ? std::bit_cast<float>(code) : std::copysign(finite_small_float(code, 10), with_sign);
        case Encoding::Ufloat: return finite_small_float(code, bits - 5);
        case Encoding::SharedExponent: break;
    }
    return std::ldexp(code, int(bit_field(texel, 27, 5)) - 24);
}

const std::byte* address(const Image& image, int x, int y) {
    if (uint32_t(x) >= image.width || uint32_t(y) >= image.height) throw std::out_of_range("no such pixel");
    const size_t index = size_t(y) * image.width + x;
    return reinterpret_cast<const std::byte*>(image.bytes.data()) + index * format_info(image.format).bytes;
}

}  // namespace

glm::dvec4 decode_texel(const FormatInfo& format, const std::byte* texel) {
    glm::dvec4 value(0, 0, 0, 1);
    for (int c = 0; c < format.channel_count; ++c) value[c] = decode_channel(format, texel, c);
    return value;
}

glm::dvec4 texel(const Image& image, int x, int y) {
    return decode_texel(format_info(image.format), address(image, x, y));
}

glm::uvec4 codes(const Image& image, int x, int y) {
    const FormatInfo& format = format_info(image.format);
    glm::uvec4 value(0);
    for (int c = 0; c < format.channel_count; ++c) {
        value[c] = bit_field(address(image, x, y), format.channels[c].offset, format.channels[c].bits);
    }
    return value;
}

bool near(const glm::dvec4& a, const glm::dvec4& b, double tolerance) {
    bool all = true;
    for (int c = 0; c < 4; ++c) all = all && std::abs(a[c] - b[c]) <= tolerance;
    return all;
}

}  // namespace tessera::test
