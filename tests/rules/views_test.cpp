// Lookups through a swizzle, and at coordinates that count texels.
#include "tests/rules/checks.hpp"
#include "tests/rules/shaders.hpp"

namespace tessera::test {

namespace {

/// The lookup at each pixel of a frame, where uv runs from 0 to `reach`.
Image looked_up(const Shader& fragment, const TextureView& view, const SamplerState& sampler, glm::vec2 reach,
                int component = 0, float layer = 0) {
    Vertices vertices = Pixels().rectangle({0, 0}, {64, 64}, nothing);
    for (Vertex& vertex : vertices) vertex.uv = {glm::vec2(vertex.uv) * reach, 0, layer};
    const Draw draw{.vertices = vertices,
                    .fragment = fragment,
                    .bindings = sampled(shared_device(), view, sampler),
                    .parameters = glm::vec4(float(component))};
    return render({.formats = {Format::Rgba32Float}, .draws = {draw}}).color();
}

Texture random_texture(Format format, Extent size, TextureDimension dimension = TextureDimension::D2) {
    Texture texture = shared_device().create_texture({size, format, dimension, all_levels});
    shared_device().queue().write_texture(
        {texture}, random_texels(format_info(format), size_t{size.width} * size.height * size.depth_or_layers));
    return texture;
}

}  // namespace

TEST_CASE("a swizzle rearranges what is filtered, fetched and gathered") {
    using enum Component;
    const Shader gather = shaders::texture_gather();
    for (const Format format : {Format::Rgba8Unorm, Format::Rg16Float, Format::Rgba8Sint}) {
        INFO(format_info(format).name);
        const Texture texture = random_texture(format, {128, 128});
        const TextureView view = texture.create_view({.swizzle = {Alpha, One, Red, Zero}});
        const auto check = [&](const Shader& shader, float reach) {
            const SamplerState sampler{.mag_filter = Filter::Linear};
            const Image plain = looked_up(shader, texture, sampler, glm::vec2(reach));
            check_pixels(looked_up(shader, view, sampler, glm::vec2(reach)),
                         [&](int x, int y) { return glm::dvec4(texel(plain, x, y).a, 1, texel(plain, x, y).r, 0); });
        };
        if (format == Format::Rgba8Sint) {
            check(shaders::load_integer(ScalarType::Sint).fragment, 64);
            continue;
        }
        check(shaders::texture_2d(), 0.3F);
        check(shaders::texture_fetch(), 64);
        check_same(looked_up(gather, view, {}, {1, 1}, 0), looked_up(gather, texture, {}, {1, 1}, 3));
        check_same(looked_up(gather, view, {}, {1, 1}, 2), looked_up(gather, texture, {}, {1, 1}, 0));
        check_pixels(looked_up(gather, view, {}, {1, 1}, 1), white);
        check_pixels(looked_up(gather, view, {}, {1, 1}, 3), nothing);
    }
}

TEST_CASE("unnormalized coordinates count the texels of the first level") {
    for (const Format format : {Format::Rgba8Unorm, Format::Rgba32Float}) {
        for (const Filter filter : {Filter::Nearest, Filter::Linear}) {
            INFO(format_info(format).name, ", filter ", int(filter));
            // Pixels' centres fall on the edges between texels across, and a quarter of the way through them down.
            const auto check = [&](const Shader& shader, const Texture& texture, float layer) {
                const Image image = shared_device().read(texture.create_view({.base_array_layer = uint32_t(layer)}));
                const auto at = [&](int x, int y) {
                    return texel(image, std::min(x, int(image.width) - 1), std::clamp(y, 0, int(image.height) - 1));
                };
                const auto expected = [&](int x, int y) {
                    if (filter == Filter::Nearest) return at(2 * x + 1, y / 2);
                    const auto row = [&](int v) { return (at(2 * x, v) + at(2 * x + 1, v)) / 2.0; };
                    return 0.75 * row(y / 2) + 0.25 * row(y / 2 + (y % 2 == 0 ? -1 : 1));
                };
                const SamplerState sampler{
                    .mag_filter = filter, .min_filter = filter, .unnormalized_coordinates = true};
                check_pixels(looked_up(shader, texture, sampler, {128, 32}, 0, layer), expected, 0.002);
            };
            check(shaders::texture_2d(), random_texture(format, {107, 23}), 0);
            check(shaders::texture_2d_array(), random_texture(format, {107, 23, 2}), 1);
            check(shaders::texture_1d(), random_texture(format, {107}, TextureDimension::D1), 0);
        }
    }
}

}  // namespace tessera::test
