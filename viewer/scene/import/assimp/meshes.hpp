// From Assimp's meshes to primitives.
#pragma once

#include <assimp/mesh.h>

#include "scene/model.hpp"

namespace tessera::scene::assimp {

inline glm::vec3 vector_of(const aiVector3D& v) { return {v.x, v.y, v.z}; }

enum class Normals : uint8_t { Kept, Dropped };

/// All of the mesh's vertices, without joints, morph targets or indices.
Primitive vertices_of(const aiMesh& mesh, Normals normals = Normals::Kept);

/// `vertices` with the mesh's points, with its lines and with its triangles, for those that it has. A mesh without
/// faces is all points.
std::vector<Primitive> with_faces(Primitive vertices, const aiMesh& mesh);

/// Joins vertices that are the same in every attribute, and drops those that are not used.
void weld(Primitive& primitive);

/// Gives each corner a vertex of its own.
void unweld(Primitive& primitive);

/// Makes vertex `i` a copy of what was vertex `sources[i]`. The indices stay as they are.
void gather_vertices(Primitive& primitive, const std::vector<uint32_t>& sources);

/// Makes sRGB vertex colours linear and opaque. They may run to 1 or to 255.
void decode_colors(std::vector<glm::vec4>& colors);

}  // namespace tessera::scene::assimp
