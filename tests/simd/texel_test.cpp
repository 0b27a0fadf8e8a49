// The references follow the Vulkan and Khronos Data Format specifications, in double precision.
#include <algorithm>

#include "tests/simd/checks.hpp"
#include "tests/support/formats.hpp"

namespace tessera::test {

namespace {

uint32_t largest_code(int bits) { return uint32_t((uint64_t{1} << bits) - 1); }
int32_t with_sign(uint32_t code, int bits) { return int32_t(code << (32 - bits)) >> (32 - bits); }

uint32_t code_of(const FormatInfo& format, const Columns& texels, size_t c, size_t row) {
    const FormatInfo::Channel channel = format.channels[c];
    return (texels[channel.offset / 32][row] >> (channel.offset % 32)) & largest_code(channel.bits);
}
Encoding encoding_of(const FormatInfo& format, size_t c) {
    return format.encoding == Encoding::Srgb && c == 3 ? Encoding::Unorm : format.encoding;
}

/// The sRGB code, not rounded, of a linear value.
double srgb_code(double value) {
    return 255 * (value <= 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055);
}

/// A float with five exponent bits and no sign, as if the top exponent were an ordinary one.
double small_float_size(uint32_t code, int mantissa) {
    const int exponent = int(code >> mantissa);
    const uint32_t significand = (code & largest_code(mantissa)) + (exponent == 0 ? 0 : 1U << mantissa);
    return std::ldexp(significand, std::max(exponent, 1) - 15 - mantissa);
}
float decode_small_float(uint32_t code, int mantissa) {
    if (code > 31U << mantissa) return not_a_number;
    return code == 31U << mantissa ? infinity : float(small_float_size(code, mantissa));
}
float decode_half(uint32_t code) { return decode_small_float(code & 0x7FFF, 10) * (code < 0x8000 ? 1.0F : -1.0F); }

/// Rounds to the nearest small float, ties to even, with no limit on the exponent.
double round_to_small_float(double value, int mantissa) {
    if (!std::isfinite(value) || value == 0) return value;
    const double step = std::ldexp(1.0, std::max(std::ilogb(value), -14) - mantissa);
    return std::nearbyint(value / step) * step;
}

/// Exact at -1, 0 and 1, and otherwise within a unit in the last place or so.
bool is_normalised(float value, double expected) {
    return expected == std::trunc(expected) ? value == expected : std::abs(value / expected - 1) <= 0x1p-23;
}

bool unpacks_to(const FormatInfo& format, size_t c, uint32_t code, uint32_t first_word, uint32_t result) {
    const int bits = format.channels[c].bits;
    const float value = float_of(result);
    switch (encoding_of(format, c)) {
        case Encoding::Unorm: return is_normalised(value, double(code) / largest_code(bits));
        case Encoding::Snorm:
            return is_normalised(value, std::max(double(with_sign(code, bits)) / largest_code(bits - 1), -1.0));
        case Encoding::Srgb:
            return code % 255 == 0 ? value * 255 == float(code) : std::abs(srgb_code(value) - code) <= 0.02;
        case Encoding::Uint: return result == code;
        case Encoding::Sint: return int32_t(result) == with_sign(code, bits);
        case Encoding::Float: return word_of(value) == word_of(bits == 32 ? float_of(code) : decode_half(code));
        case Encoding::Ufloat: return word_of(value) == word_of(decode_small_float(code, bits - 5));
        case Encoding::SharedExponent: return value == std::ldexp(code, int(first_word >> 27) - 24);
    }
    return false;
}

/// Scaling by `highest` in single precision may move a value that is almost halfway across the middle.
bool is_nearest_code(double code, double value, double highest) {
    return std::abs(code - value * highest) <= 0.5 + highest * 0x1p-24;
}

bool packs_to_half(float value, uint32_t code) {
    const double rounded = round_to_small_float(value, 10);
    return word_of(decode_half(code)) == word_of(std::abs(rounded) > 65504 ? value * infinity : float(rounded));
}

/// Unlike halves, these keep a finite value finite.
bool packs_to_ufloat(float value, int mantissa, uint32_t code) {
    const float result = decode_small_float(code, mantissa);
    if (std::isnan(value) || value == infinity) return word_of(result) == word_of(value);
    const double highest = small_float_size((31U << mantissa) - 1, mantissa);
    return result == std::clamp(round_to_small_float(value, mantissa), 0.0, highest);
}

bool packs_to(const FormatInfo& format, size_t c, uint32_t input, uint32_t code) {
    const int bits = format.channels[c].bits;
    const float value = float_of(input);
    const double number = std::isnan(value) ? 0 : value;
    const auto largest_signed = int32_t(largest_code(bits - 1));
    switch (encoding_of(format, c)) {
        case Encoding::Unorm: return is_nearest_code(code, std::clamp(number, 0.0, 1.0), largest_code(bits));
        case Encoding::Snorm:
            return is_nearest_code(with_sign(code, bits), std::clamp(number, -1.0, 1.0), largest_signed);
        case Encoding::Srgb: return std::abs(code - srgb_code(std::clamp(number, 0.0, 1.0))) <= 0.51;
        case Encoding::Uint: return code == std::min(input, largest_code(bits));
        case Encoding::Sint:
            return with_sign(code, bits) == std::clamp(int32_t(input), -largest_signed - 1, largest_signed);
        case Encoding::Float: return bits == 32 ? code == word_of(value) : packs_to_half(value, code);
        case Encoding::Ufloat: return packs_to_ufloat(value, bits - 5, code);
        case Encoding::SharedExponent: break;
    }
    return false;
}

uint32_t encode_shared_exponent(std::array<double, 3> color) {
    for (double& value : color) value = value > 0 ? std::min(value, 65408.0) : 0;
    const double highest = std::ranges::max(color);
    int exponent = highest > 0x1p-16 ? std::ilogb(highest) + 16 : 0;
    const auto mantissa = [&](double value) { return uint32_t(std::floor(std::ldexp(value, 24 - exponent) + 0.5)); };
    if (mantissa(highest) == 512) ++exponent;
    return uint32_t(exponent) << 27 | mantissa(color[2]) << 18 | mantissa(color[1]) << 9 | mantissa(color[0]);
}

/// Texels in which every channel of up to 16 bits takes every code. The bits outside the texel are noise.
Columns every_code(const FormatInfo& format) {
    const size_t rows = format.channels[0].bits == 16 ? 65536 : 2048;
    Columns texels = awkward_inputs(4);
    for (Column& column : texels) column.resize(rows);
    for (size_t c = 0; c < format.channel_count && format.channels[c].bits < 32; ++c) {
        const auto [offset, bits] = format.channels[c];
        for (size_t row = 0; row < rows; ++row) {
            uint32_t& word = texels[offset / 32][row];
            word &= ~(largest_code(bits) << (offset % 32));
            word |= (uint32_t(row * (2 * c + 1)) & largest_code(bits)) << (offset % 32);
        }
    }
    return texels;
}

void check_packing(const FormatInfo& format, const Columns& colors) {
    const Columns texels = evaluate("pack", colors, format.format);
    const auto accept = [&](size_t c, size_t row, uint32_t word) {
        if (c >= size_t(format.words()) && word != 0) return false;
        if (c >= format.channel_count) return true;
        if (format.encoding != Encoding::SharedExponent) {
            return packs_to(format, c, colors[c][row], code_of(format, texels, c, row));
        }
        return texels[0][row] ==
               encode_shared_exponent({float_of(colors[0][row]), float_of(colors[1][row]), float_of(colors[2][row])});
    };
    check_results("pack", colors, accept, format.format);
}

/// Grey colours at, just below and just above each value.
Columns around(size_t count, const std::function<double(uint32_t)>& value) {
    Column column;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t bits = bits_of(float(value(i)));
        column.insert(column.end(), {bits - 1, bits, bits + 1});
    }
    return {column, column, column, column};
}

/// The texel, in bytes, of one lane of four registers.
uint8_t texel_byte(Packet registers, size_t lane, size_t byte) {
    return uint8_t(registers[byte / 4 * 16 + lane] >> (byte % 4 * 8));
}

/// Word `word` of the bytes that `byte` gives.
uint32_t word_from(size_t word, auto byte) {
    uint32_t result = 0;
    for (size_t i = 0; i < 4; ++i) result |= uint32_t(byte(4 * word + i)) << (8 * i);
    return result;
}

}  // namespace

