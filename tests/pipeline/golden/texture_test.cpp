// Every kind of texture, filter and lookup.
#include "tests/pipeline/model/texture.hpp"

#include <glm/geometric.hpp>

#include "tests/pipeline/golden/golden.hpp"

namespace tessera::test {

namespace {

using glm::dvec3;
using glm::dvec4;
using glm::ivec3;
using glm::vec4;
using In = const Fragment&;

/// Filter weights and levels have 8 fractional bits.
constexpr double filtering_error = 2.0 / 255;

constexpr SamplerState smooth(AddressMode wrap = AddressMode::ClampToEdge, Filter mips = Filter::Linear) {
    return {wrap, wrap, wrap, Filter::Linear, Filter::Linear, mips};
}

/// Red grows with x and green with y; blue is a chequerboard that alternates with z.
vec4 chequered(ivec3 at, int /*level*/) { return {float(at.x) / 3, float(at.y) / 3, (at.x + at.y + at.z) % 2, 1}; }

/// The whole viewport, with uv.xy from `low` to `high`, uv.z along the diagonal, and uv.w from 0 to `right` across.
Draw sheet(const Shader& fragment, float low = 0, float high = 1, float right = 0) {
    Draw draw{.vertices = full_screen(), .fragment = fragment};
    for (Vertex& vertex : draw.vertices) {
        vertex.uv = {low + glm::vec2(vertex.uv) * (high - low), (vertex.uv.x + vertex.uv.y) / 2, vertex.uv.x * right};
    }
    return draw;
}

void textured(const std::string& name, const Pattern& pattern, const SamplerState& sampler, const Draw& draw,
              const GoldenOptions& options, const TextureViewDescriptor& view = {}) {
    const auto scene = [&](const Device& device) {
        Frame frame = small({draw});
        frame.draws[0].bindings = sampled(device, pattern.upload(device).create_view(view), sampler);
        return frame;
    };
    golden(name, scene, options);
}

GoldenOptions expecting(const Expected& expected, double tolerance = filtering_error) {
    return {{expected, tolerance}};
}

/// For shaders that sample at uv.xyz with the implicit level.
void plainly(const std::string& name, const Pattern& pattern, const SamplerState& sampler, const Draw& draw) {
    textured(name, pattern, sampler, draw, expecting([&](In in) {
                 const dvec4 uv = in.uv();
                 return pattern.sample(sampler, {uv.x, uv.y, pattern.dimension == TextureDimension::D3 ? uv.z : uv.w},
                                       pattern.lod(in));
             }));
}

Draw ground(float uv_scale) {
    return {.vertices = floor_quad(camera({0, 1, 0}, 0.02, 0.08), 12, uv_scale), .fragment = shaders::texture_2d()};
}

/// Each texel's colour is its direction, by the table in "Cube Map Face Selection". The second cube is the negative.
vec4 direction_color(ivec3 at, int /*level*/) {
    const float s = (float(at.x) + 0.5F) / 8 - 1, t = (float(at.y) + 0.5F) / 8 - 1;
    const glm::vec3 faces[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
    return {glm::normalize(faces[at.z % 6]) * (at.z < 6 ? 0.5F : -0.5F) + 0.5F, 1};
}

/// Looks in all directions: longitude runs across and latitude down.
Draw panorama(const Shader& fragment) {
    Draw draw = mesh(16, [](float u, float v) {
        const glm::vec2 around = on_circle(u), down = on_circle(v / 2);
        return Vertex{pixel(64 * u, 64 * v), white, {around.x * down.y, down.x, around.y * down.y, v}};
    });
    draw.fragment = fragment;
    return draw;
}

}  // namespace

TEST_CASE("golden: filters and wraps") {
    using enum AddressMode;
    const Pattern board{{4, 4, 1}, chequered};
    plainly("texture_nearest", board, {}, sheet(shaders::texture_2d()));
    plainly("texture_linear", board, smooth(), sheet(shaders::texture_2d()));
    for (const auto& [name, wrap] : {std::pair{"repeat", Repeat},
                                     {"mirror", MirrorRepeat},
                                     {"clamp", ClampToEdge},
                                     {"border", ClampToBorder},
                                     {"mirror_once", MirrorClampToEdge}}) {
        plainly(std::string("texture_wrap_") + name, {{3, 4, 1}, chequered}, smooth(wrap),
                sheet(shaders::texture_2d(), -1.5F, 2));
    }

    const Pattern holes{{4, 4, 1},
                        [](ivec3 at, int) { return vec4(float(at.x) / 3, 1, 0, at.x % 2 == 1 || at.y % 2 == 1); }};
    plainly("texture_cutout", holes, smooth(Repeat), sheet(shaders::texture_cutout(), 0, 1.3F));
}

TEST_CASE("golden: mip levels") {
    const Pattern levels = colored_levels({64, 64}, 7);
    plainly("mip_nearest", levels, smooth(AddressMode::Repeat, Filter::Nearest), ground(0.4F));
    const auto at_level = [&](const std::string& name, const Draw& draw, const std::function<double(In)>& lod) {
        textured(name, levels, smooth(), draw,
                 expecting([&](In in) { return levels.sample(smooth(), dvec3(0), lod(in)); }, 0.03));
    };
    at_level("mip_linear", ground(0.4F), [&](In in) { return levels.lod(in); });
    at_level("mip_explicit_level", sheet(shaders::texture_level(), 0, 1, 6), [](In in) { return in.uv().w; });
    at_level("mip_bias", sheet(shaders::texture_bias(), 0, 4, -2), [](In in) { return 2 + in.uv().w; });

    // Stripes that run into the distance: filtering along them keeps their contrast.
    const auto stripes = [](uint32_t anisotropy) {
        return [anisotropy](const Device& device) {
            const Texture texture =
                Pattern{{64, 64, 1}, [](ivec3 at, int) { return at.x / 4 % 2 == 0 ? white : black; }, 7}.upload(device);
            CommandEncoder encoder = device.create_command_encoder();
            encoder.generate_mipmaps(texture);
            device.queue().submit(encoder.finish());
            SamplerState sampler = smooth(AddressMode::Repeat);
            sampler.max_anisotropy = anisotropy;
            Draw draw = sheet(shaders::texture_2d());
            for (Vertex& vertex : draw.vertices) vertex.uv.y *= 8;
            draw.bindings = sampled(device, texture, sampler);
            return small({draw});
        };
    };
    golden("texture_anisotropic", stripes(16), {.check = [&](const Targets& targets) {
               const Image sharp = targets.color(), blurred = render(stripes(1)(shared_device())).color();
               CHECK(count_pixels(sharp, [&](int x, int y) {
                         return near(texel(sharp, x, y), x / 4 % 2 == 0 ? white : black, 0.02);
                     }) == 64 * 64);
               CHECK(count_color(blurred, {0.5, 0.5, 0.5, 1}, 0.01) == 64 * 64);
           }});
}

TEST_CASE("golden: kinds of texture") {
    plainly("texture_1d", {{4, 1, 1}, chequered, 1, TextureDimension::D1}, smooth(AddressMode::Repeat),
            sheet(shaders::texture_1d(), 0, 2));
    plainly("texture_array", {{4, 4, 3}, chequered}, {}, sheet(shaders::texture_2d_array(), 0, 1, 2.3F));
    plainly("texture_3d", {{4, 4, 4}, chequered, 1, TextureDimension::D3}, smooth(), sheet(shaders::texture_3d()));

    const auto direction = [](In in, double sign) {
        return dvec4(glm::normalize(dvec3(in.uv())) * 0.5 * sign + 0.5, 1);
    };
    textured("texture_cube", {{16, 16, 6}, direction_color}, smooth(), panorama(shaders::texture_cube()),
             expecting([&](In in) { return direction(in, 1); }, 0.012), {.dimension = ViewDimension::Cube});
    textured("texture_cube_array", {{16, 16, 12}, direction_color}, smooth(), panorama(shaders::texture_cube_array()),
             expecting([&](In in) { return direction(in, in.uv().w < 0.5 ? 1 : -1); }, 0.012),
             {.dimension = ViewDimension::CubeArray});
}

TEST_CASE("golden: other lookups") {
    const Pattern board{{4, 4, 1}, chequered};
    textured("texture_offset", board, {}, sheet(shaders::texture_offset()), expecting([&](In in) {
                 return board.fetch({}, ivec3(in.uv().x * 4, in.uv().y * 4, 0) + ivec3(2, -1, 0), 0);
             }));
    textured("texture_fetch", board, {}, sheet(shaders::texture_fetch(), -2, 6), expecting([&](In in) {
                 return board.fetch({AddressMode::ClampToBorder}, {glm::floor(glm::dvec2(in.uv())), 0}, 0);
             }));
    Draw gather = sheet(shaders::texture_gather());
    gather.parameters.x = 2;
    textured("texture_gather", board, {}, gather, expecting([&](In in) {
                 const ivec3 first(glm::floor(glm::dvec2(in.uv()) * 4.0 - 0.5), 0);
                 const auto blue_at = [&](int x, int y) { return board.fetch({}, first + ivec3(x, y, 0), 0).b; };
                 return dvec4(blue_at(0, 1), blue_at(1, 1), blue_at(1, 0), blue_at(0, 0));
             }));

    // The shader ignores the vertices' own colours, which tell the model what it should find.
    Draw tinted = mesh(3, [](float u, float v) {
        const ivec3 at(glm::round(glm::vec2(u, v) * 3.0F), 0);
        return Vertex{pixel(8 + 48 * u, 8 + 48 * v), chequered(at, 0), (vec4(at, 0) + vec4(0.5F, 0.5F, 0, 0)) / 4.0F};
    });
    tinted.vertex = shaders::place_textured();
    textured("texture_in_vertex_shader", board, {}, tinted, {});
}

TEST_CASE("golden: comparison with a depth texture that was drawn") {
    const auto scene = [](const Device& device) {
        const Draw caster{.vertices = Pixels{8, 8}.rectangle({2, 1}, {6, 5}, white, 0.25F), .fragment = {}};
        const Targets map = render(
            device, {.width = 8, .height = 8, .formats = {}, .depth_format = Format::Depth32Float, .draws = {caster}});
        Draw receiver = sheet(shaders::texture_compare());
        for (Vertex& vertex : receiver.vertices) vertex.uv.w = 0.5F;
        receiver.bindings =
            sampled(device, map.depth_texture(), {.mag_filter = Filter::Linear, .compare = Compare::Less});
        return small({receiver});
    };
    const Pattern lit{{8, 8, 1},
                      [](ivec3 at, int) { return at.x >= 2 && at.x < 6 && at.y >= 1 && at.y < 5 ? black : white; }};
    golden("texture_compare", scene,
           expecting([&](In in) { return lit.sample(smooth(), {in.uv().x, in.uv().y, 0}, 0); }));
}

}  // namespace tessera::test
