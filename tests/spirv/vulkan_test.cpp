// What Vulkan's shaders can do, and the C++ API's cannot.
#include <numeric>

#include "tests/spirv/direct.hpp"

namespace tessera::test {
namespace {

const std::string multiview = "#extension GL_EXT_multiview : require\n";

Shader covering(const std::string& declarations = "", const std::string& statements = "") {
    return compile_variant(glsl(ShaderStage::Vertex, declarations + R"(
        void main() { gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1);)" +
                                                         statements + "}"));
}

Shader giving(const std::string& declarations, const std::string& number, const spirv::Variant& variant = {}) {
    return compile_variant(
        glsl(ShaderStage::Fragment,
             declarations + "\nlayout(location = 0) out uint result; void main() { result = uint(" + number + "); }"),
        variant);
}

Numbers from_one(size_t count) {
    Numbers numbers(count);
    std::iota(numbers.begin(), numbers.end(), 1);
    return numbers;
}

TEST_CASE("untyped constants are the bits of any type") {
    ShaderSource source = on_data(1, R"(
        layout(constant_id = 0) const bool b = false; layout(constant_id = 1) const int i = 0;
        layout(constant_id = 2) const float f = 0;
        void main() { data[0] = b ? 7 : 8; data[1] = -i; data[2] = uint(f); })");
    source.constants = {{0, 1U}, {1, ~0U}, {2, bits(5)}};
    Numbers data(3);
    dispatch_directly(compile_variant(source, {.untyped_constants = true}), {binding_of(data)});
    CHECK(data == Numbers{7, 1, 5});
}

TEST_CASE("with every access checked, a buffer may be shorter than its block") {
    const Shader shader = compile_variant(on_data(4, R"(
        layout(binding = 1) uniform U { uvec4 u[4]; };
        layout(binding = 2) buffer S { uint first; uint fixed_length[4]; uvec2 rest[]; };
        void main() {
            uint i = gl_LocalInvocationIndex;
            data[i] = u[i].y; data[4] = u[1].x; data[5] = u[3].x; data[6] = rest.length();
            data[7] = rest[i].x;
            fixed_length[i] = 50; rest[i] = uvec2(60);
            atomicAdd(fixed_length[3], 1);
        })"),
                                          {.checks_every_access = true});
    for (const ShaderResource& resource : shader.resources) CHECK(resource.min_size == 0);
    Numbers data(8, 99), uniforms = from_one(16), storage = from_one(16), expected = storage;
    dispatch_directly(
        shader, {binding_of(data), binding_of(std::span(uniforms).first(8)), binding_of(std::span(storage).first(3))});
    CHECK(data == Numbers{2, 6, 0, 0, 5, 0, 0, 0});
    expected[1] = expected[2] = 50;
    CHECK(storage == expected);

    dispatch_directly(shader, {binding_of(data), {}, {}});
    CHECK(data == Numbers(8, 0));

    storage = from_one(16);
    dispatch_directly(shader, {binding_of(data), {}, binding_of(std::span(storage).first(9))});
    CHECK(Numbers(&storage[6], &storage[10]) == Numbers{60, 60, 9, 10});
}

TEST_CASE("shading each sample moves the varyings there") {
    const Shader vertex = covering("layout(location = 0) out float x;", "x = gl_Position.x + 1;");
    const auto left_column = [&](const spirv::Variant& variant) {
        const Numbers all = draw_directly(
            {.shaders = {vertex, giving("layout(location = 0) in float x;", "round(8 * x)", variant)}, .samples = 4});
        return Numbers{all[0], all[4], all[8], all[12]};
    };
    CHECK(left_column({}) == Numbers(4, 4));
    CHECK(left_column({.shades_each_sample = true}) == Numbers{3, 7, 1, 5});

    Numbers runs{0};
    draw_directly({.shaders = {vertex, giving("layout(binding = 0) buffer B { uint runs; };", "atomicAdd(runs, 1)",
                                              {.shades_each_sample = true})},
                   .bindings = {binding_of(runs)},
                   .samples = 4});
    CHECK(runs[0] == 16);
}

TEST_CASE("an input attachment as a texture is read at the fragment's pixel and layer, and at any sample") {
    Numbers texels = from_one(32);
    const auto read = [&](const std::string& type, const std::string& load, DirectDraw draw, uint32_t samples) {
        SampledImage image = image_of(texels, {Format::R32Uint, 2, 2, 8 / samples, 1, samples}, ViewDimension::D2Array);
        draw.shaders.push_back(giving("layout(input_attachment_index = 3, binding = 1) uniform " + type + " a;",
                                      load + ".x", {.attachments_as_textures = true}));
        draw.bindings = {{}, binding_of(image)};
        return draw_directly(draw);
    };
    CHECK(read("usubpassInput", "subpassLoad(a)", {{covering()}}, 1) == Numbers{1, 2, 3, 4});
    CHECK(read("usubpassInputMS", "subpassLoad(a, 2)", {.shaders = {covering()}, .view_index = 1}, 4) ==
          Numbers{25, 26, 27, 28});
    const Shader to_second_layer = compile_variant(glsl(ShaderStage::Geometry, R"(
        layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        void main() { for (int i = 0; i < 3; ++i) { gl_Position = gl_in[i].gl_Position; gl_Layer = 1; EmitVertex(); } })"));
    CHECK(read("usubpassInput", "subpassLoad(a)", {.shaders = {covering(), to_second_layer}, .layers = 2}, 1) ==
          Numbers{0, 0, 0, 0, 5, 6, 7, 8});
}

TEST_CASE("every graphics stage knows its view") {
    const std::string passing = "layout(location = 0) in uint given[]; layout(location = 0) out uint digits";
    const auto stage = [&](ShaderStage kind, const std::string& text) {
        return compile_variant(glsl(kind, multiview + passing + text));
    };
    const std::vector shaders{
        covering(multiview + "layout(location = 0) out uint digits;", "digits = gl_ViewIndex;"),
        stage(ShaderStage::TessControl, R"([]; layout(vertices = 3) out; void main() {
            digits[gl_InvocationID] = 10 * given[0] + gl_ViewIndex;
            gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
            for (int i = 0; i < 3; ++i) gl_TessLevelOuter[i] = 1; })"),
        compile_variant({.glsl = "#version 450\n" + multiview + passing + R"(; layout(triangles) in; void main() {
            digits = 10 * given[0] + gl_ViewIndex; gl_Position = vec4(4 * gl_TessCoord.xy - 1, 0, 1); })",
                         .stage = ShaderStage::TessEvaluation,
                         .patch_points = 3}),
        stage(ShaderStage::Geometry, R"(; layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
            void main() { for (int i = 0; i < 3; ++i) {
                digits = 10 * given[0] + gl_ViewIndex; gl_Position = gl_in[i].gl_Position; EmitVertex(); } })"),
        giving(multiview + "#extension GL_EXT_device_group : require\nlayout(location = 0) flat in uint digits;",
               "10 * digits + gl_ViewIndex + gl_DeviceIndex")};
    CHECK(draw_directly({.shaders = shaders, .view_index = 3}) == Numbers(4, 33333));
}

