#pragma once

#include <span>

#include "scene/import/import.hpp"

namespace tessera::scene::assimp {

/// Makes a list of triangles of `primitive`, whose indices are the corners of polygons of these sizes. Convex ones
/// become fans, and Assimp cuts the others, whose triangles come last.
void cut_polygons(Primitive& primitive, std::span<const uint32_t> sizes, Imported& imported);

}  // namespace tessera::scene::assimp
