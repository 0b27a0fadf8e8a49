// Lengths and directions. Where there are two vectors, one of them may be glm's.
#pragma once

#include <tessera/simd/math/exponential.hpp>

namespace tessera::inline TESSERA_TARGET {

template <int N>
TESSERA_INLINE Float length(const Vec<Float, N>& a) {
    return sqrt(dot(a, a));
}
template <class A, class B>
    requires componentwise::Vectors<A, B>
TESSERA_INLINE Float distance(const A& a, const B& b) {
    return length(a - b);
}
/// The zero vector has no direction, and gives NaN.
template <int N>
TESSERA_INLINE Vec<Float, N> normalize(const Vec<Float, N>& a) {
    return a * inverse_sqrt(dot(a, a));
}

/// Unfused, so that a vector crossed with itself is exactly zero, and swapping the two only changes the sign.
TESSERA_INLINE Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// `normal` has length 1.
template <class A, class B>
    requires componentwise::Vectors<A, B>
TESSERA_INLINE componentwise::Result<A> reflect(const A& incident, const B& normal) {
    using Vector = componentwise::Result<A>;
    return fma(Vector(normal), dot(normal, incident) * -2.0F, Vector(incident));
}

/// Both vectors have length 1, and `eta` is the ratio of the indices of refraction. Total reflection gives zero.
template <class A, class B>
    requires componentwise::Vectors<A, B>
TESSERA_INLINE componentwise::Result<A> refract(const A& incident, const B& normal, const Float& eta) {
    using Vector = componentwise::Result<A>;
    const Float cosine = dot(normal, incident);
    const Float k = fma(eta * eta, fma(cosine, cosine, -1.0F), 1.0F);
    return select(k < 0.0F, Vector(0.0F), fma(Vector(normal), -fma(eta, cosine, sqrt(k)), incident * eta));
}

}  // namespace tessera::inline TESSERA_TARGET
