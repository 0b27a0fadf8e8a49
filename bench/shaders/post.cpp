// Post-processing. Each shader's GLSL is followed by the same arithmetic in C++.
#include "bench/shaders/scene.hpp"

namespace tessera::bench {

namespace {

struct Screen {
    Vec2 uv;
};

constexpr const char* cover_glsl = R"(
    out vec2 uv;
    void main() {
        vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2;
        gl_Position = vec4(corner * 2 - 1, 0, 1);
        uv = vec2(corner.x, 1 - corner.y);
    })";
constexpr auto cover = [](VertexIndex index) {
    const Vec2 corner = Vec2(index & 1, index >> 1) * 2;
    return VertexOutput{Vec4(corner * 2 - 1, 0, 1), Screen{Vec2(corner.x, 1 - corner.y)}};
};

std::string effect_glsl(const std::string& glsl) {
    return R"(
        layout(binding = 0) uniform sampler2D source;
        in vec2 uv;
        out vec4 color;
        float luma(vec3 rgb) { return dot(rgb, vec3(0.2126, 0.7152, 0.0722)); })" +
           glsl;
}

Float luma(const Vec3& rgb) { return dot(rgb, Vec3(0.2126F, 0.7152F, 0.0722F)); }

}  // namespace

Program filter_program() {
    const char* glsl = R"(
        layout(std140, binding = 0) uniform Taps { vec4 taps[5]; };
        void main() {
            vec3 sum = vec3(0);
            for (int i = 0; i < 5; ++i) sum += textureLod(source, uv + taps[i].xy, 0).rgb * taps[i].z;
            color = vec4(sum, 1);
        })";
    const auto fragment = [](const Screen& in, Block<Taps, 0> taps, Map<0> source, MapSampler<0> sampler) {
        std::array<Vec2, Taps().size()> places;
        for (size_t i = 0; i < places.size(); ++i) places[i] = in.uv + glm::vec2((*taps)[i]);
        const auto colors = source.sample_level(sampler, places, 0);
        Vec3 sum(0.0F);
        for (size_t i = 0; i < places.size(); ++i) sum += colors[i].rgb() * (*taps)[i].z;
        return Vec4(sum, 1);
    };
    return {cover_glsl, effect_glsl(glsl), {cover, fragment}};
}

// The curve is Narkowicz's fit to ACES.
Program tone_program() {
    const char* glsl = R"(
        layout(binding = 1) uniform sampler2D glow;
        layout(binding = 2) uniform sampler2D mean;
        void main() {
            float exposure = 0.3 / (luma(textureLod(mean, vec2(0.5), 0).rgb) + 0.1);
            vec3 x = (textureLod(source, uv, 0).rgb + 0.04 * textureLod(glow, uv, 0).rgb) * exposure;
            vec3 shown = sqrt(clamp(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 0, 1));
            color = vec4(shown, luma(shown));
        })";
    const auto fragment = [](const Screen& in, Map<0> source, Map<1> glow, Map<2> mean, MapSampler<0> sampler) {
        const Float exposure = 0.3F / (luma(mean.sample_level(sampler, Vec2(0.5F), 0).rgb()) + 0.1F);
        const Vec3 x =
            (source.sample_level(sampler, in.uv, 0).rgb() + 0.04F * glow.sample_level(sampler, in.uv, 0).rgb()) *
            exposure;
        const Vec3 shown = sqrt(clamp(x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F), 0, 1));
        return Vec4(shown, luma(shown));
    };
    return {cover_glsl, effect_glsl(glsl), {cover, fragment}};
}

// In the manner of Lottes's FXAA: four taps of luma find an edge's direction, and two more blur along it.
Program antialias_program() {
    const char* glsl = R"(
        layout(std140, binding = 0) uniform Texel { vec2 texel; };
        vec4 tap(vec2 offset) { return textureLod(source, uv + offset * texel, 0); }
        void main() {
            float falling = tap(vec2(0.5, 0.5)).a - tap(vec2(-0.5, -0.5)).a;
            float rising = tap(vec2(0.5, -0.5)).a - tap(vec2(-0.5, 0.5)).a;
            vec2 along = vec2(rising - falling, rising + falling);
            along *= 0.6 / (length(along) + 0.05);
            color = vec4((tap(along).rgb + tap(-along).rgb) * 0.5, 1);
        })";
    const auto fragment = [](const Screen& in, Block<glm::vec2, 0> texel, Map<0> source, MapSampler<0> sampler) {
        const auto taps = [&](const auto&... offsets) {
            return source.sample_level(sampler, std::array{in.uv + offsets * *texel...}, 0);
        };
        const auto corners =
            taps(glm::vec2(0.5, 0.5), glm::vec2(-0.5, -0.5), glm::vec2(0.5, -0.5), glm::vec2(-0.5, 0.5));
        const Float falling = corners[0].w - corners[1].w;
        const Float rising = corners[2].w - corners[3].w;
        Vec2 along(rising - falling, rising + falling);
        along = along * (0.6F / (length(along) + 0.05F));
        const auto ends = taps(along, -along);
        return Vec4((ends[0].rgb() + ends[1].rgb()) * 0.5F, 1);
    };
    return {cover_glsl, effect_glsl(glsl), {cover, fragment}};
}

}  // namespace tessera::bench
