// Each form of lookup, against its twin in C++ or against another form; and storage images.
#include "tests/pipeline/model/texture.hpp"
#include "tests/spirv/twins.hpp"

namespace tessera::test {
namespace {

constexpr SamplerState trilinear{AddressMode::Repeat, AddressMode::Repeat, AddressMode::Repeat,
                                 Filter::Linear,      Filter::Linear,      Filter::Linear};

TextureView noise(ViewDimension view) {
    const auto color = [](glm::ivec3 at, int level) {
        Random random(uint32_t(at.x + 100 * at.y + 10'000 * at.z + 1'000'000 * level));
        return glm::vec4{random.real(0, 1), random.real(0, 1), random.real(0, 1), random.real(0, 1)};
    };
    Pattern pattern{.size = {16, 16,
                             view == ViewDimension::D2     ? 1
                             : view == ViewDimension::Cube ? 6
                                                           : 12},
                    .color = color,
                    .levels = 3};
    if (view == ViewDimension::D1) pattern = {{16, 1, 1}, color, 1, TextureDimension::D1};
    if (view == ViewDimension::D3) pattern.dimension = TextureDimension::D3;
    return pattern.upload(shared_device()).create_view({.dimension = view});
}

/// `map` is a texture of this kind, with its sampler, at the bindings of the C++ shaders.
Shader looking_up(const std::string& kind, const std::string& expression) {
    const bool shadow = kind.ends_with("Shadow");
    return fragment("layout(binding = 0) uniform texture" + (shadow ? "2D" : kind) +
                        " image; layout(binding = 1) uniform sampler" + (shadow ? "Shadow" : "") +
                        " how;\n#define map sampler" + kind + "(image, how)",
                    "result = vec4(" + expression + ");");
}

Frame textured(const Shader& shader, ViewDimension view = ViewDimension::D2) {
    return frame_of({.fragment = shader,
                     .bindings = sampled(shared_device(), noise(view), trilinear),
                     .parameters = {1, 0.1F, -0.2F, 0}});
}

TEST_CASE("lookups give the bits of C++ shaders' lookups") {
    using enum ViewDimension;
    const std::tuple<Shader, ViewDimension, std::string, std::string> twins[] = {
        {shaders::texture_1d(), D1, "1D", "texture(map, uv.x)"},
        {shaders::texture_2d(), D2, "2D", "texture(map, uv.xy)"},
        {shaders::texture_2d(), D2, "2D", "textureProj(map, vec3(uv.xy * 4, 4))"},
        {shaders::texture_2d_array(), D2Array, "2DArray", "texture(map, uv.xyw)"},
        {shaders::texture_cube(), Cube, "Cube", "texture(map, uv.xyz)"},
        {shaders::texture_cube_array(), CubeArray, "CubeArray", "texture(map, uv)"},
        {shaders::texture_3d(), D3, "3D", "texture(map, uv.xyz)"},
        {shaders::texture_level(), D2, "2D", "textureLod(map, uv.xy, uv.w)"},
        {shaders::texture_bias(), D2, "2D", "texture(map, uv.xy, uv.w)"},
        {shaders::texture_gradient(), D2, "2D", "textureGrad(map, uv.xy, parameters.xy, parameters.zw)"},
        {shaders::texture_offset(), D2, "2D", "textureOffset(map, uv.xy, ivec2(2, -1))"},
        {shaders::texture_gather(), D2, "2D", "textureGather(map, uv.xy, 1)"},
        {shaders::texture_fetch(), D2, "2D",
         "texelFetchOffset(map, ivec2(floor(uv.xy)) - 3, int(roundEven(uv.w)), ivec2(3))"},
    };
    for (const auto& twin : twins) {
        const auto& [own, view, kind, expression] = twin;
        INFO(std::get<3>(twin));
        check_twin(textured(own, view), looking_up(kind, expression));
    }
}

TEST_CASE("shadow lookups give the bits of C++ shaders' lookups") {
    const Targets depths = render(frame_of({}));
    SamplerState comparing = trilinear;
    comparing.compare = Compare::Less;
    check_twin(frame_of({.fragment = shaders::texture_compare(),
                         .bindings = sampled(shared_device(), depths.depth_texture(), comparing)}),
               looking_up("2DShadow", "vec3(textureProj(map, vec4(uv.xyw * 2, 2))), 1"));
}

TEST_CASE("the rarer forms agree with plainer ones") {
    const std::pair<std::string, std::string> twins[] = {
        {"textureLod(map, uv.xy, parameters.x + 0.5)", "textureLod(map, uv.xy, 1.5 + 0 * uv.x)"},
        {"textureGatherOffset(map, (floor(uv.xy * 16) + 0.25) / 16, ivec2(parameters.x, -3))",
         "textureGatherOffset(map, (floor(uv.xy * 16) + 0.25) / 16, ivec2(1, -3))"},
        {"textureGatherOffsets(map, uv.xy, ivec2[](ivec2(0, 1), ivec2(1), ivec2(1, 0), ivec2(0)))",
         "textureGather(map, uv.xy)"},
        {"texture(map, parameters.yz) * color", "texture(map, parameters.yz + 0 * uv.x) * color"},
        {"textureLod(map, uv.xy, textureQueryLod(map, uv.xy).x)", "texture(map, uv.xy)"},
        {"textureSize(map, int(color.r * 3)), textureQueryLevels(map), 0", "ivec2(16 >> int(color.r * 3)), 3, 0"},
    };
    for (const auto& twin : twins) {
        INFO(twin.first);
        check_twin(textured(looking_up("2D", twin.first)), looking_up("2D", twin.second));
    }
}

TEST_CASE("lookups in divergent loops keep what the shader has worked out around them") {
    const std::string declarations =
        "layout(binding = 0) uniform texture2D image; layout(binding = 1) uniform sampler how;"
        "vec4 at(vec2 p) { return textureLod(sampler2D(image, how), p, 0); }";
    const Shader looping = fragment(declarations, R"(
        vec4 sum = sqrt(color);
        int count = int(color.r * 4);
        for (int i = 0; i < count; ++i) if (color.g > 0.4 || i == 1) sum += at(uv.xy + sum.xy);
        result = sum;)");
    const Shader straight = fragment(declarations, R"(
        vec4 sum = sqrt(color);
        for (int i = 0; i < 4; ++i) sum = mix(sum, sum + at(uv.xy + sum.xy), bvec4(i < int(color.r * 4) && (color.g > 0.4 || i == 1)));
        result = sum;)");
    check_twin(textured(looping), straight);
}

TEST_CASE("storage images are written, read and changed atomically, within their bounds") {
    const auto images = [](const Device& device) {
        return std::vector<BindGroupEntry>{
            {1, TextureView(device.create_texture({{4, 2}, Format::Rgba8Unorm}))},
            {2, device.create_texture({{2, 2, 6}, Format::R32Uint}).create_view({.dimension = ViewDimension::Cube})}};
    };
    const auto source = on_data(20, R"(
        layout(binding = 1, rgba8) uniform image2D picture;
        layout(binding = 2, r32ui) uniform uimageCube counts;
        void main() {
            int i = int(gl_LocalInvocationIndex);
            imageStore(picture, ivec2(i, 1), vec4(i, 0, 999, 0) / 255);
            imageAtomicAdd(counts, ivec3(1, 0, i % 7), 1);
            barrier();
            if (i < 5) data[i] = packUnorm4x8(imageLoad(picture, ivec2(4 - i, 1)));
            data[5] = imageLoad(counts, ivec3(1, 0, 5)).x + imageSize(picture).x * 10;
        })");
    CHECK(run({source, Numbers(6), {1, 1, 1}, images}) == Numbers{0, 0xFF0003, 0xFF0002, 0xFF0001, 0xFF0000, 43});
}

}  // namespace
}  // namespace tessera::test
