// Parameters through which a fragment shader does what the pipeline has to know about beforehand.
#pragma once

#include <tessera/shader/parameter.hpp>
#include <tessera/simd/movement.hpp>
#include <tessera/simd/vector.hpp>

namespace tessera::inline TESSERA_TARGET {

/// `discard(alpha < 0.5F)` drops those fragments. Their lanes run on as helpers, so derivatives stay right.
class Discard {
public:
    static constexpr int binding_count = 0;
    static void declare(Shader& shader) { shader.traits.may_discard = true; }
    TESSERA_INLINE explicit Discard(const reflection::Context& context) : live_(context.live) {}

    /// Returns whether none of the packet's fragments is left, in which case the shader may return anything at once.
    TESSERA_INLINE bool operator()(const Bool& where) const { return (*live_ &= ~where.bits()) == 0; }

private:
    LaneBits* live_;
};

/// Differences across the 2x2 quad of pixels, of a Float or a vector. y runs down the picture.
class Derivatives {
public:
    static constexpr int binding_count = 0;
    static void declare(Shader& shader) { shader.traits.uses_derivatives = true; }
    TESSERA_INLINE explicit Derivatives(const reflection::Context& /*context*/) {}

    // These are not static, so that only a shader that has declared the parameter can call them.
    // NOLINTBEGIN(readability-convert-member-functions-to-static)
    [[nodiscard]] TESSERA_INLINE Float dx(const Float& a) const {
        return shuffle_quads<1, 1, 3, 3>(a) - shuffle_quads<0, 0, 2, 2>(a);
    }
    [[nodiscard]] TESSERA_INLINE Float dy(const Float& a) const {
        return shuffle_quads<2, 3, 2, 3>(a) - shuffle_quads<0, 1, 0, 1>(a);
    }
    // NOLINTEND(readability-convert-member-functions-to-static)

    template <int N>
    [[nodiscard]] TESSERA_INLINE Vec<Float, N> dx(const Vec<Float, N>& a) const {
        using Result = Vec<Float, N>;
        TESSERA_RETURN_COMPONENTS(Result, dx(a[i]));
    }
    template <int N>
    [[nodiscard]] TESSERA_INLINE Vec<Float, N> dy(const Vec<Float, N>& a) const {
        using Result = Vec<Float, N>;
        TESSERA_RETURN_COMPONENTS(Result, dy(a[i]));
    }
    [[nodiscard]] TESSERA_INLINE auto fwidth(const auto& a) const { return abs(dx(a)) + abs(dy(a)); }
};

/// Depth and stencil are tested and written before the shader runs, even if it discards or writes to a buffer.
struct EarlyFragmentTests {
    static constexpr int binding_count = 0;
    static void declare(Shader& shader) { shader.traits.early_fragment_tests = true; }
    TESSERA_INLINE explicit EarlyFragmentTests(const reflection::Context& /*context*/) {}
};

}  // namespace tessera::inline TESSERA_TARGET
