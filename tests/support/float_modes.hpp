// This thread's floating-point modes. Standard C++ cannot flush denormals, but std::fenv_t holds the register that
// does, under a name that depends on the CPU. Where it has neither name below, only rounding is covered.
#pragma once

#include <cfenv>
#include <cstdint>
#include <utility>

namespace tessera::test {

/// Makes this thread take denormal operands and results as zero.
template <class Environment = std::fenv_t>
void flush_denormals() {
    Environment environment{};
    std::fegetenv(&environment);
    if constexpr (requires { environment.__mxcsr; }) environment.__mxcsr |= 0x8040U;
    if constexpr (requires { environment.__fpcr; }) environment.__fpcr |= 1U << 24;
    std::fesetenv(&environment);
}

/// The rounding mode, and the whole register but for the flags that record exceptions.
template <class Environment = std::fenv_t>
std::pair<int, uint64_t> float_modes() {
    Environment environment{};
    std::fegetenv(&environment);
    uint64_t control = 0;
    if constexpr (requires { environment.__mxcsr; }) control = environment.__mxcsr & ~0x3FU;
    if constexpr (requires { environment.__fpcr; }) control = environment.__fpcr;
    return {std::fegetround(), control};
}

}  // namespace tessera::test
