#include "tests/support/shaders.hpp"

#include <tessera/shader.hpp>

namespace tessera::test::shaders {

namespace {

struct Varyings {
    Vec4 color, uv;
};
struct Attributes {
    Vec4 position;
    Varyings varyings;
    Float point_size, clip_distance, cull_distance;
};

struct SizedOutput {
    Position position;
    PointSize size;
    Varyings values;
};
struct ClippedOutput {
    Position position;
    ClipDistance clip;
    CullDistance cull;
    Varyings values;
};
struct EightColors {
    Vec4 colors[8];
};
struct ColorAndDepth {
    Vec4 color;
    FragDepth depth;
};
struct ColorAndMask {
    Vec4 color;
    SampleMask mask;
};

using Parameters = PushConstants<glm::vec4>;
using Flat2D = Texture2D<0, 0>;
using Filtering = TextureSampler<0, 1>;

Vec4 load_sample(const auto& texture, const FragCoord& at) {
    const Int x(at.x);
    return Vec4(texture.load(IVec2(x >> 2, Int(at.y)), x & 3));
}

}  // namespace

Shader place() {
    return make_vertex_shader([](Vec4 position, Varyings in) { return VertexOutput{position, in}; });
}
Shader place_sized() {
    return make_vertex_shader([](Attributes in) { return SizedOutput{in.position, in.point_size, in.varyings}; });
}
Shader place_clipped() {
    return make_vertex_shader(
        [](Attributes in) { return ClippedOutput{in.position, in.clip_distance, in.cull_distance, in.varyings}; });
}
Shader place_instanced() {
    return make_vertex_shader(
        [](Vec4 position, Varyings in, VertexIndex vertex, InstanceIndex instance, Parameters grid) {
            const UInt columns = uint32_t(grid->z);
            const Vec2 move(Float(instance % columns) * grid->x, Float(instance / columns) * grid->y);
            return VertexOutput{position + Vec4(move * position.w, 0, 0),
                                Varyings{in.color, Vec4(in.uv.xy(), Float(vertex), Float(instance))}};
        });
}
Shader place_textured() {
    return make_vertex_shader([](Vec4 position, Varyings in, Flat2D texture, Filtering sampler) {
        return VertexOutput{position, Varyings{texture.sample_level(sampler, in.uv.xy(), in.uv.w), in.uv}};
    });
}

Shader color() {
    return make_fragment_shader([](Vec4 value) { return value; });
}
Shader linear_color() {
    return make_fragment_shader([](Linear<Vec4> value) -> Vec4 { return value; });
}
Shader flat_color() {
    return make_fragment_shader([](Flat<Vec4> value) -> Vec4 { return value; });
}
Shader centroid_color() {
    return make_fragment_shader([](Centroid<Vec4> value) -> Vec4 { return value; });
}
Shader per_sample_color() {
    return make_fragment_shader([](PerSample<Vec4> value) -> Vec4 { return value; });
}

Shader uint_color() {
    return make_fragment_shader([](Flat<Vec4> value) { return UVec4(Vec4(value)); });
}
Shader sint_color() {
    return make_fragment_shader([](Flat<Vec4> value) { return IVec4(Vec4(value)); });
}
Shader two_colors() {
    return make_fragment_shader([](Varyings in) { return in; });
}
Shader eight_colors() {
    return make_fragment_shader([](Vec4 value) {
        EightColors out;
        for (int i = 0; i < 8; ++i) out.colors[i] = value * (float(i + 1) / 8);
        return out;
    });
}
Shader cutout() {
    return make_fragment_shader([](Vec4 value, Discard discard) {
        discard(value.w < 0.5F);
        return value;
    });
}
Shader early_cutout() {
    return make_fragment_shader([](Vec4 value, Discard discard, EarlyFragmentTests) {
        discard(value.w < 0.5F);
        return value;
    });
}
Shader written_depth() {
    return make_fragment_shader([](Varyings in) { return ColorAndDepth{in.color, in.uv.x}; });
}
Shader written_mask() {
    return make_fragment_shader(
        [](Vec4 value, Parameters mask) { return ColorAndMask{value, UInt(uint32_t(mask->x))}; });
}

Shader frag_coord() {
    return make_fragment_shader([](FragCoord at, Parameters scale) { return at * Vec4(*scale); });
}
Shader facing() {
    return make_fragment_shader([](FrontFacing front) { return select(front, Vec4(0, 1, 0, 1), Vec4(1, 0, 0, 1)); });
}
Shader point_coord() {
    return make_fragment_shader([](PointCoord at) { return Vec4(at, 0, 1); });
}
Shader primitive_id() {
    return make_fragment_shader([](Flat<Vec4>, Flat<Vec4> uv, PrimitiveId id) { return Vec4(Float(id), uv.zw(), 1); });
}
Shader sample_info() {
    return make_fragment_shader([](SamplePosition at, SampleIndex index) { return Vec4(at, Float(index), 1); });
}
Shader coverage() {
    return make_fragment_shader([](SampleMask mask) { return Vec4(Float(mask), 0, 0, 1); });
}
Shader derivatives() {
    return make_fragment_shader([](Varyings in, Derivatives d) { return Vec4(d.dx(in.uv.xy()), d.dy(in.uv.xy())); });
}

Shader texture_1d() {
    return make_fragment_shader([](Varyings in, Texture1D<0, 0> t, Filtering s) { return t.sample(s, in.uv.x); });
}
Shader texture_2d() {
    return make_fragment_shader([](Varyings in, Flat2D t, Filtering s) { return t.sample(s, in.uv.xy()); });
}
Shader texture_2d_array() {
    return make_fragment_shader([](Varyings in, Texture2DArray<0, 0> t, Filtering s) {
        return t.sample(s, {in.uv.xy(), Int(round(in.uv.w))});
    });
}
Shader texture_cube() {
    return make_fragment_shader([](Varyings in, TextureCube<0, 0> t, Filtering s) { return t.sample(s, in.uv.xyz()); });
}
Shader texture_cube_array() {
    return make_fragment_shader([](Varyings in, TextureCubeArray<0, 0> t, Filtering s) {
        return t.sample(s, {in.uv.xyz(), Int(round(in.uv.w))});
    });
}
Shader texture_3d() {
    return make_fragment_shader([](Varyings in, Texture3D<0, 0> t, Filtering s) { return t.sample(s, in.uv.xyz()); });
}
Shader texture_cutout() {
    return make_fragment_shader([](Varyings in, Flat2D t, Filtering s, Discard discard) {
        const Vec4 value = t.sample(s, in.uv.xy());
        discard(value.w < 0.5F);
        return value;
    });
}
Shader texture_level() {
    return make_fragment_shader(
        [](Varyings in, Flat2D t, Filtering s) { return t.sample_level(s, in.uv.xy(), in.uv.w); });
}
Shader texture_bias() {
    return make_fragment_shader(
        [](Varyings in, Flat2D t, Filtering s) { return t.sample_bias(s, in.uv.xy(), in.uv.w); });
}
Shader texture_gradient() {
    return make_fragment_shader([](Varyings in, Flat2D t, Filtering s, Parameters d) {
        return t.sample_grad(s, in.uv.xy(), Vec2(d->x, d->y), Vec2(d->z, d->w));
    });
}
Shader texture_offset() {
    return make_fragment_shader([](Varyings in, Flat2D t, Filtering s) { return t.sample(s, in.uv.xy(), {2, -1, 0}); });
}
Shader texture_gather() {
    return make_fragment_shader([](Varyings in, Flat2D t, Filtering s, Parameters component) {
        return t.gather(int(component->x), s, in.uv.xy());
    });
}
Shader texture_compare() {
    return make_fragment_shader([](Varyings in, Flat2D t, ComparisonSampler<0, 1> s) {
        return Vec4(Vec3(t.sample_compare(s, in.uv.xy(), in.uv.w)), 1);
    });
}
Shader texture_fetch() {
    return make_fragment_shader(
        [](Varyings in, Flat2D t) { return t.load(IVec2(floor(in.uv.xy())), Int(round(in.uv.w))); });
}
Shader texture_samples() {
    return make_fragment_shader([](FragCoord at, TextureMultisampled<0, 0> t) { return load_sample(t, at); });
}
Shader stencil_samples() {
    return make_fragment_shader([](FragCoord at, TextureMultisampled<0, 0, UInt> t) { return load_sample(t, at); });
}

Shader tinted_input() {
    return make_fragment_shader([](Vec4 tint, InputAttachment<0> input) { return input * tint; });
}
Shader product_of_inputs() {
    return make_fragment_shader([](InputAttachment<0> a, InputAttachment<1> b) { return a * b; });
}

}  // namespace tessera::test::shaders