TEST_CASE("every code of every format unpacks to its value, and missing channels to 0, 0, 0, 1") {
    for (const FormatInfo& format : texel_formats) {
        const Columns texels = every_code(format);
        const uint32_t one = format.scalar_type() == ScalarType::Float ? bits_of(1) : 1;
        const auto accept = [&](size_t c, size_t row, uint32_t result) {
            if (c >= format.channel_count) return result == (c == 3 ? one : 0);
            return unpacks_to(format, c, code_of(format, texels, c, row), texels[0][row], result);
        };
        check_results("unpack", texels, accept, format.format);
    }
}

TEST_CASE("packing an unpacked texel keeps its value") {
    for (const FormatInfo& format : texel_formats) {
        const Columns colors = evaluate("unpack", every_code(format), format.format);
        const auto accept = [&](size_t c, size_t row, uint32_t result) {
            if (format.scalar_type() != ScalarType::Float) return result == colors[c][row];
            return word_of(float_of(result)) == word_of(float_of(colors[c][row]));
        };
        check_results("unpack", evaluate("pack", colors, format.format), accept, format.format);
    }
}

TEST_CASE("packing rounds to the nearest code, saturates, and is defined for NaN") {
    const Columns colors = awkward_inputs(4);
    for (const FormatInfo& format : texel_formats) check_packing(format, colors);
    check_packing(format_info(Format::Rgba8UnormSrgb), uniform_inputs(4, 0, 1, 1 << 15));
    check_packing(format_info(Format::Rgba8UnormSrgb), uniform_inputs(4, 0, 0.02F, 1 << 13));
    for (const Format format : {Format::R8Uint, Format::R8Sint, Format::R16Uint, Format::R16Sint}) {
        const auto near_limit = [](uint32_t i) { return (i % 2 == 0 ? 1U : ~0U) << (i / 2); };
        Column column;
        for (uint32_t i = 0; i < 64; ++i) {
            column.insert(column.end(), {near_limit(i) - 1, near_limit(i), near_limit(i) + 1});
        }
        check_packing(format_info(format), Columns(4, column));
    }
}

