// Between directions and places in an environment map.
#pragma once

#include "scene/render/environment_map.hpp"
#include "scene/render/shaders/direction.hpp"

namespace tessera::scene {

inline constexpr float octahedron_reach = 0.5F - environment_map::margin;

/// Swaps the halves of the square that hold the upper and the lower directions.
TESSERA_INLINE Vec2 fold(const Vec2& at) {
    return {with_sign_of(at.x, 1.0F - abs(at.y)), with_sign_of(at.y, 1.0F - abs(at.x))};
}

TESSERA_INLINE Vec2 octahedron_uv(const Vec3& direction) {
    const Vec2 at = Vec2(direction.x, direction.z) * (1.0F / (abs(direction.x) + abs(direction.y) + abs(direction.z)));
    return fma(select(direction.y < 0.0F, fold(at), at), Float(octahedron_reach), Vec2(0.5F));
}

TESSERA_INLINE Vec3 octahedron_direction(const Vec2& uv) {
    Vec2 at = (uv - 0.5F) * (1 / octahedron_reach);
    // Each side of the square is sewn to itself, end to end.
    at = select(abs(at.x) > 1.0F, Vec2(with_sign_of(at.x, 2.0F) - at.x, -at.y), at);
    at = select(abs(at.y) > 1.0F, Vec2(-at.x, with_sign_of(at.y, 2.0F) - at.y), at);
    const Float height = 1.0F - abs(at.x) - abs(at.y);
    at = select(height < 0.0F, fold(at), at);
    return normalize(Vec3(at.x, height, at.y));
}

}  // namespace tessera::scene
