#include "scene/render/shaders/surface.hpp"

#include "scene/render/shaders/cover.hpp"
#include "scene/render/shaders/lighting.hpp"
#include "scene/render/shaders/material_maps.hpp"
#include "scene/render/shaders/tone_mapping.hpp"

namespace tessera::scene {
namespace {

// The vertex of each Layout. At the centre of a partly covered pixel, a normal or a colour can be far outside its range
// and make a spark. Positions and UVs stay at the centre, since their differences are needed.
struct PlainVertex {
    Vec3 position;
    Centroid<Vec3> normal;
};
struct ColoredVertex {
    Vec3 position;
    Centroid<Vec3> normal;
    Centroid<Vec4> color;
};
struct MappedVertex {
    Vec3 position;
    Centroid<Vec3> normal;
    Centroid<Vec4> tangent;
    Vec2 uvs[1];
};
struct FullVertex {
    Vec3 position;
    Centroid<Vec3> normal;
    Centroid<Vec4> tangent;
    Vec2 uvs[most_uv_sets];
    Centroid<Vec4> color;
};

template <class Vertex>
struct Varyings {
    Vertex vertex;
    PointSize size;
};

template <class Vertex>
constexpr auto place = [](const Vertex& in, PushConstants<DrawConstants> draw, Uniform<FrameConstants, 0, 0> frame) {
    VertexOutput out{draw->to_clip * Vec4(in.position, 1), Varyings<Vertex>{in, frame->point_size}};
    Vertex& vertex = out.varyings.vertex;
    vertex.position = (draw->to_stage * Vec4(in.position, 1)).xyz();
    vertex.normal = direction_of(draw->normal_to_stage * Vec3(in.normal));
    if constexpr (requires { in.tangent; }) {
        vertex.tangent = Vec4(direction_of(draw->tangent_to_stage * in.tangent.xyz()), in.tangent.w * draw->handedness);
    }
    return out;
};

/// All that a fragment shader is given. The functions on it are shared by every layout, and so compiled once.
struct Inputs {
    const DrawConstants& draw;
    Lighting lighting;
    MaterialMaps material;
    Fragment in;

