// Every piece of a Frame must reach both renderers: changing it changes the picture, and in the same way on both.
#include <doctest/doctest.h>

#include <cstring>
#include <functional>
#include <tessera/shader.hpp>

#include "bench/frames/backend.hpp"
#include "bench/workloads/random.hpp"

namespace tessera::bench {

namespace {

constexpr uint32_t side = 64;

const std::array<std::unique_ptr<Backend>, 2>& backends() {
    static const std::array both{make_llvmpipe_backend(2), make_tessera_backend(Device({.threads = 2}))};
    return both;
}

Bytes to_bytes(const auto& data) {
    Bytes bytes(sizeof(data));
    std::memcpy(bytes.data(), &data, sizeof(data));
    return bytes;
}

TextureData noise_texture(Format format, ViewDimension dimension, Extent size, uint32_t levels) {
    Random random(1);
    TextureData texture{size, format, dimension, 1, std::vector<Bytes>(levels)};
    for (uint32_t level = 0; level < levels; ++level) {
        const auto [width, height, slices] = level_size(texture, level);
        texture.levels[level].resize(size_t{width} * height * slices * format_info(format).bytes);
        // Bytes below 63 make no NaN, and no depth above 1.
        for (uint8_t& byte : texture.levels[level]) byte = uint8_t(random.below(levels > 1 ? 256 : 63));
    }
    return texture;
}

/// The first target gets the interpolated colour, and the second a texture under the provoking vertex's colour.
Program test_program() {
    const char* vertex_glsl = R"(
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec4 color;
        layout(location = 2) in vec2 shift;
        out vec4 shade;
        flat out vec4 tint;
        out vec2 uv;
        void main() {
            gl_Position = vec4(position.xy + shift, position.z, 1);
            gl_PointSize = 5;
            shade = color;
            tint = color + gl_InstanceIndex * 0.25;
            uv = position.xy * 3;
        })";
    const char* fragment_glsl = R"(
        layout(binding = 0) uniform sampler2D map;
        in vec4 shade;
        flat in vec4 tint;
        in vec2 uv;
        layout(location = 0) out vec4 first;
        layout(location = 1) out vec4 second;
        void main() {
            first = shade;
            second = (texture(map, uv) + tint) * 0.25;
        })";
    struct Varyings {
        Vec4 shade;
        Flat<Vec4> tint;
        Vec2 uv;
    };
    struct Corner {
        Position position;
        PointSize size;
        Varyings varyings;
    };
    struct Colors {
        Vec4 first, second;
    };
    const auto vertex = [](Vec3 position, Vec4 color, Vec2 shift, InstanceIndex instance) {
        return Corner{Vec4(position.xy() + shift, position.z, 1),
                      5.0F,
                      {color, color + Float(instance) * 0.25F, position.xy() * 3}};
    };
    const auto fragment = [](const Varyings& in, Texture2D<texture_group, texture_binding(0)> map,
                             TextureSampler<texture_group, sampler_binding(0)> sampler) {
        return Colors{in.shade, (map.sample(sampler, in.uv) + in.tint) * 0.25F};
    };
    return {vertex_glsl, fragment_glsl, {vertex, fragment}};
}

/// Two overlapping triangles that face opposite ways, and names for the parts of their frame.
struct Scene {
    enum : uint8_t { First, Second, DepthStencil, Map, Spare };

    Frame frame = base_frame();
    Pipeline& pipeline = frame.pipelines[0];
    PrimitiveState& primitive = pipeline.primitive;
    DepthStencilState& depth = pipeline.depth_stencil;
    SamplerState& sampler = frame.samplers[0];
    Pass& pass = frame.passes[0];
    Draw& draw = pass.subpasses[0].draws[0];

    void multisample() {
        pipeline.multisample.count = 4;
        for (ColorTarget& color : pass.colors) {
            color.resolve = std::exchange(color.slice, {TextureId(frame.textures.size())});
            frame.textures.push_back({.size = {side, side}, .samples = 4});
        }
        pass.depth_stencil->slice = {TextureId(frame.textures.size())};
        frame.textures.push_back({.size = {side, side}, .format = depth.format, .samples = 4});
    }

