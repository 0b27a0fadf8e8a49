#pragma once

#include <tessera/shader.hpp>

namespace tessera::scene {

struct Covering {
    Vec2 uv;
};

/// Drawn with three vertices, it covers the target.
inline constexpr auto cover_target = [](VertexIndex vertex) {
    const Vec2 uv(Float(vertex & 1) * 2.0F, Float(vertex & 2));
    return VertexOutput{Vec4(uv.x * 2.0F - 1.0F, 1.0F - uv.y * 2.0F, 0, 1), Covering{uv}};
};

}  // namespace tessera::scene