TEST_CASE("small floats round every tie to even") {
    for (const int mantissa : {10, 6, 5}) {
        const Columns ties = around(31U << mantissa, [&](uint32_t code) {
            return (small_float_size(code, mantissa) + small_float_size(code + 1, mantissa)) / 2;
        });
        check_packing(format_info(mantissa == 10 ? Format::R16Float : Format::Rg11b10Ufloat), ties);
    }
}

TEST_CASE("normalised ties round to even") {
    const Columns halves{{bits_of(0.5F)}, {bits_of(-0.5F)}, {0}, {bits_of(0.5F)}};
    CHECK(evaluate("pack", halves, Format::Rgba8Unorm)[0][0] == 0x80000080);
    CHECK(evaluate("pack", halves, Format::Rgba8Snorm)[0][0] == 0x4000C040);
    CHECK(evaluate("pack", halves, Format::Rgb10a2Unorm)[0][0] == 0x80000200);
    check_packing(format_info(Format::R8Unorm), around(255, [](uint32_t code) { return (code + 0.5) / 255; }));
}

TEST_CASE("a shared exponent rounds ties up, into the next exponent if need be") {
    const Columns ties =
        around(size_t{32} * 512, [](uint32_t i) { return std::ldexp(i % 512 + 0.5, int(i / 512) - 24); });
    check_packing(format_info(Format::Rgb9e5Ufloat), ties);
}

TEST_CASE("channels lie where the formats' names say") {
    const Columns color{{bits_of(1)}, {bits_of(0.25F)}, {0}, {bits_of(0.75F)}};
    CHECK(evaluate("pack", color, Format::Rgba8Unorm)[0][0] == 0xBF0040FF);
    CHECK(evaluate("pack", color, Format::Bgra8Unorm)[0][0] == 0xBFFF4000);
    CHECK(evaluate("pack", color, Format::Bgra8UnormSrgb)[0][0] == 0xBFFF8900);
    CHECK(evaluate("pack", color, Format::Rgb10a2Unorm)[0][0] == (2U << 30 | 256 << 10 | 1023));
    CHECK(evaluate("pack", color, Format::Rg11b10Ufloat)[0][0] == (13 << 17 | 15 << 6));
    CHECK(evaluate("pack", color, Format::Rgba16Float)[1][0] == 0x3A000000);
}

TEST_CASE("a format that is known when compiling converts as it does at run time") {
    check_packets("codecs differ", [](Packet /*in*/, size_t /*word*/) { return 0; });
}

TEST_CASE("any count of texels of any size loads and stores, and touches nothing beyond") {
    for (const Format format :
         {Format::R8Uint, Format::R16Uint, Format::R32Uint, Format::Rg32Uint, Format::Rgba32Uint}) {
        const size_t size = format_info(format).bytes;
        const auto loaded = [&](Packet in, size_t i) {
            return word_from(i / 16, [&](size_t byte) {
                const size_t lane = i % 16;
                return lane < in[64] % 17 && byte < size ? uint8_t(std::as_bytes(in)[lane * size + byte]) : 0;
            });
        };
        const auto stored = [&](Packet in, size_t i) {
            return word_from(i, [&](size_t byte) {
                return byte / size < in[64] % 17 ? texel_byte(in.subspan(80), byte / size, byte % size)
                                                 : uint8_t(std::as_bytes(in)[byte]);
            });
        };
        check_packets("load_texels", loaded, format);
        check_packets("store_texels", stored, format);
    }
}

}  // namespace tessera::test