TEST_CASE("attributes and varyings are matched by location and component, and may be wider than they are read") {
    const Shader vertex = covering(R"(
        layout(location = 0) in float head; layout(location = 0, component = 2) in vec2 tails[2];
        layout(location = 0) out vec3 wide; layout(location = 0, component = 3) out float last;)",
                                   "wide = vec3(tails[0], 9); last = 10 * head + tails[int(head)].y;");
    const Shader fragment =
        giving("layout(location = 0) flat in vec2 narrow; layout(location = 0, component = 3) flat in float last;",
               "1000 * narrow.x + 100 * narrow.y + last");
    CHECK(draw_directly({.shaders = {vertex, fragment}, .attributes = {1, 2, 3, 4, 5, 6, 7, 8}}) == Numbers(4, 3418));
}

TEST_CASE("a sample mask may be one integer, as naga has it") {
    const auto halving = [](const std::string& type) {
        return assembled(R"(
            OpCapability Shader
            OpMemoryModel Logical GLSL450
            OpEntryPoint Fragment %main "main" %covered %kept %result
            OpExecutionMode %main OriginUpperLeft
            OpDecorate %covered BuiltIn SampleMask
            OpDecorate %covered Flat
            OpDecorate %kept BuiltIn SampleMask
            OpDecorate %result Location 0
            %void = OpTypeVoid
            %function = OpTypeFunction %void
            %uint = OpTypeInt 32 0
            %float = OpTypeFloat 32
            %In = OpTypePointer Input %uint
            %Out = OpTypePointer Output %uint
            %Kept = OpTypePointer Output )" +
                         type + R"(
            %covered = OpVariable %In Input
            %kept = OpVariable %Kept Output
            %result = OpVariable %Out Output
            %odd = OpConstant )" +
                         type + R"( 10
            %main = OpFunction %void None %function
            %start = OpLabel
            %mask = OpLoad %uint %covered
            OpStore %result %mask
            OpStore %kept %odd
            OpReturn
            OpFunctionEnd)");
    };
    const Numbers all = draw_directly({.shaders = {covering(), compile_variant(halving("%uint"))}, .samples = 4});
    CHECK(Numbers{all[0], all[4], all[8], all[12]} == Numbers{0, 15, 0, 15});
    CHECK(refusal(halving("%float")) == "test: its sample mask is not made of integers");
}

