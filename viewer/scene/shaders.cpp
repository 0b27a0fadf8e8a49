#include "scene/shaders.hpp"

#include <tessera/shader.hpp>

#include "scene/lights.hpp"

namespace tessera::scene {
namespace {

using Draw = PushConstants<DrawConstants>;
using Surface = Uniform<MaterialConstants, 0, 0>;
using BaseColorTexture = Texture2D<0, 1>;
using BaseColorSampler = TextureSampler<0, 2>;

/// At a partly covered pixel's centre, a normal or a colour can be far outside its range and make a spark. The UVs stay
/// at the centre, since the mip level comes from their differences.
struct Varyings {
    Vec3 position;
    Centroid<Vec3> normal;
    Centroid<Vec4> color;
    Vec2 uv;
};

/// A vector of no length stays so, instead of turning into NaNs.
Vec3 direction_of(const Vec3& a) { return a * inverse_sqrt(max(dot(a, a), 1e-30F)); }

Vec3 ambient_light(const Float& upness) { return mix(lights::ground, lights::sky, fma(upness, 0.5F, 0.5F)); }

Vec3 diffuse_light(const Vec3& normal, const glm::vec3& up) {
    const auto from = [&](const lights::Light& light) { return light.color * max(dot(normal, light.direction), 0.0F); };
    return ambient_light(dot(normal, up)) + from(lights::key) + from(lights::fill);
}

/// What a surface mirrors in `direction`: a horizon and two round lamps, all of which blur as it gets rougher.
Vec3 mirrored_light(const Vec3& direction, const glm::vec3& up, float roughness) {
    const float blur = roughness * roughness;
    const float spread = 0.012F + 2 * blur * blur;
    const auto from = [&](const lights::Light& light) {
        const Float off_center = (1.0F - dot(direction, light.direction)) * (1 / spread);
        const Float falloff = fma(off_center, off_center, 1.0F);
        return light.color * ((0.55F / spread) / falloff);
    };
    // A glow along the horizon, over a dark floor, is what makes metal look like metal.
    const Float height = dot(direction, up);
    const Float above = clamp(height * (1 / (0.08F + 3 * blur)), -1.0F, 1.0F);
    const Float glow = 1.0F - abs(height);
    const Vec3 room =
        mix(lights::ground * 0.6F, lights::sky * 0.9F, fma(above, 0.5F, 0.5F)) * fma(glow * glow, 1.3F, 1.0F);
    return room + from(lights::key) + from(lights::fill);
}

/// Leaves dark and middle tones as they are and bends the rest towards 1, keeping the hue until it burns out to white.
Vec3 compress_highlights(const Vec3& color) {
    constexpr float knee = 0.7F;
    constexpr float room = 1 - knee;
    const Float peak = max(max(color.x, color.y), max(color.z, knee));
    const Float excess = peak - knee;
    const Float bent = knee + room * excess / (excess + room);
    const Float whiteness = saturate((excess - 1.0F) * 0.12F);
    return mix(color * (bent / peak), Vec3(bent), whiteness);
}

Vec3 light(const Vec3& albedo, const Varyings& in, const Bool& front, const DrawConstants& draw,
           const MaterialConstants& material) {
    const Vec3 normal = direction_of(in.normal) * select(front, Float(1.0F), Float(-1.0F));
    Vec3 color = albedo * diffuse_light(normal, draw.up);

    // A fully rough surface scatters its reflection as widely as its diffuse light.
    const float gloss = 1 - material.roughness * material.roughness;
    if (gloss > 0) {
        const Vec3 ray = direction_of(in.position);
        const Float facing = -dot(ray, normal);
        const Vec3 mirrored = mirrored_light(fma(normal, facing * 2.0F, ray), draw.up, material.roughness);
        const Float edge = saturate(1.0F - facing);
        const Float fresnel = fma(edge * edge * edge * edge * edge, 0.7F * gloss * gloss, 0.04F);  // After Schlick.
        color = mix(color, albedo * mirrored, Float(material.metallic * gloss));
        color = mix(color, mirrored, fresnel * gloss);
    }
    return compress_highlights(fma(color, draw.exposure, material.emission));
}

Vec4 shade(const Vec4& base, const Varyings& in, const Bool& front, const Draw& draw, const Surface& material) {
    const Vec3 color = draw->lit ? light(base.rgb(), in, front, *draw, *material) : base.rgb();
    return {color, draw->blended ? base.w : Float(1.0F)};
}

constexpr auto place = [](Vec3 position, Vec3 normal, Vec2 uv, Vec4 color, Draw draw, Surface material) {
    const Vec4 in_view = draw->to_view * Vec4(position, 1);
    return VertexOutput{draw->projection * in_view,
                        Varyings{in_view.xyz(), direction_of(draw->normal_to_view * normal),
                                 color * material->base_color, (material->uv_transform * Vec3(uv, 1)).xy()}};
};

constexpr auto paint_plain = [](const Varyings& in, FrontFacing front, Draw draw, Surface material) {
    return shade(in.color, in, front, draw, material);
};

constexpr auto paint_textured = [](const Varyings& in, FrontFacing front, Draw draw, Surface material,
                                   BaseColorTexture texture, BaseColorSampler sampler) {
    return shade(in.color * texture.sample(sampler, in.uv), in, front, draw, material);
};

constexpr auto paint_cutout = [](const Varyings& in, FrontFacing front, Draw draw, Surface material,
                                 BaseColorTexture texture, BaseColorSampler sampler, Discard discard) {
    const Vec4 base = in.color * texture.sample(sampler, in.uv);
    discard(base.w < draw->alpha_cutoff);
    return shade(base, in, front, draw, material);
};

}  // namespace

Shaders surface_shaders(Shading shading) {
    if (shading == Shading::Plain) return {place, paint_plain};
    if (shading == Shading::Textured) return {place, paint_textured};
    return {place, paint_cutout};
}

}  // namespace tessera::scene
