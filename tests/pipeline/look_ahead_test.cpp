// Lookups that are made ahead or together, against those that are made one at a time.
#include <doctest/doctest.h>

#include <tessera/shader.hpp>

#include "tests/pipeline/model/texture.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/random.hpp"

namespace tessera::test {
namespace {

struct Inputs {
    Vec4 color, uv;
};
using Filter2D = TextureSampler<0, 1>;

/// A bias or a level that is given in lanes is never guessed.
template <bool Ahead>
Vec4 look(const auto& map, Filter2D sampler, const Vec2& at, const auto&... layer) {
    return Ahead ? map.sample(sampler, {at, layer...}) : map.sample_bias(sampler, {at, layer...}, 0.0F);
}

/// Each is a way for a guess to be right or wrong. The first lookup is the one that is guessed.
template <bool Ahead>
constexpr auto lookups = [](const Inputs& in, Texture2D<0, 0> map, Filter2D sampler, PushConstants<glm::vec4> choice) {
    const auto at = [&](const Vec2& uv) { return look<Ahead>(map, sampler, uv); };
    const auto at_level = [&](float level) {
        return map.sample_level(sampler, in.uv.xy(), std::conditional_t<Ahead, float, Float>(level));
    };
    Vec4 first;
    switch (int(choice->x)) {
        case 0: first = at(in.uv.xy()); break;
        case 1: first = at(in.uv.xy() * 2); break;
        case 2: first = at(Vec2(0.3F)); break;
        case 3: first = at(min(in.uv.xy(), 0.7F)); break;
        case 4: first = at_level(1.5F); break;
        case 5: first = at_level(-0.0F); break;
        default: first = in.color.x[0] > 0.5F ? at(in.uv.zw()) : Vec4(0.0F);
    }
    return first + at(in.uv.xy()) * 3 + at_level(1) * 7;
};

struct LayeredInputs {
    Vec2 unused;
    Flat<Int> layer;
    Vec2 uv;
};
constexpr auto place_layered = [](Vec4 position, Vec4 color, Vec4 uv) {
    return VertexOutput{position, LayeredInputs{color.xy(), Int(color.z * 4), uv.xy()}};
};
template <bool Ahead>
constexpr auto layered_lookup = [](const LayeredInputs& in, Texture2DArray<0, 0> map, Filter2D sampler) {
    return look<Ahead>(map, sampler, in.uv, Int(in.layer));
};

template <bool Together>
constexpr auto filter = [](const Inputs& in, Texture2D<0, 0> map, Filter2D sampler) {
    std::array<Vec2, 11> taps;
    for (size_t i = 0; i < taps.size(); ++i) taps[i] = in.uv.xy() * (1 + 0.1F * float(i));
    const auto implicit = map.sample(sampler, taps), at_level = map.sample_level(sampler, taps, in.color.x);
    Vec4 sum(0.0F);
    for (size_t i = 0; i < taps.size(); ++i) {
        sum = sum * 0.5F + (Together ? implicit[i] : map.sample_bias(sampler, taps[i], 0.0F));
        sum = sum * 0.5F + (Together ? at_level[i] : map.sample_level(sampler, taps[i], in.color.x));
    }
    return sum;
};

/// In perspective. Every third has the same coordinates at all corners.
Vertices any_triangles(Random& random) {
    const auto any_vector = [&] {
        return glm::vec4(random.real(0, 1), random.real(0, 1), random.real(0, 1), random.real(0, 1));
    };
    Vertices vertices(90);
    for (size_t i = 0; i < vertices.size(); ++i) {
        const glm::vec4 uv = i % 9 == 1 || i % 9 == 2 ? vertices[i - 1].uv : any_vector() * 3.0F;
        vertices[i] = {Pixels()(random.real(-9, 73), random.real(-9, 73), 0.5F, random.real(1, 3)), any_vector(), uv};
    }
    return vertices;
}

void check_same(Draw draw, const Shader& other, uint32_t layers = 1) {
    const auto noise = [](glm::ivec3 at, int level) {
        Random random(uint32_t(at.x + 100 * at.y + 10'000 * at.z + 100'000 * level));
        return glm::vec4(random.real(0, 1), random.real(0, 1), random.real(0, 1), 1);
    };
    const Texture texture = Pattern{.size = {64, 32, layers}, .color = noise, .levels = 5}.upload(shared_device());
    constexpr AddressMode repeat = AddressMode::Repeat;
    draw.bindings =
        sampled(shared_device(), texture, {repeat, repeat, repeat, Filter::Linear, Filter::Linear, Filter::Linear});
    Random random(3);
    draw.vertices = any_triangles(random);
    draw.blend = additive_blending;
    Frame frame{.formats = {Format::Rgba32Float}, .draws = {draw}};
    const Image first = render(frame).color();
    CHECK(texel(first, 32, 32).r > 0);
    frame.draws[0].fragment = other;
    CHECK(render(frame).color() == first);
}

TEST_CASE("a lookup gives the same whether it was guessed rightly, wrongly or not at all") {
    for (int choice = 0; choice < 7; ++choice) {
        INFO("choice ", choice);
        check_same({.fragment = make_fragment_shader(lookups<true>), .parameters = glm::vec4(float(choice))},
                   make_fragment_shader(lookups<false>));
    }
    check_same({.vertex = make_vertex_shader(place_layered), .fragment = make_fragment_shader(layered_lookup<true>)},
               make_fragment_shader(layered_lookup<false>), 3);
}

TEST_CASE("taps that are sampled together get what each would get alone") {
    check_same({.fragment = make_fragment_shader(filter<true>)}, make_fragment_shader(filter<false>));
}

}  // namespace
}  // namespace tessera::test
