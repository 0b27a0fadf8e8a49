// Shaders for the cases of vertex input, rasterization and attachments.
#include <tessera/shader.hpp>

#include "tests/differential/programs/programs.hpp"

namespace tessera::test {

namespace {

using Block = Uniform<SurfaceBlock, 0, 0>;

constexpr const char* block_glsl =
    "layout(std140, binding = 0) uniform Block { vec4 planes[3]; ivec4 unused_bits[2]; };\n";

struct Varyings {
    Vec4 shade;
    Linear<Vec4> screen_shade;
    Flat<Vec4> tint;
    Centroid<Vec4> inner_shade;
    Vec<UInt, 4> code;
};

struct Corner {
    Position position;
    PointSize size;
    Varyings varyings;
};

struct CutCorner {
    Corner corner;
    ClipDistance first, second;
    CullDistance third;
};

std::string varyings_glsl(const std::string& way, Effect effect) {
    return (effect == Effect::PerSample ? "sample " : "") + way + " vec4 shade; noperspective " + way +
           " vec4 screen_shade; flat " + way + " vec4 tint; centroid " + way + " vec4 inner_shade; flat " + way +
           " uvec4 code;";
}

std::string vertex_glsl(ScalarType color_type, bool distances, Effect effect) {
    constexpr std::array types{"vec4", "ivec4", "uvec4"};
    const char* color = color_type == ScalarType::Float ? "raw" : "vec4((raw + (raw >> 8) + (raw >> 24)) & 255) / 256";
    const char* cuts = R"(
            gl_ClipDistance[0] = dot(planes[0], gl_Position);
            gl_ClipDistance[1] = dot(planes[1], gl_Position);
            gl_CullDistance[0] = dot(planes[2], gl_Position);)";
    return block_glsl + varyings_glsl("out", effect) + "layout(location = 1) in " + types.at(size_t(color_type)) +
           R"( raw;
        layout(location = 0) in vec4 position;
        layout(location = 2) in vec4 shift;
        void main() {
            gl_Position = position + vec4(shift.xyz * position.w, 0);
            gl_PointSize = shift.w;
            shade = )" +
           color + R"(;
            screen_shade = inner_shade = shade * 0.5 + 0.5;
            tint = shade * 0.5 + vec4(gl_VertexIndex & 7, gl_InstanceIndex & 7, 0, 4) / 16;
            code = uint(gl_VertexIndex + 1) * uvec4(2654435761u, 2246822519u, 3266489917u, 668265263u);)" +
           (distances ? cuts : "") + "}";
}

Vec4 as_color(const Vec4& raw) { return raw; }
template <class T>
Vec4 as_color(const Vec<T, 4>& raw) {
    Vec4 color;
    for (int i = 0; i < 4; ++i) color[i] = Float((raw[i] + (raw[i] >> 8) + (raw[i] >> 24)) & 255) / 256;
    return color;
}

template <class T>
constexpr auto place = [](Vec4 position, Vec<T, 4> raw, Vec4 shift, VertexIndex vertex, InstanceIndex instance) {
    const Vec4 shade = as_color(raw);
    const Vec4 tint = shade * 0.5F + Vec4(Float(vertex & 7), Float(instance & 7), 0, 4) / 16;
    const Vec<UInt, 4> code = (vertex + 1) * Vec<UInt, 4>(2654435761U, 2246822519U, 3266489917U, 668265263U);
    return Corner{position + Vec4(shift.xyz() * position.w, 0),
                  shift.w,
                  {shade, shade * 0.5F + 0.5F, tint, shade * 0.5F + 0.5F, code}};
};

Shader vertex_shader(ScalarType color_type, bool distances) {
    const auto cut = [](Vec4 position, Vec4 raw, Vec4 shift, VertexIndex vertex, InstanceIndex instance, Block block) {
        const Corner corner = place<Float>(position, raw, shift, vertex, instance);
        const auto distance = [&](int i) { return dot(Vec4(block->planes[i]), corner.position); };
        return CutCorner{corner, distance(0), distance(1), distance(2)};
    };
    if (distances) return make_vertex_shader(cut);
    if (color_type == ScalarType::Float) return make_vertex_shader(place<Float>);
    return color_type == ScalarType::Sint ? make_vertex_shader(place<Int>) : make_vertex_shader(place<UInt>);
}

struct Inputs {
    Varyings varyings;
    FragCoord coord;
    FrontFacing front;
    PrimitiveId primitive;
    PointCoord point;
};

constexpr std::array shown_glsl{"shade",
                                "screen_shade",
                                "tint",
                                "inner_shade",
                                "gl_FragCoord * vec4(1.0 / 128, 1.0 / 128, 1, 0.5)",
                                "gl_FrontFacing ? tint : 1 - tint",
                                "vec4(gl_PrimitiveID & 3, (gl_PrimitiveID >> 2) & 3, 2, 3) / 4",
                                "vec4(dFdxFine(shade.xy), dFdyFine(shade.xy)) * 4 + 0.5",
                                "vec4(gl_PointCoord, tint.zw)"};