    static Frame base_frame() {
        struct Corner {
            glm::vec3 position;
            std::array<uint8_t, 4> color;
        };
        constexpr Corner corners[] = {
            {{-0.81F, -0.72F, 0.1F}, {250, 20, 10, 200}}, {{0.73F, -0.53F, 0.4F}, {30, 240, 60, 90}},
            {{-0.32F, 0.84F, 0.7F}, {10, 70, 230, 150}},  {{0.87F, 0.63F, 0.2F}, {220, 200, 10, 60}},
            {{0.21F, -0.88F, 0.9F}, {20, 190, 210, 240}}, {{-0.68F, 0.27F, 0.3F}, {200, 40, 180, 120}},
            {{0.52F, 0.93F, 0.5F}, {120, 120, 120, 255}}};
        constexpr uint16_t indices[] = {0, 1, 2, 3, 4, 5, 0xFFFF, 1, 6, 2};
        constexpr glm::vec2 shifts[] = {{0, 0}, {0.125F, -0.0625F}};
        const Pipeline pipeline{
            .program = test_program(),
            .buffers = {{sizeof(Corner),
                         StepMode::Vertex,
                         {{VertexFormat::Float32x3}, {VertexFormat::Unorm8x4, offsetof(Corner, color)}}},
                        {sizeof(glm::vec2), StepMode::Instance, {{VertexFormat::Float32x2}}}},
            .targets = {{Format::Rgba8Unorm}, {Format::Rgba8Unorm}},
            .depth_stencil = {Format::Depth32FloatStencil8}};
        const Draw draw{.geometry = {{{0}, {1}}, IndexSource{2, IndexFormat::Uint16}, 6}, .textures = {{Map}}};
        return {.buffers = {to_bytes(corners), to_bytes(shifts), to_bytes(indices)},
                .textures = {{{side, side}},
                             {{side, side}},
                             {{side, side}, pipeline.depth_stencil.format},
                             noise_texture(Format::Rgba8Unorm, ViewDimension::D2, {4, 4}, 3),
                             {{2 * side, 2 * side, 3}, Format::Rgba8Unorm, ViewDimension::D2Array, 1, {{}, {}}}},
                .samplers = {{.mag_filter = Filter::Linear}},
                .pipelines = {pipeline},
                .passes = {{.colors = {{{First}, Clear{0.2, 0.4, 0.6, 0.8}}, {{Second}}},
                            .depth_stencil = DepthStencilTarget{{DepthStencil}},
                            .subpasses = {{{.colors = {0, 1}}, {draw}}}}}};
    }
};

/// Each pixel's colours, depth and stencil, all on a scale of 255.
using Levels = std::vector<std::vector<float>>;

Levels draw_levels(const Backend& backend, const Frame& frame) {
    const auto player = backend.load(frame);
    player->render();
    player->render();  // Later frames start from the state that the first one left.
    Levels pixels(size_t{side} * side);
    const auto add = [&]<class T>(const Image& image, T scale) {
        std::vector<T> values(image.bytes.size() / sizeof(T));
        std::memcpy(values.data(), image.bytes.data(), image.bytes.size());
        for (size_t i = 0; i < values.size(); ++i)
            pixels[i * pixels.size() / values.size()].push_back(values[i] * scale);
    };
    add(player->read({Scene::First}, Aspect::All), uint8_t{1});
    add(player->read({Scene::Second}, Aspect::All), uint8_t{1});
    add(player->read({Scene::Spare, 1, 2}, Aspect::All), uint8_t{1});
    add(player->read({Scene::DepthStencil}, Aspect::Depth), 255.0F);
    add(player->read({Scene::DepthStencil}, Aspect::Stencil), uint8_t{16});
    return pixels;
}

int differing_pixels(const Levels& a, const Levels& b) {
    int count = 0;
    for (size_t i = 0; i < a.size(); ++i) {
        count += int(!std::ranges::equal(a[i], b[i], [](float x, float y) { return std::abs(x - y) <= 3; }));
    }
    return count;
}

using Change = std::function<void(Scene&)>;

struct Variation {
    std::string name;
    Change change;
    Change setting = [](Scene&) {};  ///< Without which the change would not show.
    int allowed_pixels = 4;          ///< Where an edge or a crossing of depths passes a pixel's centre.
};

void check_variations(const std::vector<Variation>& variations) {
    const auto& [llvmpipe, tessera] = backends();
    for (const Variation& variation : variations) {
        INFO(variation.name);
        Scene scene;
        variation.setting(scene);
        const Levels before = draw_levels(*tessera, scene.frame);
        variation.change(scene);
        const Levels after = draw_levels(*tessera, scene.frame);
        CHECK(differing_pixels(before, after) > 2 * variation.allowed_pixels);
        CHECK(differing_pixels(after, draw_levels(*llvmpipe, scene.frame)) <= variation.allowed_pixels);
    }
}

