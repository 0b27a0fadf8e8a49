// glm, in double precision, is the reference.
#include <glm/glm.hpp>

#include "tests/simd/checks.hpp"

namespace tessera::test {

namespace {

using glm::dmat3, glm::dmat4, glm::dvec3, glm::dvec4;

template <class T>
constexpr size_t doubles_in = sizeof(T) / sizeof(double);
template <>
constexpr size_t doubles_in<double> = 1;

/// The reference takes an operation's inputs as doubles and glm's types, and gives its outputs the same way.
template <class Result, class... Arguments>
void check_close(std::string_view name, const Columns& inputs, Result (*reference)(Arguments...)) {
    REQUIRE(find_operation(name).outputs == doubles_in<Result>);
    std::array<double, doubles_in<Result>> expected{};
    check_results(name, inputs, [&](size_t output, size_t row, uint32_t bits) {
        size_t column = 0;
        const auto next = [&]<class T>(std::type_identity<T> /*type*/) {
            std::array<double, doubles_in<T>> values{};
            for (double& value : values) value = float_of(inputs.at(column++)[row]);
            return std::bit_cast<T>(values);
        };
        if (output == 0) {
            const std::tuple<Arguments...> arguments{next(std::type_identity<Arguments>())...};
            expected = std::bit_cast<decltype(expected)>(std::apply(reference, arguments));
        }
        return std::abs(float_of(bits) - expected[output]) <= 4e-6 * (1 + std::abs(expected[output]));
    });
}
void check_close(std::string_view name, auto reference) {
    check_close(name, uniform_inputs(find_operation(name).inputs, -2, 2), +reference);
}

template <int N>
void check_inverse() {
    using Matrix = glm::mat<N, N, double>;
    // A heavy diagonal keeps the matrices far from singular.
    Columns inputs = uniform_inputs(size_t{N} * N, -1, 1);
    for (size_t i = 0; i < N; ++i) {
        for (uint32_t& word : inputs[i * (N + 1)]) word = bits_of(float_of(word) + N + 1);
    }
    const std::string type = "(Mat" + std::to_string(N) + ")";
    check_close("determinant" + type, inputs, +[](Matrix m) { return determinant(m); });
    check_close("inverse" + type, inputs, +[](Matrix m) { return inverse(m); });
}

constexpr dvec3 uniform(1, -2, 4);
constexpr dmat3 uniform_matrix(1, 2, 3, 4, 5, 6, 7, 8, 10);

}  // namespace

TEST_CASE("vectors work by component") {
    check_close("Vec3 +", [](dvec3 a, dvec3 b) { return a + b; });
    check_close("Vec3 -", [](dvec3 a, dvec3 b) { return a - b; });
    check_close("Vec3 *", [](dvec3 a, dvec3 b) { return a * b; });
    check_close("Vec3 /", [](dvec3 a, dvec3 b) { return a / b; });
    check_close("-(Vec3)", [](dvec3 a) { return -a; });
    check_close("abs(Vec3)", [](dvec3 a) { return abs(a); });
    check_close("floor(Vec3)", [](dvec3 a) { return floor(a); });
    check_close("pow(Vec3, 3)", [](dvec3 a) { return a * a * a; });
    check_close("min(Vec3)", [](dvec3 a, dvec3 b) { return min(a, b); });
    check_close("max(Vec3)", [](dvec3 a, dvec3 b) { return max(a, b); });
    check_close("clamp(Vec3)", [](dvec3 a, dvec3 low, dvec3 high) { return clamp(a, low, high); });
    check_close("fma(Vec3)", [](dvec3 a, dvec3 b, dvec3 c) { return a * b + c; });
    check_close("mix(Vec3)", [](dvec3 a, dvec3 b, dvec3 t) { return mix(a, b, t); });
    check_close("select(Vec3)", [](double m, dvec3 a, dvec3 b) { return bits_of(float(m)) % 2 == 1 ? a : b; });
}

TEST_CASE("vectors are built from pieces, as in GLSL") {
    check_close("constructors", [](dvec4 a) {
        return std::array{dvec4(a.z, a.w, a.x, a.y), dvec4(a.w, a.x, a.y, a.z), dvec4(uniform, 2), trunc(a)};
    });
}

TEST_CASE("glm's types and plain numbers mix with lanes") {
    check_close("glm operands", [](dvec3 v, double s) {
        return std::array{uniform + s,
                          s - uniform,
                          uniform * s,
                          s / uniform,
                          uniform - v,
                          v * uniform,
                          1.0 - v,
                          dvec3(dot(uniform, v)),
                          cross(uniform, v),
                          uniform_matrix * v,
                          uniform_matrix[2] * s};
    });
    check_close("mixed operands", [](dvec3 v, double s) {
        return std::array{mix(v, uniform, s),  mix(uniform, -uniform, s), mix(uniform, -uniform, v),
                          mix(v, -v, uniform), mix(uniform, v, 0.25),     step(0.5, v),
                          max(uniform, s),     clamp(v, 0.0, 1.0),        uniform * s + v};
    });
}

TEST_CASE("lengths and directions") {
    check_close("dot(Vec3)", [](dvec3 a, dvec3 b) { return dot(a, b); });
    check_close("cross(Vec3)", [](dvec3 a, dvec3 b) { return cross(a, b); });
    check_close("length(Vec3)", [](dvec3 a) { return length(a); });
    check_close("distance(Vec3)", [](dvec3 a, dvec3 b) { return distance(a, b); });
    check_close("normalize(Vec3)", [](dvec3 a) { return normalize(a); });
    check_close("reflect(Vec3)", [](dvec3 incident, dvec3 normal) { return reflect(incident, normal); });
}

TEST_CASE("refraction follows Snell's law") {
    const auto refract = [](float eta) {
        Columns inputs;
        for (const float value : {0.6F, 0.0F, -0.8F, 0.0F, 0.0F, 1.0F, eta}) inputs.push_back({bits_of(value)});
        const Columns out = evaluate("refract", inputs);
        return dvec3(float_of(out[0][0]), float_of(out[1][0]), float_of(out[2][0]));
    };
    CHECK(distance(refract(4.0F / 3), dvec3(0.8, 0, -0.6)) < 1e-6);
    CHECK(distance(refract(1), dvec3(0.6, 0, -0.8)) < 1e-6);
    CHECK(length(refract(2)) == 0);
}

TEST_CASE("matrices") {
    check_close("Mat3 +", [](dmat3 a, dmat3 b) { return a + b; });
    check_close("Mat3 *", [](dmat3 a, dmat3 b) { return a * b; });
    check_close("transpose(Mat3)", [](dmat3 m) { return transpose(m); });
    check_close("Mat3(Mat4)", [](dmat4 m) { return dmat3(m); });
    check_close("matrix and vector", [](dmat4 m, dvec4 v) { return std::array{m * v, v * m}; });
    check_inverse<2>();
    check_inverse<3>();
    check_inverse<4>();
}

}  // namespace tessera::test
