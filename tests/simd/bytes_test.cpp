// In these references in[16 * r + lane] is a lane of input register r, and i counts the output's words the same way.
#include <algorithm>
#include <bit>
#include <cmath>

#include "tests/simd/checks.hpp"

namespace tessera::test {

namespace {

int byte_of(uint32_t word, size_t byte) { return uint8_t(word >> (8 * byte)); }
int signed_byte_of(uint32_t word, size_t byte) { return (byte_of(word, byte) ^ 128) - 128; }
int half_of(uint32_t word, size_t half) { return int16_t(word >> (16 * half)); }
int half_product(Packet in, size_t i, size_t half) { return half_of(in[i], half) * half_of(in[16 + i], half); }
uint32_t from_halves(auto half) { return uint16_t(half(0)) | uint32_t(half(1)) << 16; }
uint32_t from_bytes(auto byte) {
    return from_halves([&](size_t half) { return byte(2 * half) | byte(2 * half + 1) << 8; });
}

}  // namespace

TEST_CASE("bytes transpose, from registers and from memory") {
    check_packets("transpose_bytes", [](Packet in, size_t i) {
        return from_bytes([&](size_t k) { return byte_of(in[16 * k + i % 16], i / 16); });
    });
    check_packets("gather_transposed_bytes", [](Packet in, size_t i) {
        return from_bytes([&](size_t k) { return byte_of(in[(in[64 + i % 16] >> (k % 2 * 5)) % 32 + k / 2], i / 16); });
    });
}

TEST_CASE("arithmetic on bytes saturates") {
    check_packets("subtract_bytes(UInt)", [](Packet in, size_t i) {
        return from_bytes([&](size_t k) { return std::max(byte_of(in[i], k) - byte_of(in[16 + i], k), 0); });
    });
    check_packets("dot_bytes(UInt)", [](Packet in, size_t i) {
        const auto product = [&](size_t k) { return byte_of(in[i], k) * signed_byte_of(in[16 + i], k); };
        return from_halves([&](size_t k) { return std::clamp(product(2 * k) + product(2 * k + 1), -32768, 32767); });
    });
}

TEST_CASE("bytes compare as unsigned numbers") {
    check_packets("min_bytes(UInt)", [](Packet in, size_t i) {
        return from_bytes([&](size_t k) { return std::min(byte_of(in[i], k), byte_of(in[16 + i], k)); });
    });
    check_packets("max_bytes(UInt)", [](Packet in, size_t i) {
        return from_bytes([&](size_t k) { return std::max(byte_of(in[i], k), byte_of(in[16 + i], k)); });
    });
}

TEST_CASE("bytes are read from a table, from their own word and from memory") {
    const auto byte_at = [](Packet in, size_t at) { return byte_of(in[at / 4], at % 4); };
    check_packets("lookup_bytes", [=](Packet in, size_t i) {
        return from_bytes([&](size_t k) { return byte_at(in, byte_of(in[16 + i], k) % 16); });
    });
    check_packets("spread_byte", [](Packet in, size_t i) {
        return from_bytes([&](size_t /*byte*/) { return byte_of(in[i % 16], i / 16 * 3); });
    });
    check_packets("load_bytes", [=](Packet in, size_t i) { return uint32_t(byte_at(in, 3 + i)); });
}

TEST_CASE("arithmetic on halves wraps") {
    check_packets("dot_halves(UInt)", [](Packet in, size_t i) {
        return uint32_t(half_product(in, i, 0)) + uint32_t(half_product(in, i, 1));
    });
    check_packets("multiply_halves(UInt)", [](Packet in, size_t i) {
        return from_halves([&](size_t k) { return (half_product(in, i, k) + 0x4000) >> 15; });
    });
}

TEST_CASE("halves widen to floats exactly") {
    const auto widened = [](uint32_t word, size_t k) {
        const auto half = uint32_t(half_of(word, k));
        const uint32_t sign = half & 0x80000000, exponent = (half >> 10) & 31, mantissa = half & 1023;
        if (exponent == 31) return sign | (mantissa == 0 ? 0x7F800000 : 0x7FC00000 | mantissa << 13);
        const float size =
            exponent == 0 ? std::ldexp(float(mantissa), -24) : std::ldexp(float(mantissa + 1024), int(exponent) - 25);
        return sign | std::bit_cast<uint32_t>(size);
    };
    check_packets("halves_to_floats", [&](Packet in, size_t i) { return widened(in[i % 16], i / 16); });
    check_packets("load_half_float_quads",
                  [&](Packet in, size_t i) { return widened(in[in[64 + i / 4] % 63 + i % 4 / 2], i % 2); });
}

TEST_CASE("bytes move within their word") {
    check_packets("shuffle_bytes", [](Packet in, size_t i) { return in[i] >> 24 | (in[i] & 0xFF) * 0x01010000; });
}

TEST_CASE("packing clamps each number to a byte") {
    check_packets("pack_bytes", [](Packet in, size_t i) {
        constexpr std::array shifts{0, 22, 15, 23};
        return from_bytes(
            [&](size_t k) { return uint32_t(std::clamp(int32_t(in[16 * k + i]) >> shifts.at(k), 0, 255)); });
    });
}

}  // namespace tessera::test
