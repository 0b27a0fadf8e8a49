// From a fragment and its material to a surface.
#pragma once

#include <tessera/shader.hpp>
#include <tuple>

#include "scene/render/shaders/brdf.hpp"
#include "scene/render/shaders/surface.hpp"

namespace tessera::scene {

/// The varyings of any layout. Those that it lacks are null.
struct Fragment {
    const Vec3& position;
    const Vec3& normal;
    const Vec4* color;
    const Vec4* tangent;
    const Vec2* uvs;
    Bool front;
    Derivatives derivatives;
};

template <Map Which>
using MapTexture = Texture2D<1, 1 + 2 * uint32_t(Which)>;
template <Map Which>
using MapSampler = TextureSampler<1, 2 + 2 * uint32_t(Which)>;

/// Group 1.
template <Map... All>
struct MaterialBindings {
    const MaterialConstants& constants;
    std::tuple<MapTexture<All>...> textures;
    std::tuple<MapSampler<All>...> samplers;

    [[nodiscard]] const MapConstants& map(Map which) const { return constants.maps[size_t(which)]; }
    /// A layout without UVs is used only where no map matters.
    [[nodiscard]] bool has(Map which, const Fragment& in) const { return in.uvs != nullptr && map(which).used; }

    [[nodiscard]] TESSERA_INLINE Vec2 uv(Map which, const Fragment& in) const {
        const glm::mat3x2& transform = map(which).uv_transform;
        const Vec2& at = in.uvs[map(which).uv];
        return fma(Vec2(transform[0]), at.x, fma(Vec2(transform[1]), at.y, Vec2(transform[2])));
    }
    template <Map Which>
    [[nodiscard]] TESSERA_INLINE Vec4 sample(const Fragment& in) const {
        return std::get<size_t(Which)>(textures).sample(std::get<size_t(Which)>(samplers), uv(Which, in));
    }
    /// 1 without the map. `texel` carries the last lookup along, as files pack several such maps into one image.
    template <Map Which>
    [[nodiscard]] TESSERA_INLINE Float number(const Fragment& in, Vec4& texel) const {
        if (!has(Which, in)) return 1.0F;
        if (!map(Which).as_before) texel = sample<Which>(in);
        return texel[map(Which).channel];
    }
};

template <template <Map...> class Template>
using ForAllMaps = Template<Map::BaseColor, Map::Emission, Map::Specular, Map::Normal, Map::Roughness, Map::Metallic,
                            Map::Occlusion, Map::Opacity>;
using MaterialMaps = ForAllMaps<MaterialBindings>;

inline Vec4 base_color_of(const MaterialMaps& material, const Fragment& in) {
    Vec4 color(material.constants.base_color);
    if (in.color != nullptr) color *= *in.color;
    if (material.has(Map::BaseColor, in)) color *= material.sample<Map::BaseColor>(in);
    if (material.has(Map::Opacity, in)) {
        color.w *= material.sample<Map::Opacity>(in)[material.map(Map::Opacity).channel];
    }
    return color;
}

/// The normal of the side that is seen. Where the vertices have none it is the triangle's, which also holds for
/// triangles that were morphed or skinned.
TESSERA_INLINE Vec3 seen_normal(const Fragment& in, const Vec3& to_eye) {
    const Vec3 normal = select(in.front, in.normal, -in.normal);
    const Bool given = dot(normal, normal) > 1e-12F;
    if (all(given)) return direction_of(normal);
    const Vec3 flat = cross(in.derivatives.dy(in.position), in.derivatives.dx(in.position));
    const Float facing = dot(flat, to_eye);
    return direction_of(select(given, normal, select(abs(facing) > 0.0F, select(facing < 0.0F, -flat, flat), to_eye)));
}

/// The directions in which u grows and v falls, which is up in the image, as a tangent in glTF's form.
TESSERA_INLINE Vec4 tangent_from_uvs(const Fragment& in, const Vec2& uv, const Vec3& front_normal) {
    const Vec3 dx = in.derivatives.dx(in.position), dy = in.derivatives.dy(in.position);
    const Vec2 uv_dx = in.derivatives.dx(uv), uv_dy = in.derivatives.dy(uv);
    const Float area = uv_dx.x * uv_dy.y - uv_dy.x * uv_dx.y;
    const Float side = with_sign_of(area, 1.0F);
    return {(dx * uv_dy.y - dy * uv_dx.y) * side, with_sign_of(-dot(cross(dx, dy), front_normal), side)};
}

/// A back face has the front's relief turned inside out, as glTF asks.
inline Vec3 mapped_normal(const MaterialMaps& material, const Fragment& in, const Vec3& seen) {
    if (!material.has(Map::Normal, in)) return seen;
    const Float side = select(in.front, Float(1.0F), Float(-1.0F));
    Vec4 tangent = *in.tangent;
    if (const Bool missing = !(dot(tangent.xyz(), tangent.xyz()) > 0.0F); any(missing)) {
        tangent = select(missing, tangent_from_uvs(in, material.uv(Map::Normal, in), seen * side), tangent);
    }
    const Vec3 right = direction_of(fma(seen, -dot(seen, tangent.xyz()), tangent.xyz()));
    const Vec3 texel = fma(material.sample<Map::Normal>(in).xyz(), Float(2.0F), Vec3(-1.0F));
    const Vec2 tilt = texel.xy() * material.constants.normal_scale;
    const Vec3 bent =
        fma(right, tilt.x * side, fma(cross(seen, right), with_sign_of(tangent.w, tilt.y), seen * max(texel.z, 1e-3F)));
    return direction_of(bent);
}

/// A highlight that is finer than a pixel sparkles, so the normal's spread over the pixel is added to the roughness,
/// as in Tokuyoshi and Kaplanyan's "Improved Geometric Specular Antialiasing".
TESSERA_INLINE Float filtered_roughness(const Float& roughness, const Fragment& in) {
    const Vec3 dx = in.derivatives.dx(in.normal), dy = in.derivatives.dy(in.normal);
    return sqrt(sqrt(saturate(pow(roughness, 4) + min(0.125F * (dot(dx, dx) + dot(dy, dy)), 0.1F))));
}

/// Fills in all but the directions, and gives the share of the environment's light that is not occluded.
TESSERA_INLINE Float read_finish(const MaterialMaps& material, const Fragment& in, const Vec3& base, Surface& surface) {
    const MaterialConstants& factors = material.constants;
    Vec4 texel(1.0F);
    Float roughness = material.number<Map::Roughness>(in, texel) * factors.roughness;
    const Float metallic = material.number<Map::Metallic>(in, texel) * factors.metallic;
    const Float occlusion = material.number<Map::Occlusion>(in, texel);
    if (factors.specular_glossiness) {
        const Vec4 map = material.has(Map::Specular, in) ? material.sample<Map::Specular>(in) : Vec4(1.0F);
        roughness = 1.0F - (1.0F - roughness) * map.w;
        surface.reflectance = map.rgb() * Vec3(factors.specular);
        surface.coat = max(max(surface.reflectance.x, surface.reflectance.y), surface.reflectance.z);
        surface.diffuse = base;
    } else {
        surface.reflectance = mix(Vec3(dielectric_reflectance), base, metallic);
        surface.coat = dielectric_reflectance;
        surface.diffuse = base * (1.0F - metallic);
    }
    surface.roughness = filtered_roughness(roughness, in);
    return fma(occlusion - 1.0F, factors.occlusion_strength, 1.0F);
}

TESSERA_INLINE Vec3 emission_of(const MaterialMaps& material, const Fragment& in) {
    const Vec3 emission(material.constants.emission);
    return material.has(Map::Emission, in) ? emission * material.sample<Map::Emission>(in).rgb() : emission;
}

}  // namespace tessera::scene
