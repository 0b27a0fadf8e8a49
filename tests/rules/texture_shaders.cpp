#include <stdexcept>
#include <tessera/shader.hpp>

#include "tests/rules/shaders.hpp"

namespace tessera::test::shaders {

namespace {

struct Arguments {
    Vec4 color, uv;
};
struct Colored {
    Position position;
    Vec4 color;
};
using Parameters = PushConstants<glm::vec4>;
using Plain2D = Texture2D<0, 0>;

/// What a lookup has to work with.
template <class Texture, class Sampler>
struct Call {
    const Texture& texture;
    const Sampler& sampler;
    const Vec4 &color, &uv;
    int component;

    /// `uv` as this texture's coordinates, of floats or integers.
    template <class T = Float>
    [[nodiscard]] auto at() const {
        if constexpr (layered) {
            return reflection::Place<T, axes, true>{first<T>(uv), Int(uv.w)};
        } else {
            return first<T>(uv);
        }
    }
    /// A component for each axis.
    template <class T = Float>
    static auto first(const Vec4& value) {
        if constexpr (axes == 1) return T(value.x);
        if constexpr (axes == 2) return Vec<T, 2>(value.xy());
        if constexpr (axes == 3) return Vec<T, 3>(value.xyz());
    }

    template <class... Kinds>
    static constexpr bool is = (std::is_same_v<Texture, Kinds> || ...);
    static constexpr bool layered = is<Texture2DArray<0, 0>, TextureCubeArray<0, 0>>;
    static constexpr int axes = is<Texture1D<0, 0>>                                              ? 1
                                : is<Texture3D<0, 0>, TextureCube<0, 0>, TextureCubeArray<0, 0>> ? 3
                                                                                                 : 2;
};

template <class Texture, class Sampler = TextureSampler<0, 1>, class Function>
Lookup in_both_stages(Function /*function*/) {
    using Own = Call<Texture, Sampler>;
    return {make_vertex_shader([](Vec4 position, Arguments in, Texture texture, Sampler sampler, Parameters p) {
                return Colored{position, Function()(Own{texture, sampler, in.color, in.uv, int(p->x)})};
            }),
            make_fragment_shader([](Arguments in, Texture texture, Sampler sampler, Parameters p) -> Vec4 {
                return Function()(Own{texture, sampler, in.color, in.uv, int(p->x)});
            })};
}

/// The kinds of texture that have a function.
enum Kinds : uint8_t { Volumes = 1, Cubes = 2, Every = 3 };

template <Kinds With, class Sampler = TextureSampler<0, 1>>
Lookup for_dimension(ViewDimension dimension, auto function) {
    if (dimension == ViewDimension::D2) return in_both_stages<Plain2D, Sampler>(function);
    if (dimension == ViewDimension::D2Array) return in_both_stages<Texture2DArray<0, 0>, Sampler>(function);
    if constexpr ((With & Volumes) != 0) {
        if (dimension == ViewDimension::D1) return in_both_stages<Texture1D<0, 0>, Sampler>(function);
        if (dimension == ViewDimension::D3) return in_both_stages<Texture3D<0, 0>, Sampler>(function);
    }
    if constexpr ((With & Cubes) != 0) {
        if (dimension == ViewDimension::Cube) return in_both_stages<TextureCube<0, 0>, Sampler>(function);
        if (dimension == ViewDimension::CubeArray) return in_both_stages<TextureCubeArray<0, 0>, Sampler>(function);
    }
    throw std::invalid_argument("no such function for this dimension");
}

constexpr auto load_as_floats = [](auto c) { return Vec4(c.texture.load(c.template at<Int>(), Int(c.color.x))); };

}  // namespace

Lookup sample_level(ViewDimension dimension) {
    return for_dimension<Every>(dimension, [](auto c) { return c.texture.sample_level(c.sampler, c.at(), c.color.x); });
}
Lookup sample_grad(ViewDimension dimension) {
    return for_dimension<Every>(dimension, [](auto c) {
        return c.texture.sample_grad(c.sampler, c.at(), c.first(c.color), c.first(Vec4(0.0F)));
    });
}
Lookup sample_plain(ViewDimension dimension) {
    return for_dimension<Every>(dimension, [](auto c) { return c.texture.sample(c.sampler, c.at()); });
}
Lookup load(ViewDimension dimension) { return for_dimension<Volumes>(dimension, load_as_floats); }
Lookup gather(ViewDimension dimension) {
    return for_dimension<Cubes>(dimension, [](auto c) { return c.texture.gather(c.component, c.sampler, c.at()); });
}
Lookup compare(ViewDimension dimension) {
    return for_dimension<Cubes, ComparisonSampler<0, 1>>(
        dimension, [](auto c) { return Vec4(c.texture.sample_compare_level(c.sampler, c.at(), c.color.x)); });
}
Lookup measure(ViewDimension dimension) {
    return for_dimension<Every>(dimension,
                                [](auto c) { return Vec4(glm::vec4(c.texture.size(1), c.texture.level_count())); });
}

Lookup sample_two_gradients() {
    return in_both_stages<Plain2D>(
        [](auto c) { return c.texture.sample_grad(c.sampler, c.at(), c.color.xy(), c.color.zw()); });
}
Lookup sample_offset() {
    return in_both_stages<Plain2D>(
        [](auto c) { return c.texture.sample_level(c.sampler, c.at(), c.color.x, {2, -1}); });
}
Lookup gather_offset() {
    return in_both_stages<Plain2D>([](auto c) { return c.texture.gather(c.component, c.sampler, c.at(), {2, -1}); });
}
Lookup gather_compare() {
    return in_both_stages<Plain2D, ComparisonSampler<0, 1>>(
        [](auto c) { return c.texture.gather_compare(c.sampler, c.at(), c.color.x); });
}
Lookup load_integer(ScalarType type) {
    if (type == ScalarType::Sint) return in_both_stages<Texture2D<0, 0, Int>>(load_as_floats);
    return in_both_stages<Texture2D<0, 0, UInt>>(load_as_floats);
}
Lookup load_sample() { return in_both_stages<TextureMultisampled<0, 0>>(load_as_floats); }

}  // namespace tessera::test::shaders