void cull_back(Scene& s) { s.primitive.cull_mode = CullMode::Back; }
void strip(Scene& s) { s.primitive.topology = Topology::TriangleStrip; }
void multisample(Scene& s) { s.multisample(); }
void minify(Scene& s) { s.sampler.lod_bias = 3.2F; }

TEST_CASE("both back ends get a draw's geometry") {
    // OpenGL draws a line as a parallelogram, and Tessera as a rectangle.
    constexpr int line_pixels = 150;
    const auto nothing = [](Scene&) {};
    check_variations({
        {"strip", strip},
        {"restart", [](Scene& s) { s.draw.geometry.count = 10; }, strip},
        {"fan", [](Scene& s) { s.primitive.topology = Topology::TriangleFan; }},
        {"points", [](Scene& s) { s.primitive.topology = Topology::PointList; }},
        {"lines", [](Scene& s) { s.primitive.topology = Topology::LineList; }, nothing, line_pixels},
        {"line strip", [](Scene& s) { s.primitive.topology = Topology::LineStrip; }, nothing, line_pixels},
        {"wireframe", [](Scene& s) { s.primitive.polygon_mode = PolygonMode::Line; }, nothing, line_pixels},
        {"first index", [](Scene& s) { s.draw.geometry.first = 3; }, [](Scene& s) { s.draw.geometry.count = 3; }},
        {"first vertex", [](Scene& s) { s.draw.geometry.first = 1; }, [](Scene& s) { s.draw.geometry.indices = {}; }},
        {"base vertex", [](Scene& s) { s.draw.geometry.base_vertex = 1; }},
        {"instances", [](Scene& s) { s.draw.geometry.instances = 2; }},
        {"first instance", [](Scene& s) { s.draw.geometry.first_instance = 1; }},
        {"buffer offset", [](Scene& s) { s.draw.geometry.vertices[1].offset = sizeof(glm::vec2); }},
        {"BGRA", [](Scene& s) { s.pipeline.buffers[0].attributes[1].format = VertexFormat::Unorm8x4Bgra; }},
        {"10 bits", [](Scene& s) { s.pipeline.buffers[0].attributes[1].format = VertexFormat::Unorm10_10_10_2; }},
        {"signed", [](Scene& s) { s.pipeline.buffers[0].attributes[1].format = VertexFormat::Snorm16x2; }},
    });
}

TEST_CASE("both back ends get the rasterizer's state") {
    const auto negative_z = [](Scene& s) { std::memcpy(&s.frame.buffers[0][8], to_bytes(-0.6F).data(), 4); };
    check_variations({
        {"culling", cull_back},
        {"front face", [](Scene& s) { s.primitive.front_face = FrontFace::Cw; }, cull_back},
        {"provoking vertex", [](Scene& s) { s.primitive.provoking_vertex = ProvokingVertex::Last; }},
        {"depth range", [](Scene& s) { s.primitive.depth_range = DepthRange::NegativeOneToOne; }},
        {"depth clamp", [](Scene& s) { s.primitive.depth_clamp = true; }, negative_z},
        {"viewport", [](Scene& s) { s.draw.viewport = Viewport{4, 9, 50, 40, 0.25F, 0.5F}; }},
        {"upside down", [](Scene& s) { s.draw.viewport = Viewport{0, 60, side, -56}; }, cull_back},
        {"scissor", [](Scene& s) { s.draw.scissor = Rect{5, 20, 30, 41}; }},
        {"area", [](Scene& s) { s.pass.area = Rect{5, 20, 30, 41}; }},
        {"resolve", multisample},
        {"sample mask", [](Scene& s) { s.pipeline.multisample.mask = 5; }, multisample},
    });
}

