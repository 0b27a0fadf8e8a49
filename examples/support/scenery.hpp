// Things to draw, which a real program would read from files.
#pragma once

#include "mesh.hpp"

namespace example {

/// Eight by eight bevelled tiles, with mip levels.
tessera::Texture create_tile_texture(const tessera::Device& device);

/// A ring of columns on round steps, within 6 of the origin, on a wide pavement.
Mesh rotunda();

/// The height map's side in metres. Its middle is at the origin.
inline constexpr float land_side = 400;
/// A meadow among mountains: the height in metres at (x, z), and a map of that.
float land_height(const glm::vec2& at);
tessera::Texture create_height_map(const tessera::Device& device);

/// The corners of twenty triangles, on a sphere of radius 1.
std::vector<glm::vec3> icosahedron();

}  // namespace example
