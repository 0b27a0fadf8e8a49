#include <algorithm>

#include "scene/geometry.hpp"
#include "scene/import/assimp/library.hpp"
#include "scene/import/assimp/meshes.hpp"
#include "scene/import/assimp/normals.hpp"
#include "scene/import/assimp/ply_file.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::assimp {
namespace {

/// Gives each triangle the colour and UVs of the face that it was cut from. A face of n corners made n - 2, in order.
void add_face_attributes(const Job& job, Primitive& triangles, const PlainPly::Faces& faces) {
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec4> colors;
    size_t next = 0;
    auto corners = faces.vertices.begin();
    for (size_t face = 0; face < faces.sizes.size(); corners += faces.sizes[face++]) {
        const auto end = corners + faces.sizes[face];
        for (size_t i = 6; i < size_t(3) * faces.sizes[face]; ++i, ++next) {
            const auto corner =
                next < triangles.indices.size() ? std::find(corners, end, triangles.indices[next]) : end;
            if (corner == end) return job.imported.warn("the faces' own colours and UVs are left out");
            if (!faces.uvs.empty()) uvs.push_back(faces.uvs[size_t(corner - faces.vertices.begin())]);
            if (!faces.colors.empty()) colors.push_back(faces.colors[face]);
        }
    }
    unweld(triangles);
    if (!uvs.empty()) triangles.uvs = {std::move(uvs)};
    if (!colors.empty() && triangles.colors.empty()) triangles.colors = std::move(colors);
    weld(triangles);
}

std::vector<Primitive> ply_primitives(const Job& job, const PlainPly& plain) {
    const Parsed parsed(plain.bytes, "ply", job.imported);
    const aiMesh& mesh = *parsed.meshes()[0];
    std::vector<Primitive> primitives;
    if (mesh.HasFaces() || (plain.strips.empty() && plain.edges.empty())) {
        primitives = with_faces(vertices_of(mesh), mesh);
    }
    if (!plain.faces.sizes.empty() && !primitives.empty() && primitives.back().topology == Topology::TriangleList) {
        add_face_attributes(job, primitives.back(), plain.faces);
    }

    const auto add = [&](Topology topology, const std::vector<uint32_t>& indices) {
        if (indices.empty()) return;
        const uint32_t highest = std::ranges::max(indices);
        if (highest >= mesh.mNumVertices) {
            fail("vertex {} is used, but the file has only {}", int(highest), mesh.mNumVertices);
        }
        Primitive& primitive = primitives.emplace_back(vertices_of(mesh));
        primitive.topology = topology;
        primitive.indices = indices;
    };
    add(Topology::TriangleList, plain.strips);
    add(Topology::LineList, plain.edges);
    return primitives;
}

}  // namespace

void read_ply(const Job& job) {
    const PlainPly plain = plain_ply(job);
    std::vector<Primitive> primitives = ply_primitives(job, plain);
    const auto image = plain.texture.empty() ? std::nullopt : job.materials.image_at({plain.texture});
    for (Primitive& primitive : primitives) {
        if (image && !primitive.uvs.empty()) {
            Draft draft;
            draft.material.base_color = glm::vec4(1);
            draft.material.map(Map::BaseColor) = TextureUse{.image = *image};
            primitive.material = job.materials.add(draft);
            primitive.colors.clear();  // A scan that has both has the same colours in both.
        } else {
            primitive.material = job.materials.plain(primitive);
        }
        drop_unused_vertices(primitive);
        decode_colors(primitive.colors);
        settle_normals(primitive, Smoothing::ByAngle);
    }
    job.add_object(job.stem, std::move(primitives));
}

}  // namespace tessera::scene::assimp
