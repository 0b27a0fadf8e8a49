#include <tessera/simd/float_environment.hpp>

#if defined(__x86_64__)
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace tessera {

namespace {

#if defined(__x86_64__)
constexpr uint64_t default_control = 0x1F80;
uint64_t read_control() { return _mm_getcsr(); }
void write_control(uint64_t control) { _mm_setcsr(unsigned(control)); }
#elif defined(__aarch64__)
constexpr uint64_t default_control = 0;
uint64_t read_control() {
    uint64_t control = 0;
    asm volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}
void write_control(uint64_t control) { asm volatile("msr fpcr, %0" : : "r"(control)); }
#else
constexpr uint64_t default_control = FE_TONEAREST;
uint64_t read_control() { return uint64_t(std::fegetround()); }
void write_control(uint64_t control) { std::fesetround(int(control)); }
#endif

}  // namespace

DefaultFloatEnvironment::DefaultFloatEnvironment() : saved_(read_control()) { write_control(default_control); }

DefaultFloatEnvironment::~DefaultFloatEnvironment() { write_control(saved_); }

}  // namespace tessera
