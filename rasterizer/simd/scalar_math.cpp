#include <tessera/simd/math.hpp>
#include <tessera/simd/scalar_math.hpp>

namespace tessera::exact {

// Each evaluates a packet and keeps one lane; the compiler drops the registers that nothing reads.
float sin(float angle) { return tessera::sin(Float(angle))[0]; }
float cos(float angle) { return tessera::cos(Float(angle))[0]; }
float tan(float angle) { return tessera::tan(Float(angle))[0]; }
float asin(float a) { return tessera::asin(Float(a))[0]; }
float acos(float a) { return tessera::acos(Float(a))[0]; }
float atan2(float y, float x) { return tessera::atan2(Float(y), Float(x))[0]; }

float exp2(float a) { return tessera::exp2(Float(a))[0]; }
float log2(float a) { return tessera::log2(Float(a))[0]; }
float pow(float base, float exponent) { return tessera::pow(Float(base), Float(exponent))[0]; }

float linear_from_srgb(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : pow((encoded + 0.055F) / 1.055F, 2.4F);
}

const std::array<float, 256>& linear_from_srgb_bytes() {
    static const auto table = [] {
        std::array<float, 256> linear{};
        for (size_t i = 0; i < linear.size(); ++i) linear[i] = linear_from_srgb(float(i) / 255);
        return linear;
    }();
    return table;
}

}  // namespace tessera::exact
