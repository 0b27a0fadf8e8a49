#include "scene/import/assimp/meshes.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <tessera/simd/scalar_math.hpp>

namespace tessera::scene::assimp {
namespace {

template <class From, class Convert>
auto converted(const From* values, size_t count, Convert convert) {
    std::vector<decltype(convert(*values))> result(values ? count : 0);
    std::ranges::transform(std::span(values, result.size()), result.begin(), convert);
    return result;
}

/// None unless all are of use, since a normal map can follow the UVs instead.
std::vector<glm::vec4> tangents_of(const aiMesh& mesh) {
    if (!mesh.HasTangentsAndBitangents() || !mesh.HasNormals()) return {};
    std::vector<glm::vec4> tangents;
    for (size_t i = 0; i < mesh.mNumVertices; ++i) {
        const glm::vec3 tangent = vector_of(mesh.mTangents[i]);
        const float side = glm::dot(glm::cross(vector_of(mesh.mNormals[i]), tangent), vector_of(mesh.mBitangents[i]));
        if (!std::isnormal(side)) return {};
        tangents.emplace_back(glm::normalize(tangent), side < 0 ? -1 : 1);
    }
    return tangents;
}

template <class Visit>
void for_each_attribute(Primitive& primitive, Visit visit) {
    const auto each = [&](auto&... attributes) { ((attributes.empty() ? void() : visit(attributes)), ...); };
    each(primitive.positions, primitive.normals, primitive.tangents, primitive.colors);
    for (auto& set : primitive.uvs) each(set);
    for (auto& set : primitive.influences) each(set);
    for (MorphTarget& target : primitive.targets) each(target.positions, target.normals);
}

template <class T>
meshopt_Stream stream_of(const std::vector<T>& values) {
    return {values.data(), sizeof(T), sizeof(T)};
}

constexpr uint32_t unused_vertex = ~0U;

/// Numbers the distinct vertices that are used, and returns how many there are.
size_t number_vertices(Primitive& primitive, std::vector<uint32_t>& numbers) {
    constexpr size_t most_streams = 16;  // Of meshoptimizer.
    std::vector<meshopt_Stream> streams;
    for_each_attribute(primitive, [&](const auto& values) { streams.push_back(stream_of(values)); });
    for (;;) {
        const size_t taken = std::min(streams.size(), most_streams);
        std::vector<uint32_t> finer(primitive.positions.size());
        const size_t count =
            meshopt_generateVertexRemapMulti(finer.data(), primitive.indices.data(), primitive.indices.size(),
                                             finer.size(), &streams[streams.size() - taken], taken);
        numbers = std::move(finer);
        streams.resize(streams.size() - taken);
        if (streams.empty()) return count;
        streams.push_back(stream_of(numbers));
    }
}

}  // namespace

Primitive vertices_of(const aiMesh& mesh, Normals normals) {
    const size_t count = mesh.mNumVertices;
    Primitive primitive{
        .positions = converted(mesh.mVertices, count, [](const aiVector3D& v) { return vector_of(v); }),
        .normals = converted(mesh.mNormals, normals == Normals::Kept ? count : 0,
                             [](const aiVector3D& v) { return vector_of(v); }),
        .tangents = tangents_of(mesh),
        .colors = converted(mesh.mColors[0], count, [](const aiColor4D& c) { return glm::vec4(c.r, c.g, c.b, 1); }),
    };
    // In all four formats V runs up the image.
    const auto flipped = [](const aiVector3D& uv) { return glm::vec2(uv.x, 1 - uv.y); };
    for (unsigned set = 0; mesh.HasTextureCoords(set); ++set) {
        primitive.uvs.push_back(converted(mesh.mTextureCoords[set], count, flipped));
    }
    return primitive;
}

std::vector<Primitive> with_faces(Primitive vertices, const aiMesh& mesh) {
    constexpr std::array topologies{Topology::PointList, Topology::LineList, Topology::TriangleList};
    std::array<std::vector<uint32_t>, 3> indices;
    if (mesh.HasFaces()) {
        indices[2].reserve(size_t(3) * mesh.mNumFaces);
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices > indices.size()) continue;
            for (unsigned i = 0; i < face.mNumIndices; ++i) indices[face.mNumIndices - 1].push_back(face.mIndices[i]);
        }
    } else {
        indices[0].resize(vertices.positions.size());
        std::iota(indices[0].begin(), indices[0].end(), 0U);
    }

    std::vector<Primitive> primitives(size_t(std::ranges::count_if(indices, [](auto& list) { return !list.empty(); })));
    if (primitives.empty()) return primitives;
    std::fill(primitives.begin() + 1, primitives.end(), vertices);
    primitives.front() = std::move(vertices);
    for (size_t kind = 0, next = 0; kind < indices.size(); ++kind) {
        if (indices[kind].empty()) continue;
        primitives[next].topology = topologies[kind];
        primitives[next++].indices = std::move(indices[kind]);
    }
    return primitives;
}

void weld(Primitive& primitive) {
    // meshoptimizer insists on whole triangles.
    const size_t count = primitive.indices.size();
    while (primitive.indices.size() % 3 != 0) primitive.indices.push_back(primitive.indices.back());
    std::vector<uint32_t> numbers;
    std::vector<uint32_t> sources(number_vertices(primitive, numbers));
    primitive.indices.resize(count);
    for (uint32_t vertex = 0; vertex < numbers.size(); ++vertex) {
        if (numbers[vertex] != unused_vertex) sources[numbers[vertex]] = vertex;
    }
    for (uint32_t& index : primitive.indices) index = numbers[index];
    gather_vertices(primitive, sources);
}

void unweld(Primitive& primitive) {
    gather_vertices(primitive, primitive.indices);
    std::iota(primitive.indices.begin(), primitive.indices.end(), 0U);
}

void gather_vertices(Primitive& primitive, const std::vector<uint32_t>& sources) {
    for_each_attribute(primitive, [&](auto& values) {
        values = converted(sources.data(), sources.size(), [&](uint32_t source) { return values[source]; });
    });
}

void decode_colors(std::vector<glm::vec4>& colors) {
    if (colors.empty()) return;
    const bool in_bytes = std::ranges::any_of(colors, [](const glm::vec4& c) { return c.r + c.g + c.b > 6; });
    // Nearly all colours were bytes once, and a table is many times faster than the power.
    const std::array<float, 256>& of_byte = exact::linear_from_srgb_bytes();
    for (glm::vec4& color : colors) {
        for (int i = 0; i < 3; ++i) {
            const float level = color[i] > 0 ? std::min(in_bytes ? color[i] : color[i] * 255, 255.0F) : 0;
            const float nearest = std::rint(level);
            color[i] =
                std::abs(level - nearest) < 0.01F ? of_byte[size_t(nearest)] : exact::linear_from_srgb(level / 255);
        }
    }
}

}  // namespace tessera::scene::assimp
