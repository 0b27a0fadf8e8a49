// Vectors and matrices with one value for each lane. glm's types, which are the same in all lanes, convert to them.
#pragma once

#include <glm/mat2x2.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <tessera/simd/lanes.hpp>

#define TESSERA_EACH_COMPONENT(i, count) _Pragma("GCC unroll 4") for (int i = 0; (i) < (count); ++(i))
#define TESSERA_RETURN_COMPONENTS(Type, expression)                 \
    Type result;                                                    \
    TESSERA_EACH_COMPONENT(i, Type::size) result[i] = (expression); \
    return result

namespace tessera::inline TESSERA_TARGET {

template <class T, int N>
struct Vec;

template <class T, int N>
struct Components;
template <class T>
struct Components<T, 2> {
    T x, y;
};
template <class T>
struct Components<T, 3> {
    T x, y, z;
};
template <class T>
struct Components<T, 4> {
    T x, y, z, w;
};

/// How many components a constructor's argument supplies.
template <class T>
inline constexpr int component_count = 1;
template <class T>
    requires requires { typename T::Component; }
inline constexpr int component_count<T> = T::size;
template <int N, class S, glm::qualifier Q>
inline constexpr int component_count<glm::vec<N, S, Q>> = N;

// A vector with a vector, and with a scalar on either side.
#define TESSERA_VECTOR_OPERATOR(op)                                                                                \
    TESSERA_INLINE friend Vec operator op(const Vec& a, const Vec& b) {                                            \
        TESSERA_RETURN_COMPONENTS(Vec, a[i] op b[i]);                                                              \
    }                                                                                                              \
    TESSERA_INLINE friend Vec operator op(const Vec& a, const T& b) { TESSERA_RETURN_COMPONENTS(Vec, a[i] op b); } \
    TESSERA_INLINE friend Vec operator op(const T& a, const Vec& b) { TESSERA_RETURN_COMPONENTS(Vec, a op b[i]); } \
    TESSERA_INLINE Vec& operator op##=(const Vec & b) { return *this = *this op b; }                               \
    TESSERA_INLINE Vec& operator op##=(const T & b) { return *this = *this op b; }

template <class T, int N>
struct Vec : Components<T, N> {
    using Component = T;
    using Scalar = typename T::Scalar;
    static constexpr int size = N;

    Vec() = default;
    TESSERA_INLINE explicit Vec(const T& all) { TESSERA_EACH_COMPONENT(i, N)(*this)[i] = all; }
    TESSERA_INLINE Vec(const glm::vec<N, Scalar>& uniform) { TESSERA_EACH_COMPONENT(i, N)(*this)[i] = uniform[i]; }
    template <class U>
    TESSERA_INLINE explicit Vec(const Vec<U, N>& other) {
        TESSERA_EACH_COMPONENT(i, N)(*this)[i] = T(other[i]);
    }
    /// From scalars and shorter vectors, as in GLSL: Vec4(position, 0, 1).
    template <class... Pieces>
        requires(sizeof...(Pieces) > 1 && (component_count<Pieces> + ...) == N)
    TESSERA_INLINE Vec(const Pieces&... pieces) {
        fill<0>(pieces...);
    }

    TESSERA_INLINE T& operator[](int i) { return component(*this, i); }
    TESSERA_INLINE const T& operator[](int i) const { return component(*this, i); }

    [[nodiscard]] TESSERA_INLINE Vec<T, 2> xy() const { return {this->x, this->y}; }
    [[nodiscard]] TESSERA_INLINE Vec<T, 2> zw() const { return {this->z, this->w}; }
    [[nodiscard]] TESSERA_INLINE Vec<T, 3> xyz() const { return {this->x, this->y, this->z}; }
    [[nodiscard]] TESSERA_INLINE Vec<T, 3> rgb() const { return xyz(); }

    TESSERA_VECTOR_OPERATOR(+)
    TESSERA_VECTOR_OPERATOR(-)
    TESSERA_VECTOR_OPERATOR(*)
    TESSERA_VECTOR_OPERATOR(/)
    TESSERA_INLINE friend Vec operator-(const Vec& a) { TESSERA_RETURN_COMPONENTS(Vec, -a[i]); }

