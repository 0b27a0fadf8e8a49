// Calls each build of shaders from tessera_shader_sources() directly, without a device.
#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "library.hpp"

using namespace tessera;

inline float offset = 0;
inline int table_builds = 0;
inline float counted(float value) {
    ++table_builds;
    return value;
}
inline std::vector<float>& weights() {
    static std::vector<float> values;
    return values;
}

namespace {

constexpr auto namesake = [](Input in) { return in.x + 200.0f; };

template <int N>
Shader times() {
    return make_fragment_shader([](Input in) { return in.x * float(N); });
}

float run(const Shader& shader, Isa isa, float x) {
    Register input{};
    Register output{};
    std::ranges::fill(input.lane, std::bit_cast<uint32_t>(x));
    LaneBits live = all_lanes;
    shader.functions[size_t(isa)](
        {.bindings = nullptr, .inputs = &input, .outputs = &output, .live = &live, .packets = 1});
    return std::bit_cast<float>(output.lane[lane_count - 1]);
}

void check_each_build(const Shader& shader, float x, float expected) {
    for (const Isa isa : supported_isas()) {
        CAPTURE(int(isa));
        CHECK(shader.compiled_for[size_t(isa)] == isa);
        CHECK(run(shader, isa, x) == expected);
    }
}

}  // namespace

TEST_CASE("each function is the build that it is said to be") {
    const Shader shader = make_fragment_shader([](Input) { return Float(float(Isa::TESSERA_TARGET_ISA)); });
    for (const Isa isa : supported_isas()) CHECK(run(shader, isa, 0) == float(isa));
}

TEST_CASE("lambdas with one signature are told apart") {
    check_each_build(make_fragment_shader([](Float x) { return x + 5.0f; }), 1, 6);
    check_each_build(make_fragment_shader([](Float x) { return x + 6.0f; }), 1, 7);
    check_each_build(times<2>(), 5, 10);
    check_each_build(times<3>(), 5, 15);
    check_each_build(make_fragment_shader(namesake), 1, 201);
    check_each_build(library_namesake(), 1, 101);
}

TEST_CASE("lambdas from one macro are never swapped") {
#define TWO_SHADERS \
    {make_fragment_shader([](Float x) { return x + 1.0f; }), make_fragment_shader([](Float x) { return x + 2.0f; })}
    const std::array<Shader, 2> shaders = TWO_SHADERS;
    for (const Isa isa : supported_isas()) {
        CHECK(run(shaders[0], isa, 10) == 11);
        CHECK(run(shaders[1], isa, 10) == 12);
    }
}

TEST_CASE("a header's shaders serve several files") {
    check_each_build(make_fragment_shader(plus_one), 1, 2);
    check_each_build(make_fragment_shader(plus_two), 1, 3);
    check_each_build(library_plus_one(), 1, 2);
    check_each_build(library_plus_two(), 1, 3);
}

TEST_CASE("a plainly compiled file's shaders work, and say how they were built") {
    const Shader shader = plain_plus_one();
    for (const Isa isa : supported_isas()) {
        CHECK(shader.compiled_for[size_t(isa)] == Isa::TESSERA_TARGET_ISA);
        CHECK(run(shader, isa, 1) == 2);
    }
}

TEST_CASE("a shader calls a function in another file, whose variables are initialised once") {
    CHECK(initialisations == 1);
    check_each_build(library_scaled(), 2, 6);
    scale = 4;
    check_each_build(library_scaled(), 2, 8);
}

TEST_CASE("all builds share variables with external linkage") {
    const Shader shader = make_fragment_shader([](Input in) { return in.x * weights().at(0) + offset; });
    offset = 7;
    weights().push_back(2);
    check_each_build(shader, 1, 9);
}

TEST_CASE("a static variable in a shader is initialised once by each build") {
    const Shader shader = make_fragment_shader([](Input in) {
        static const std::vector<float> table{counted(8)};
        return in.x + table[0];
    });
    check_each_build(shader, 1, 9);
    check_each_build(shader, 2, 10);
    CHECK(size_t(table_builds) == supported_isas().size());
}

TEST_CASE("an exception leaves a shader") {
    const Shader shader = make_fragment_shader([](Input in) {
        if (any(in.x > 1.0f)) throw TooBig("too big");
        return in.x;
    });
    check_each_build(shader, 1, 1);
    for (const Isa isa : supported_isas()) CHECK_THROWS_WITH_AS(run(shader, isa, 2), "too big", TooBig);
}
