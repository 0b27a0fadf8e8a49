// Turns a fuzzer's bytes into decisions, so that any input is a nearly valid case and needs no corpus to start from.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <span>
#include <vector>

namespace tessera::fuzz {

/// Once the bytes run out, each decision is its first and most ordinary option.
class Choices {
public:
    explicit Choices(std::span<const uint8_t> bytes) : rest_(bytes) {}

    uint8_t byte() {
        if (rest_.empty()) return 0;
        const uint8_t first = rest_.front();
        rest_ = rest_.subspan(1);
        return first;
    }
    std::vector<uint8_t> bytes(size_t count) {
        std::vector<uint8_t> result(count);
        std::ranges::generate(result, [&] { return byte(); });
        return result;
    }
    uint32_t word() { return below_bits(32); }

    uint32_t below(size_t count) { return count <= 1 ? 0 : below_bits(int(std::bit_width(count)) + 1) % count; }
    bool one_in(uint32_t count) { return below(count) == count - 1; }
    template <class T>
    T among(std::initializer_list<T> options) {
        return options.begin()[below(options.size())];
    }
    auto& element(auto& list) { return list[below(list.size())]; }

    /// How often the three below go beyond what is usual. Most cases must be valid, or nothing past the checks runs.
    bool rarely() { return one_in(64); }

    /// Up to `last`, but rarely any value of the underlying type.
    template <class Enum>
    Enum enumerator(Enum last) {
        return Enum(rarely() ? byte() : below(uint32_t(last) + 1));
    }

    /// `usual`, but rarely just beside it, or near a power of two where arithmetic overflows.
    uint32_t near(uint32_t usual) {
        if (!rarely()) return usual;
        const uint32_t base = among({usual, 0U, 1U << 8, 1U << 14, 1U << 16, 1U << 24, 1U << 30, 1U << 31});
        return base + below(5) - 2;
    }

    /// From `low` to `high`, but rarely any float at all.
    float real(float low = -2, float high = 2) {
        using Limits = std::numeric_limits<float>;
        if (!rarely()) return low + (high - low) * float(byte() ^ 128) / 256;
        const float sign = one_in(2) ? -1 : 1;
        const float any = std::bit_cast<float>(word());
        return sign * among({any, 0.0F, 1e-20F, 1e9F, 1e20F, Limits::denorm_min(), Limits::max(), Limits::infinity(),
                             Limits::quiet_NaN()});
    }

private:
    uint32_t below_bits(int bits) {
        uint32_t value = 0;
        for (int shift = 0; shift < std::min(bits, 32); shift += 8) value |= uint32_t{byte()} << shift;
        return value;
    }

    std::span<const uint8_t> rest_;
};

/// Each target defines this. It returns whether the case was accepted, or false for a refusal that is in the contract.
/// Any exception that leaves it is a fault.
bool run_case(Choices& choices);

}  // namespace tessera::fuzz