    TESSERA_INLINE friend Vec select(const Bool& m, const Vec& a, const Vec& b) {
        TESSERA_RETURN_COMPONENTS(Vec, select(m, a[i], b[i]));
    }
    TESSERA_INLINE friend Vec min(const Vec& a, const Vec& b) { TESSERA_RETURN_COMPONENTS(Vec, min(a[i], b[i])); }
    TESSERA_INLINE friend Vec max(const Vec& a, const Vec& b) { TESSERA_RETURN_COMPONENTS(Vec, max(a[i], b[i])); }
    TESSERA_INLINE friend Vec min(const Vec& a, const T& b) { return min(a, Vec(b)); }
    TESSERA_INLINE friend Vec max(const Vec& a, const T& b) { return max(a, Vec(b)); }
    TESSERA_INLINE friend Vec clamp(const Vec& a, const Vec& low, const Vec& high) { return min(max(a, low), high); }
    TESSERA_INLINE friend Vec clamp(const Vec& a, const T& low, const T& high) { return min(max(a, low), high); }
    TESSERA_INLINE friend Vec abs(const Vec& a) { TESSERA_RETURN_COMPONENTS(Vec, abs(a[i])); }
    TESSERA_INLINE friend Vec fma(const Vec& a, const Vec& b, const Vec& c) {
        TESSERA_RETURN_COMPONENTS(Vec, fma(a[i], b[i], c[i]));
    }
    TESSERA_INLINE friend Vec fma(const Vec& a, const T& b, const Vec& c) { return fma(a, Vec(b), c); }
    TESSERA_INLINE friend T dot(const Vec& a, const Vec& b) {
        T sum = a[0] * b[0];
        TESSERA_EACH_COMPONENT(i, N - 1) sum = fma(a[i + 1], b[i + 1], sum);
        return sum;
    }

private:
    TESSERA_INLINE static auto& component(auto& self, int i) {
        if constexpr (N > 3) {
            if (i == 3) return self.w;
        }
        if constexpr (N > 2) {
            if (i == 2) return self.z;
        }
        return i == 1 ? self.y : self.x;
    }
    template <int At, class Piece>
    TESSERA_INLINE void fill(const Piece& piece, const auto&... rest) {
        if constexpr (std::is_arithmetic_v<Piece>) {
            (*this)[At] = static_cast<Scalar>(piece);
        } else if constexpr (component_count<Piece> == 1) {
            (*this)[At] = T(piece);
        } else {
            TESSERA_EACH_COMPONENT(i, component_count<Piece>)(*this)[At + i] = T(piece[i]);
        }
        if constexpr (sizeof...(rest) > 0) fill<At + component_count<Piece>>(rest...);
    }
};

#undef TESSERA_VECTOR_OPERATOR

using Vec2 = Vec<Float, 2>;
using Vec3 = Vec<Float, 3>;
using Vec4 = Vec<Float, 4>;
using IVec2 = Vec<Int, 2>;
using IVec3 = Vec<Int, 3>;
using IVec4 = Vec<Int, 4>;
using UVec2 = Vec<UInt, 2>;
using UVec3 = Vec<UInt, 3>;
using UVec4 = Vec<UInt, 4>;

// A glm vector with a Float on either side.
#define TESSERA_UNIFORM_OPERATOR(op)                                                                                \
    template <int N>                                                                                                \
    TESSERA_INLINE Vec<Float, N> operator op(const glm::vec<N, float>& a, const std::derived_from<Float> auto& b) { \
        return Vec<Float, N>(a) op b;                                                                               \
    }                                                                                                               \
    template <int N>                                                                                                \
    TESSERA_INLINE Vec<Float, N> operator op(const std::derived_from<Float> auto& a, const glm::vec<N, float>& b) { \
        return a op Vec<Float, N>(b);                                                                               \
    }
TESSERA_UNIFORM_OPERATOR(+)
TESSERA_UNIFORM_OPERATOR(-)
TESSERA_UNIFORM_OPERATOR(*)
TESSERA_UNIFORM_OPERATOR(/)
#undef TESSERA_UNIFORM_OPERATOR

/// A square matrix of columns.
template <int N>
struct Mat {
    using Column = Vec<Float, N>;
    static constexpr int size = N;
    Column column[N];

    Mat() = default;
    template <std::convertible_to<Column>... Columns>
        requires(sizeof...(Columns) == N)
    TESSERA_INLINE Mat(const Columns&... columns) : column{columns...} {}
    TESSERA_INLINE Mat(const glm::mat<N, N, float>& uniform) { TESSERA_EACH_COMPONENT(i, N) column[i] = uniform[i]; }
    /// The upper left part of a larger matrix.
    template <int Larger>
        requires(Larger > N)
    TESSERA_INLINE explicit Mat(const Mat<Larger>& other) {
        TESSERA_EACH_COMPONENT(i, N) { TESSERA_EACH_COMPONENT(row, N) column[i][row] = other[i][row]; }
    }

    TESSERA_INLINE Column& operator[](int i) { return column[i]; }
    TESSERA_INLINE const Column& operator[](int i) const { return column[i]; }

    TESSERA_INLINE friend Mat operator+(const Mat& a, const Mat& b) { TESSERA_RETURN_COMPONENTS(Mat, a[i] + b[i]); }
    TESSERA_INLINE friend Mat operator*(const Mat& a, const Float& b) { TESSERA_RETURN_COMPONENTS(Mat, a[i] * b); }
    TESSERA_INLINE friend Mat operator*(const Float& a, const Mat& b) { return b * a; }
    TESSERA_INLINE friend Mat operator*(const Mat& a, const Mat& b) { TESSERA_RETURN_COMPONENTS(Mat, a * b[i]); }
    TESSERA_INLINE friend Column operator*(const Mat& m, const Column& v) { return combine(m, v); }
    TESSERA_INLINE friend Column operator*(const Column& v, const Mat& m) {
        TESSERA_RETURN_COMPONENTS(Column, dot(v, m[i]));
    }

    /// The columns weighted by v. The last comes first, so that a point's w of 1 costs nothing.
    TESSERA_INLINE static Column combine(const auto& columns, const Column& v) {
        Column result;
        TESSERA_EACH_COMPONENT(row, N) {
            Float sum = Float(columns[N - 1][row]) * v[N - 1];
            TESSERA_EACH_COMPONENT(i, N - 1) sum = fma(Float(columns[i][row]), v[i], sum);
            result[row] = sum;
        }
        return result;
    }
};

using Mat2 = Mat<2>;
using Mat3 = Mat<3>;
using Mat4 = Mat<4>;

template <int N>
TESSERA_INLINE Vec<Float, N> operator*(const glm::mat<N, N, float>& m, const Vec<Float, N>& v) {
    return Mat<N>::combine(m, v);
}
template <int N>
TESSERA_INLINE Mat<N> operator*(const glm::mat<N, N, float>& m, const std::derived_from<Float> auto& weight) {
    return Mat<N>(m) * weight;
}
template <int N>
TESSERA_INLINE Mat<N> operator*(const std::derived_from<Float> auto& weight, const glm::mat<N, N, float>& m) {
    return m * weight;
}

}  // namespace tessera::inline TESSERA_TARGET
