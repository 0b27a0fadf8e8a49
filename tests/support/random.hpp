// Seeded random numbers that are the same with every standard library.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

namespace tessera::test {

/// The standard fixes this engine's output but not its distributions', so the few that are needed are here.
class Random {
public:
    explicit Random(uint32_t seed) : engine_(seed) {}
    uint32_t bits() { return uint32_t(engine_()); }
    uint32_t below(size_t count) { return uint32_t(bits() % count); }
    int between(int low, int high) { return low + int(below(size_t(high - low) + 1)); }
    bool one_in(uint32_t count) { return below(count) == 0; }
    float real(float low, float high) { return low + (high - low) * float(bits() >> 8) * 0x1p-24F; }
    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

private:
    std::mt19937 engine_;
};

}  // namespace tessera::test
