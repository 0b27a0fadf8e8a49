// Shader code that several examples use.
#pragma once

#include <tessera/shader.hpp>

namespace example {

/// With draw(3), one triangle that covers the viewport, at the far plane. Its varying runs from -1 to 1, y up.
constexpr auto cover_screen = [](tessera::VertexIndex index) {
    const tessera::Vec2 ndc = tessera::Vec2(index & 1, index >> 1) * 4 - 1;
    return tessera::VertexOutput{tessera::Vec4(ndc, 1, 1), ndc};
};

/// Texture coordinates run from 0 to 1, with v down.
inline tessera::Vec2 to_uv(const tessera::Vec2& ndc) { return ndc * glm::vec2(0.5f, -0.5f) + 0.5f; }

/// Brings any brightness into 0 to 1, with a film's toe and shoulder: Narkowicz's fit of the ACES curve.
inline tessera::Vec4 tone_map(const tessera::Vec3& light) {
    return {light * (light * 2.51f + 0.03f) / (light * (light * 2.43f + 0.59f) + 0.14f), 1};
}

}  // namespace example
