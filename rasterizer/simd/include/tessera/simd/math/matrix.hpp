// Transposes, determinants and inverses. A singular matrix has infinities or NaN for an inverse.
#pragma once

#include <tessera/simd/math/geometric.hpp>

namespace tessera::inline TESSERA_TARGET {

template <int N>
TESSERA_INLINE Mat<N> transpose(const Mat<N>& m) {
    Mat<N> result;
    TESSERA_EACH_COMPONENT(i, N) { TESSERA_EACH_COMPONENT(row, N) result[i][row] = m[row][i]; }
    return result;
}

/// The transposed inverse times the determinant. For a Mat3, this is what carries normals.
TESSERA_INLINE Mat2 cofactors(const Mat2& m) { return {Vec2(m[1].y, -m[1].x), Vec2(-m[0].y, m[0].x)}; }
TESSERA_INLINE Mat3 cofactors(const Mat3& m) { return {cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])}; }
TESSERA_INLINE Mat4 cofactors(const Mat4& m) {
    const Vec3 a = m[0].xyz(), b = m[1].xyz(), c = m[2].xyz(), d = m[3].xyz();
    // The 2x2 minors of the first two columns, and of the last two: those without the last row, and those with it.
    const Vec3 ab = cross(a, b), ab_w = a * m[1].w - b * m[0].w;
    const Vec3 cd = cross(c, d), cd_w = c * m[3].w - d * m[2].w;
    return {Vec4(cross(b, cd_w) + cd * m[1].w, -dot(b, cd)), Vec4(cross(cd_w, a) - cd * m[0].w, dot(a, cd)),
            Vec4(cross(d, ab_w) + ab * m[3].w, -dot(d, ab)), Vec4(cross(ab_w, c) - ab * m[2].w, dot(c, ab))};
}

template <int N>
TESSERA_INLINE Float determinant(const Mat<N>& m) {
    return dot(m[0], cofactors(m)[0]);
}
template <int N>
TESSERA_INLINE Mat<N> inverse(const Mat<N>& m) {
    const Mat<N> scaled = cofactors(m);
    return transpose(scaled) * (1.0F / dot(m[0], scaled[0]));
}

}  // namespace tessera::inline TESSERA_TARGET
