#include <meshoptimizer.h>

#include <algorithm>
#include <utility>

#include "scene/geometry.hpp"
#include "scene/import/assimp/meshes.hpp"
#include "scene/import/assimp/mtl.hpp"
#include "scene/import/assimp/normals.hpp"
#include "scene/import/assimp/obj_file.hpp"
#include "scene/import/assimp/polygons.hpp"

namespace tessera::scene::assimp {
namespace {

using Corners = std::vector<ObjFile::Corner>;

bool any_has(const Corners& corners, int list) {
    return std::ranges::any_of(corners, [&](const ObjFile::Corner& corner) { return corner[list] != ObjFile::absent; });
}

/// The distinct ones among `corners`, and the index of each among those.
Corners distinct_corners(const Corners& corners, std::vector<uint32_t>& indices) {
    constexpr size_t size = sizeof(ObjFile::Corner);
    indices.resize(corners.size());
    Corners distinct;
    if (any_has(corners, 1) || any_has(corners, 2)) {
        distinct.resize(
            meshopt_generateVertexRemap(indices.data(), nullptr, corners.size(), corners.data(), corners.size(), size));
        for (size_t i = 0; i < corners.size(); ++i) distinct[indices[i]] = corners[i];
    } else {  // A scan has positions alone, and needs no hashing.
        std::ranges::transform(corners, indices.begin(), [](const ObjFile::Corner& corner) { return corner.x; });
        const Selection used = renumber_vertices(indices);
        distinct.resize(used.count, ObjFile::Corner(ObjFile::absent));
        for (size_t i = 0; i < used.count; ++i) distinct[i].x = uint32_t(used[i]);
    }
    return distinct;
}

/// None if no vertex has one, and zeros for those that do not.
template <class T>
std::vector<T> attribute_of(const Corners& vertices, int list, const std::vector<T>& values) {
    std::vector<T> attribute(!values.empty() && any_has(vertices, list) ? vertices.size() : 0);
    for (size_t i = 0; i < attribute.size(); ++i) {
        attribute[i] = vertices[i][list] == ObjFile::absent ? T(0) : values[vertices[i][list]];
    }
    return attribute;
}

Primitive primitive_of(const ObjFile& file, const Corners& corners, Topology topology) {
    Primitive primitive{.topology = topology};
    const Corners vertices = distinct_corners(corners, primitive.indices);
    primitive.positions = attribute_of(vertices, 0, file.positions);
    primitive.colors = attribute_of(vertices, 0, file.colors);
    primitive.normals = attribute_of(vertices, 2, file.normals);
    if (any_has(vertices, 1)) primitive.uvs.push_back(attribute_of(vertices, 1, file.uvs));
    return primitive;
}

Smoothing smoothing_of(const ObjFile::State& state) {
    if (!state.smoothing_group) return Smoothing::ByAngle;
    return *state.smoothing_group == 0 ? Smoothing::None : Smoothing::All;
}

}  // namespace

void read_obj(const Job& job) {
    job.model.provenance.format = "OBJ";
    ObjFile file = parse_obj(job);
    decode_colors(file.colors);
    MaterialLibrary library(job, file.libraries);

    std::vector<std::vector<Primitive>> objects(file.objects.size());
    for (ObjFile::Batch& batch : file.batches) {
        const auto add = [&](Corners& corners, Topology topology) {
            if (corners.empty()) return;
            Primitive primitive = primitive_of(file, std::exchange(corners, {}), topology);
            if (topology == Topology::TriangleList) cut_polygons(primitive, batch.face_sizes, job.imported);
            if (primitive.indices.empty()) return;
            settle_normals(primitive, smoothing_of(batch.state));
            primitive.material = library.material_for(batch.state.material, primitive);
            objects[batch.state.object].push_back(std::move(primitive));
        };
        add(batch.points, Topology::PointList);
        add(batch.lines, Topology::LineList);
        add(batch.faces, Topology::TriangleList);
    }
    for (size_t i = 0; i < objects.size(); ++i) job.add_object(file.objects[i], std::move(objects[i]));
}

}  // namespace tessera::scene::assimp
