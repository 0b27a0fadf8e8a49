// Fragment and vertex shaders, against their twins in C++.
#include "tests/spirv/twins.hpp"

namespace tessera::test {
namespace {

TEST_CASE("built-in inputs and outputs are those of C++ shaders") {
    const std::pair<Shader, std::string> twins[] = {
        {shaders::frag_coord(), "result = gl_FragCoord * parameters;"},
        {shaders::facing(), "result = gl_FrontFacing ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);"},
        {shaders::sample_info(), "result = vec4(gl_SamplePosition, gl_SampleID, 1);"},
        {shaders::coverage(), "result = vec4(gl_SampleMaskIn[0], 0, 0, 1);"},
        {shaders::derivatives(), "result = vec4(dFdx(uv.xy), dFdyFine(uv.xy));"},
        {shaders::cutout(), "if (color.a < 0.5) discard; result = color;"},
        {shaders::written_depth(), "result = color; gl_FragDepth = uv.x;"},
        {shaders::written_mask(), "result = color; gl_SampleMask[0] = int(parameters.x);"},
    };
    for (const auto& twin : twins) {
        INFO(twin.second);
        check_twin(frame_of({.fragment = twin.first}, 4), fragment("", twin.second));
    }
    check_twin(frame_of({.fragment = shaders::early_cutout()}),
               fragment("layout(early_fragment_tests) in;", twins[5].second));
    check_twin(
        frame_of(
            {.vertex = shaders::place_sized(), .fragment = shaders::point_coord(), .primitive = {Topology::PointList}}),
        fragment("", "result = vec4(gl_PointCoord, 0, 1);"));
}

TEST_CASE("varyings are interpolated as they are qualified") {
    const std::pair<Shader, std::string> twins[] = {{shaders::flat_color(), "flat"},
                                                    {shaders::linear_color(), "noperspective"},
                                                    {shaders::centroid_color(), "centroid"},
                                                    {shaders::per_sample_color(), "sample"}};
    for (const auto& [own, qualifier] : twins) {
        check_twin(frame_of({.fragment = own}, 4),
                   compiled(ShaderStage::Fragment,
                            qualifier + " in vec4 color; out vec4 result; void main() { result = color; }"));
    }
}

TEST_CASE("a varying is interpolated at the centroid, at a sample and at an offset, in perspective") {
    check_twin(frame_of({.fragment = shaders::centroid_color()}, 4),
               fragment("", "result = interpolateAtCentroid(color);"));

    const Vertices slanted{
        {Pixels()(-70, -9, 0.5F, 1), red}, {Pixels()(-9, 200, 0.5F, 9), green}, {Pixels()(200, -9, 0.5F, 4), blue}};
    for (const uint32_t samples : {1U, 4U}) {
        const auto draw = [&](const Shader& shader) {
            return render(frame_of({.vertices = slanted, .fragment = shader}, samples)).color_samples();
        };
        const Image exact = draw(shaders::per_sample_color());
        const Image by_sample = draw(fragment("", "result = interpolateAtSample(color, (gl_SampleID + 1) % 4);"));
        const Image by_offset =
            draw(fragment("", "result = vec4(interpolateAtOffset(color[int(uv.x) + 1], vec2(0.375, -0.125)));"));
        for (int x = 0; x < int(64 * samples); x += int(samples)) {
            const glm::dvec4 second = texel(exact, samples == 4 ? x + 1 : x, 20);
            CHECK(near(texel(by_sample, x, 20), second, 1e-6));
            if (samples == 4) CHECK(near(texel(by_offset, x, 20), glm::dvec4(second.g), 1e-6));
        }
    }
}

TEST_CASE("blocks, matrices, components and clip distances pass between stages") {
    Frame frame = frame_of({.vertex = shaders::place_clipped()});
    const Image expected = render(frame).color();
    frame.draws[0].vertex = compiled(ShaderStage::Vertex, R"(
        layout(location = 0) in vec4 position;
        layout(location = 1) in vec2 red_green;
        layout(location = 1, component = 2) in vec2 blue_alpha;
        layout(location = 4) in float clip;
        layout(location = 0) out Block { flat int unused; mat2 m; } block;
        layout(location = 5, component = 1) out float alpha;
        layout(location = 5) out float other;
        void main() {
            gl_Position = position;
            gl_ClipDistance[0] = clip;
            block.m = mat2(red_green, blue_alpha.x, 9);
            alpha = blue_alpha.y;
            other = 9;
        })");
    frame.draws[0].fragment = compiled(ShaderStage::Fragment, R"(
        layout(location = 0) in Block { flat int unused; mat2 m; } block;
        layout(location = 5, component = 1) in float alpha;
        layout(location = 0, component = 3) out float last;
        layout(location = 0) out vec3 first;
        void main() { first = vec3(block.m[int(alpha < -1)], block.m[1].x); last = alpha; })");
    CHECK(render(frame).color() == expected);
}

TEST_CASE("input attachments are read in a later subpass") {
    Frame frame{.formats = {Format::Rgba8Unorm, Format::Rgba8Unorm},
                .subpasses = {{{0}}, {{1}, {0}}},
                .draws = {{.vertices = jumble()},
                          {.vertices = full_screen(yellow), .fragment = shaders::tinted_input(), .subpass = 1}}};
    check_twin(frame, fragment("layout(input_attachment_index = 0, binding = 0) uniform subpassInput a;",
                               "result = subpassLoad(a) * color;"));
    frame.samples = 4;
    check_twin(frame, fragment("layout(input_attachment_index = 0, binding = 0) uniform subpassInputMS a;",
                               "result = subpassLoad(a, gl_SampleID) * color;"));
}

TEST_CASE("discarded lanes go on as helpers, but end their loops") {
    const Image slopes = render(frame_of({.vertices = Pixels().rectangle({0, 0}, {64, 64}),
                                          .fragment = fragment(R"(
        void cut() { for (int i = 0; i != int(uv.x * 64) || (i & 1) == 0; ++i) if (i > 64) discard; })",
                                                               "cut(); result = vec4(dFdx(uv.x * uv.x), 0, 0, 1);")}))
                             .color();
    for (int x = 0; x < 64; ++x) {
        CHECK(texel(slopes, x, 9) == (x % 2 == 0 ? glm::dvec4(0) : glm::dvec4(2.0 * x / 4096, 0, 0, 1)));
    }
}

TEST_CASE("helpers and discarded lanes write nothing") {
    const Buffer count = shared_device().create_buffer(0, BufferUsage::Storage);
    const Image image =
        render(frame_of({.vertices = Pixels().rectangle({1, 1}, {30, 11}),
                         .fragment = fragment("layout(binding = 0) buffer B { uint count; };",
                                              "if (gl_FragCoord.y > 8) discard; atomicAdd(count, gl_HelperInvocation ? "
                                              "1000 : 1); result = vec4(fwidth(uv.x));"),
                         .bindings = {{0, count}}}))
            .color();
    CHECK(shared_device().read(count) == std::vector<uint8_t>{29 * 7, 0, 0, 0});
}

TEST_CASE("even derivatives in divergent code give the same bytes on every device") {
    CHECK(differing_configurations([](const Device& device) {
              return frame_of({.fragment = fragment("", R"(
            vec4 v = uv;
            if (color.r > 0.3) {
                if (color.g > 0.5) v = sin(v) + cos(v) * exp(v); else v = tan(v) * atan(v) - log(color);
                for (float t = color.b; t < 1; t += 0.25) v += dFdx(v);
                v = dFdy(v);
            }
            result = v;)",
                                                    device)});
          }) == "");
}

TEST_CASE("traits follow from what a shader does") {
    const auto traits = [](const std::string& statements) {
        const ShaderTraits own =
            fragment("layout(binding = 0) uniform sampler2D map; layout(binding = 1) buffer B { vec4 b; };", statements)
                .traits;
        return std::array{own.uses_derivatives, own.may_discard, own.has_side_effects};
    };
    CHECK(traits("result = textureLod(map, uv.xy, 0) + b;") == std::array{false, false, false});
    CHECK(traits("result = texture(map, uv.xy);") == std::array{true, false, false});
    CHECK(traits("if (uv.x > 0) discard;") == std::array{false, true, false});
    CHECK(traits("b = uv;") == std::array{false, false, true});
}

}  // namespace
}  // namespace tessera::test