TEST_CASE("texel buffers are fetched, read, written and measured") {
    const Shader shader = compile_variant(on_data(1, R"(
        layout(binding = 1) uniform usamplerBuffer fetched; layout(binding = 2, r32ui) uniform uimageBuffer stored;
        void main() {
            data[0] = textureSize(fetched); data[1] = texelFetch(fetched, 99999).x; data[2] = texelFetch(fetched, 100000).x;
            data[3] = imageSize(stored); data[4] = imageLoad(stored, 1).x; data[5] = imageAtomicAdd(stored, 2, 10u);
            imageStore(stored, 0, uvec4(7)); imageStore(stored, 3, uvec4(7));
        })"));
    REQUIRE(shader.resources.size() == 3);
    Numbers data(6), many = from_one(100'000), few = from_one(3);
    SampledImage fetched = image_of(many, {Format::R32Uint, 100'000}, ViewDimension::D1);
    SampledImage stored = image_of(few, {Format::R32Uint, 3}, ViewDimension::D1);
    dispatch_directly(shader, {binding_of(data), binding_of(fetched), binding_of(stored)});
    CHECK(data == Numbers{100'000, 100'000, 0, 3, 2, 3});
    CHECK(few == Numbers{7, 2, 13});
}

TEST_CASE("a 1D array is a 2D array of one row, which no border darkens") {
    const Shader shader = compile_variant(on_data(1, R"(
        layout(binding = 1) uniform sampler1DArray rows; layout(binding = 2, r32ui) uniform uimage1DArray stored;
        void main() {
            data[0] = uint(textureLod(rows, vec2(0.5, 1), 0).x); data[1] = uint(texelFetch(rows, ivec2(0, 1), 1).x);
            data[2] = uint(textureGrad(rows, vec2(0.5, 0), 1, 0).x);
            data[3] = 10 * textureSize(rows, 1).x + textureSize(rows, 1).y;
            imageStore(stored, ivec2(0, 1), uvec4(9)); imageAtomicAdd(stored, ivec2(1, 0), 5u);
        })"));
    Numbers data(4), levels{bits(2), bits(4), bits(10), bits(20), bits(50), bits(60)}, few = from_one(4);
    SampledImage rows = image_of(levels, {Format::R32Float, 2, 1, 2, 2}, ViewDimension::D2Array);
    SampledImage stored = image_of(few, {Format::R32Uint, 2, 1, 2}, ViewDimension::D2Array);
    dispatch_directly(
        shader, {binding_of(data), binding_of(rows), binding_of(stored)},
        {.address_v = AddressMode::ClampToBorder, .mag_filter = Filter::Linear, .min_filter = Filter::Linear});
    CHECK(data == Numbers{15, 60, 50, 12});
    CHECK(few == Numbers{1, 7, 9, 4});
}

}  // namespace
}  // namespace tessera::test