Vec4 show(const Inputs& in, const Derivatives& derivatives, Shown shown) {
    const Varyings& v = in.varyings;
    switch (shown) {
        case Shown::Perspective: return v.shade;
        case Shown::Linear: return v.screen_shade;
        case Shown::Flat: return v.tint;
        case Shown::Centroid: return v.inner_shade;
        case Shown::FragCoord: return in.coord * Vec4(1.0F / 128, 1.0F / 128, 1, 0.5F);
        case Shown::Facing: return select(Bool(in.front), Vec4(v.tint), 1 - v.tint);
        case Shown::PrimitiveId: return Vec4(Float(in.primitive & 3), Float((in.primitive >> 2) & 3), 2, 3) / 4;
        case Shown::Derivatives: return Vec4(derivatives.dx(v.shade.xy()), derivatives.dy(v.shade.xy())) * 4 + 0.5F;
        case Shown::PointCoord: break;
    }
    return {in.point.xy(), v.tint.zw()};
}

// Each effect's outputs and statements are followed by the same in C++.
struct Fragment {
    std::string outputs;
    std::string statements;
    Shader shader;
};

constexpr const char* one_color = "out vec4 color;";

Fragment three_colors() {
    struct Colors {
        Vec4 first, second, third;
    };
    return {"layout(location = 0) out vec4 colors[3];", "colors[0] = shown; colors[1] = tint.wzyx; colors[2] = tint;",
            make_fragment_shader([](const Inputs& in, Derivatives derivatives, Block block) {
                const Vec4& tint = in.varyings.tint;
                return Colors{show(in, derivatives, block->shown), {tint.w, tint.z, tint.y, tint.x}, tint};
            })};
}

Fragment integers() {
    struct Codes {
        Vec<UInt, 4> plain;
        Vec<Int, 4> with_sign;
    };
    return {"layout(location = 0) out uvec4 plain; layout(location = 1) out ivec4 with_sign;",
            "plain = code >> unused_bits[0]; with_sign = ivec4(code) >> unused_bits[1];",
            make_fragment_shader([](const Varyings& in, Block block) {
                Codes out;
                for (int i = 0; i < 4; ++i) {
                    out.plain[i] = in.code[i] >> block->unused_bits[0][i];
                    out.with_sign[i] = Int(in.code[i]) >> block->unused_bits[1][i];
                }
                return out;
            })};
}

Fragment discarding() {
    return {one_color, "color = shown; if (fract(shade.x * 2 + 0.2) < 0.37) discard;",
            make_fragment_shader([](const Inputs& in, Derivatives derivatives, Block block, Discard discard) {
                discard(fract(in.varyings.shade.x * 2 + 0.2F) < 0.37F);
                return show(in, derivatives, block->shown);
            })};
}

Fragment writing_depth() {
    struct Deep {
        Vec4 color;
        FragDepth depth;
    };
    return {one_color, "color = shown; gl_FragDepth = 0.5 + shade.x * 0.25 - tint.x * 0.25;",
            make_fragment_shader([](const Inputs& in, Derivatives derivatives, Block block) {
                return Deep{show(in, derivatives, block->shown),
                            0.5F + in.varyings.shade.x * 0.25F - in.varyings.tint.x * 0.25F};
            })};
}

/// The mask that comes in is left alone, since llvmpipe's lacks the samples that fail the depth test.
Fragment masking() {
    struct Masked {
        Vec4 color;
        SampleMask mask;
    };
    return {one_color, "color = tint; gl_SampleMask[0] = int(code.x >> 28);",
            make_fragment_shader([](const Varyings& in) { return Masked{in.tint, in.code.x >> 28}; })};
}

Fragment per_sample() {
    return {one_color, "color = vec4(shade.xy, gl_SamplePosition.x * gl_SampleID * 0.5, gl_SamplePosition.y);",
            make_fragment_shader([](PerSample<Vec4> shade, SampleIndex index, SamplePosition at) {
                return Vec4(shade.xy(), at.x * Float(index) * 0.5F, at.y);
            })};
}

Fragment fragment(Effect effect) {
    const auto color = [](const Inputs& in, Derivatives derivatives, Block block) {
        return show(in, derivatives, block->shown);
    };
    switch (effect) {
        case Effect::Lean: return {one_color, "color = shade;", make_fragment_shader([](Vec4 shade) { return shade; })};
        case Effect::Color: return {one_color, "color = shown;", make_fragment_shader(color)};
        case Effect::ThreeColors: return three_colors();
        case Effect::Integers: return integers();
        case Effect::Discard: return discarding();
        case Effect::Depth: return writing_depth();
        case Effect::SampleMask: return masking();
        case Effect::PerSample: return per_sample();
        case Effect::DepthOnly: break;
    }
    return {};
}

}  // namespace

bench::Program surface_program(ScalarType color_type, bool distances, Shown shown, Effect effect) {
    const auto [outputs, statements, shader] = fragment(effect);
    const std::string glsl = block_glsl + varyings_glsl("in", effect) + outputs +
                             "void main() { vec4 shown = " + shown_glsl.at(size_t(shown)) + ";" + statements + "}";
    return {vertex_glsl(color_type, distances, effect), glsl, {vertex_shader(color_type, distances), shader}};
}

}  // namespace tessera::test
