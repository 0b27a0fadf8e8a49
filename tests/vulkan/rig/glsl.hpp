// The tests' shaders.
#pragma once

#include "tests/vulkan/rig/device.hpp"

namespace tessera::test {

/// Adds the version, the extensions and the colours' names. Unless a graphics shader has push constants of its own, it
/// also gets `shape` (see Shape) and `place`, which turns a point on the grid of cells into a position. A vertex shader
/// then gets `corner()`, the position of its vertex of the shape's two clockwise triangles.
Words compile_glsl(VkShaderStageFlagBits stage, const std::string& glsl);

/// A fragment shader whose first colour is that expression.
std::string paint(const std::string& expression, const std::string& declarations = "");

}  // namespace tessera::test