    [[nodiscard]] TESSERA_INLINE Vec3 to_eye() const { return direction_of(towards(lighting.frame.eye, in.position)); }
};

[[gnu::noinline]] Vec3 world_normal(const Inputs& inputs) {
    const Vec3 normal = mapped_normal(inputs.material, inputs.in, seen_normal(inputs.in, inputs.to_eye()));
    return inputs.lighting.frame.to_world * normal;
}

Vec3 light_leaving(const Inputs& inputs, const Vec3& base) {
    const Fragment& in = inputs.in;
    Surface surface;
    surface.to_eye = inputs.to_eye();
    const Vec3 seen = seen_normal(in, surface.to_eye);
    surface.normal = mapped_normal(inputs.material, in, seen);
    const Float occlusion = read_finish(inputs.material, in, base, surface);
    const Vec3 light =
        reflect_all(inputs.lighting, surface, in.position, seen, occlusion) + emission_of(inputs.material, in);
    // Tone mapping comes before blending and resolving, so that the edge of something very bright is still smooth.
    const Vec3 finite = clamp(light, 0.0F, 1e6F);
    return inputs.lighting.frame.tone_mapped ? neutral_tone_map(finite) : finite;
}

[[gnu::noinline]] Vec3 shade(const Inputs& inputs, const Vec3& base) {
    const FrameConstants& frame = inputs.lighting.frame;
    if (frame.shading == Shading::Wireframe) return frame.wire_color;
    if (frame.shading == Shading::Normals) {
        const Vec3 value = fma(world_normal(inputs), Float(0.5F), Vec3(0.5F));
        return {stored_as(value.x), stored_as(value.y), stored_as(value.z)};
    }
    return clamp(frame.shading == Shading::Pbr && inputs.draw.lit ? light_leaving(inputs, base) : base, 0.0F, 1.0F);
}

/// A soft edge is as wide as a pixel, and covers from none to all of its samples.
UInt samples_kept(const Inputs& inputs, const Float& alpha) {
    const DrawConstants& draw = inputs.draw;
    if (draw.coverage == Coverage::Opaque) return ~0U;
    const UInt hard = select(alpha >= draw.alpha_cutoff, UInt(~0U), UInt(0));
    if (draw.coverage != Coverage::Masked || !inputs.lighting.frame.multisampled) return hard;
    const Float change = inputs.in.derivatives.fwidth(alpha);
    const UInt count(clamp(fma((alpha - draw.alpha_cutoff) / change, 4.0F, 2.5F), 0.0F, 4.0F));
    // A clear texel's colour must never show, and a solid one is never thinned.
    const Bool on_slope = (change > 0.0F) & (alpha > 0.0F) & (alpha < 1.0F);
    return draw.alpha_cutoff > 0 ? select(on_slope, (UInt(1) << count) - 1, hard) : hard;
}

[[gnu::noinline]] Vec4 color(const Inputs& inputs) {
    const Vec4 base = base_color_of(inputs.material, inputs.in);
    if (inputs.draw.coverage != Coverage::Blended) return {shade(inputs, base.rgb()), 1};
    const Float alpha = select(base.w < inputs.draw.alpha_cutoff, saturate(base.w), 0.0F);
    return any(alpha > 0.0F) ? Vec4(shade(inputs, base.rgb()), alpha) : Vec4(0.0F);
}

struct MaskedColor {
    Vec4 color;
    SampleMask mask;
};
[[gnu::noinline]] MaskedColor masked_color(const Inputs& inputs) {
    const Vec4 base = base_color_of(inputs.material, inputs.in);
    const UInt kept = samples_kept(inputs, base.w);
    return {all(kept == 0) ? Vec4(0.0F) : Vec4(shade(inputs, base.rgb()), 1), kept};
}

struct Mask {
    SampleMask mask;
};
[[gnu::noinline]] Mask mask(const Inputs& inputs) {
    return {samples_kept(inputs, base_color_of(inputs.material, inputs.in).w)};
}

struct SurfaceValues {
    Float depth;
    Vec4 normal;
    UInt id;
    SampleMask mask;
};
[[gnu::noinline]] SurfaceValues surface_values(const Inputs& inputs) {
    return {dot(Vec4(inputs.in.position, 1), Vec4(inputs.lighting.frame.to_depth)), Vec4(world_normal(inputs), 1),
            inputs.draw.id, mask(inputs).mask};
}

template <class Vertex>
TESSERA_INLINE Fragment fragment_of(const Vertex& vertex, const Bool& front, Derivatives derivatives) {
    Fragment fragment{vertex.position, vertex.normal, nullptr, nullptr, nullptr, front, derivatives};
    if constexpr (requires { vertex.color; }) fragment.color = &vertex.color;
    if constexpr (requires { vertex.uvs; }) {
        fragment.tangent = &vertex.tangent;
        fragment.uvs = vertex.uvs;
    }
    return fragment;
}

template <Map... All>
struct FragmentShaders {
    template <class Vertex, auto Finish>
    static constexpr auto of = [](const Varyings<Vertex>& in, FrontFacing front, Derivatives derivatives,
                                  PushConstants<DrawConstants> draw, Uniform<FrameConstants, 0, 0> frame,
                                  Storage<Lamp, 0, 1> lamps, Texture2D<0, 2> reflections, Texture2D<0, 3> albedo_table,
                                  TextureSampler<0, 4> sampler, Texture2D<0, 5> shadow_map,
                                  ComparisonSampler<0, 6> shadow_sampler, Uniform<MaterialConstants, 1, 0> material,
                                  MapTexture<All>... textures, MapSampler<All>... samplers) {
        return Finish({*draw,
                       {*frame, lamps, reflections, albedo_table, sampler, shadow_map, shadow_sampler},
                       {*material, {textures...}, {samplers...}},
                       fragment_of(in.vertex, front, derivatives)});
    };
};

template <class Vertex>
Shaders shaders_for(Output output) {
    using Paint = ForAllMaps<FragmentShaders>;
    const Shader vertex = make_vertex_shader(place<Vertex>);
    switch (output) {
        case Output::Color: return {vertex, make_fragment_shader(Paint::of<Vertex, color>)};
        case Output::MaskedColor: return {vertex, make_fragment_shader(Paint::of<Vertex, masked_color>)};
        case Output::Surfaces: return {vertex, make_fragment_shader(Paint::of<Vertex, surface_values>)};
        case Output::MaskedDepth: return {vertex, make_fragment_shader(Paint::of<Vertex, mask>)};
        case Output::Depth: break;
    }
    return {vertex};
}

constexpr auto divide_by_alpha = [](FragCoord at, Texture2D<0, 0> picture) {
    const Vec4 color = picture.load(IVec2(at.xy()));
    return select(color.w > 0.0F, Vec4(color.rgb() / color.w, color.w), Vec4(0.0F));
};

}  // namespace

Shaders surface_shaders(Layout layout, Output output) {
    switch (layout) {
        case Layout::Plain: return shaders_for<PlainVertex>(output);
        case Layout::Colored: return shaders_for<ColoredVertex>(output);
        case Layout::Mapped: return shaders_for<MappedVertex>(output);
        case Layout::Full: break;
    }
    return shaders_for<FullVertex>(output);
}

Shaders straight_alpha_shaders() { return {cover_target, divide_by_alpha}; }

}  // namespace tessera::scene