TEST_CASE("both back ends get the attachments' state") {
    const auto count_fronts = [](Scene& s) { s.depth.stencil_front.pass_op = StencilOp::IncrementClamp; };
    const auto replace_backs = [](Scene& s) {
        s.depth.stencil_back = {.depth_fail_op = StencilOp::Replace, .pass_op = StencilOp::Invert, .write_mask = 6};
        s.draw.stencil_reference = 5;
    };
    const auto blend_constant = [](Scene& s) {
        s.pipeline.targets[0].blend = {{BlendFactor::Constant, BlendFactor::DstAlpha, BlendOp::ReverseSubtract},
                                       {.operation = BlendOp::Max}};
        s.draw.blend_constant = {0.1F, 0.2F, 0.3F, 0.4F};
    };
    check_variations({
        {"depth test", [](Scene& s) { s.depth.depth_compare = Compare::Always; }},
        {"depth write", [](Scene& s) { s.depth.depth_write = false; }},
        {"depth bias", [](Scene& s) { s.depth.bias = {.slope_scale = 20, .clamp = 0.05F}; }},
        {"depth clear", [](Scene& s) { s.pass.depth_stencil->depth_load = ClearDepth{0.4F}; }},
        {"stencil front", count_fronts},
        {"stencil back", replace_backs},
        {"stencil test", [](Scene& s) { s.depth.stencil_front.compare = Compare::NotEqual; }},
        {"stencil clear", [](Scene& s) { s.pass.depth_stencil->stencil_load = ClearStencil{9}; }, replace_backs},
        {"blend", [](Scene& s) { s.pipeline.targets[1].blend = alpha_blending; }},
        {"blend constant", blend_constant},
        {"write mask", [](Scene& s) { s.pipeline.targets[1].write_mask = ColorWrite::Red | ColorWrite::Alpha; }},
        {"load", [](Scene& s) { s.pass.colors[0].load = LoadOp::Load; }},
        {"level and layer", [](Scene& s) { s.pass.colors[1].slice = {Scene::Spare, 1, 2}; }},
    });
}

TEST_CASE("both back ends get a sampler's state") {
    const auto border = [](Scene& s) { s.sampler.address_v = AddressMode::ClampToBorder; };
    const auto smooth_minify = [](Scene& s) {
        minify(s);
        s.sampler.min_filter = Filter::Linear;
    };
    check_variations({
        {"repeat", [](Scene& s) { s.sampler.address_u = AddressMode::Repeat; }},
        {"mirror", [](Scene& s) { s.sampler.address_v = AddressMode::MirrorRepeat; }},
        {"mirror once", [](Scene& s) { s.sampler.address_u = AddressMode::MirrorClampToEdge; }},
        {"border", [](Scene& s) { s.sampler.border = BorderColor::OpaqueWhite; }, border},
        {"bias", smooth_minify},
        {"between levels", [](Scene& s) { s.sampler.mipmap_filter = Filter::Linear; }, smooth_minify},
        {"lowest level", [](Scene& s) { s.sampler.lod_min = 2; }},
        {"highest level", [](Scene& s) { s.sampler.lod_max = 0; }, smooth_minify},
        {"sRGB", [](Scene& s) { s.frame.textures[Scene::Map].format = Format::Rgba8UnormSrgb; }},
        {"BGRA", [](Scene& s) { s.frame.textures[Scene::Map].format = Format::Bgra8Unorm; }},
    });
}

TEST_CASE("both back ends give back the texels of every format and dimension") {
    Frame frame;
    for (size_t i = 1; i < format_count; ++i) {
        const FormatInfo& info = format_info(Format(i));
        const bool vertices_only = info.bytes == 12;
        if (vertices_only || info.stencil) continue;
        frame.textures.push_back(noise_texture(info.format, ViewDimension::D2, {5, 3}, 1));
    }
    using enum ViewDimension;
    for (const auto& [dimension, size] : std::vector<std::pair<ViewDimension, Extent>>{
             {D1, {7}}, {D2Array, {5, 3, 2}}, {Cube, {4, 4, 6}}, {CubeArray, {4, 4, 12}}, {D3, {5, 3, 4}}}) {
        frame.textures.push_back(noise_texture(Format::Rgba8Unorm, dimension, size, dimension == D1 ? 1 : 2));
    }
    for (const auto& backend : backends()) {
        const auto player = backend->load(frame);
        for (TextureId id = 0; const TextureData& texture : frame.textures) {
            INFO(backend->name(), " ", format_info(texture.format).name, " dimension ", int(texture.dimension));
            const auto level = uint32_t(texture.levels.size() - 1);
            const uint32_t slices = level_size(texture, level).depth_or_layers;
            const Bytes& texels = texture.levels.back();
            const Bytes last_slice(texels.end() - std::ssize(texels) / slices, texels.end());
            CHECK(player->read({id++, level, slices - 1}, Aspect::All).bytes == last_slice);
        }
    }
}

}  // namespace

}  // namespace tessera::bench
