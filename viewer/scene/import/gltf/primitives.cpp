#include "scene/import/gltf/primitives.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "scene/import/gltf/accessor.hpp"

namespace tessera::scene::gltf {
namespace {

constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";
constexpr size_t line_loop_mode = 2;
constexpr size_t triangles_mode = 4;

/// A line loop is a strip that returns to its start.
Topology topology_of(size_t mode) {
    constexpr std::array by_mode{Topology::PointList,  Topology::LineList,     Topology::LineStrip,
                                 Topology::LineStrip,  Topology::TriangleList, Topology::TriangleStrip,
                                 Topology::TriangleFan};
    if (mode >= by_mode.size()) fail("{} is not a primitive mode", mode);
    return by_mode[mode];
}

/// The number that follows `prefix` in an attribute's name, if it is of that kind.
std::optional<size_t> set_of(std::string_view name, std::string_view prefix) {
    if (!name.starts_with(prefix)) return std::nullopt;
    const char* const end = name.data() + name.size();
    size_t set = most_attribute_sets;
    const bool is_number = std::from_chars(name.data() + prefix.size(), end, set).ptr == end;
    return is_number && set < most_attribute_sets ? std::optional(set) : std::nullopt;
}

template <class T>
T& grown_to_hold(std::vector<T>& sets, size_t set) {
    if (sets.size() <= set) sets.resize(set + 1);
    return sets[set];
}

/// Weights that are not positive count as 0, and their joints, which may be anything, become joint 0.
Influences influences_of(const glm::vec4& joints, const glm::vec4& weights) {
    Influences result;
    for (int i = 0; i < 4; ++i) {
        if (!std::isfinite(weights[i]) || weights[i] <= 0) continue;
        if (!std::isfinite(joints[i]) || joints[i] < 0 || joints[i] > UINT16_MAX) fail("{} is not a joint", joints[i]);
        result.joints[i] = uint32_t(joints[i]);
        result.weights[i] = weights[i];
    }
    return result;
}

/// A vertex with no weight at all follows the skin's first joint.
void normalize_weights(std::vector<std::vector<Influences>>& sets) {
    for (size_t vertex = 0; !sets.empty() && vertex < sets[0].size(); ++vertex) {
        double sum = 0;  // Floats could overflow.
        for (const std::vector<Influences>& set : sets) {
            const glm::dvec4 weights = set[vertex].weights;
            sum += weights.x + weights.y + weights.z + weights.w;
        }
        if (sum == 0) sum = sets[0][vertex].weights.x = 1;
        for (std::vector<Influences>& set : sets) set[vertex].weights = glm::dvec4(set[vertex].weights) / sum;
    }
}

class PrimitiveReader {
public:
    PrimitiveReader(const Document& document, const Json& source)
        : document_(document),
          source_(source),
          attributes_(source["attributes"]),
          compression_(source.extension(draco_extension)) {
        if (compression_) draco_ = decode_draco(document.view(document.views.index(compression_["bufferView"])));
    }

    Primitive read(size_t target_count) {
        Primitive primitive;
        const size_t vertex_count = attribute(attributes_["POSITION"]).count();
        add_indices(primitive, vertex_count);
        if (primitive.indices.empty()) return primitive;
        used_ = renumber_vertices(primitive.indices);
        if (const size_t highest = used_[used_.count - 1]; highest >= vertex_count) {
            fail("an index is {}, but its primitive has only {} vertices", highest, vertex_count);
        }
        add_attributes(primitive);
        add_influences(primitive);
        for (const Json& target : source_["targets"].items()) {
            primitive.targets.push_back(read_target(target, primitive));
        }
        if (!primitive.targets.empty()) primitive.targets.resize(target_count);
        return primitive;
    }

private:
    void add_indices(Primitive& primitive, size_t vertex_count) {
        const size_t mode = compression_ ? triangles_mode : source_["mode"].whole(triangles_mode);
        primitive.topology = topology_of(mode);
        std::vector<uint32_t>& indices = primitive.indices;
        if (compression_) {
            indices = std::move(draco_.indices);
        } else if (source_["indices"]) {
            indices = Accessor(document_, source_["indices"]).read_indices();
        } else {
            make_room(indices, vertex_count);
            indices.resize(vertex_count);
            std::iota(indices.begin(), indices.end(), 0U);
        }
        if (mode == line_loop_mode && indices.size() > 1) indices.push_back(indices.front());
        convert_to_list(primitive);
    }

    /// One of the primitive's own, which Draco may hold.
    [[nodiscard]] Accessor attribute(const Json& reference) const {
        const Json id = compression_["attributes"][reference.name()];
        if (!id) return {document_, reference};
        const auto found = draco_.attributes.find(id.whole());
        if (found == draco_.attributes.end()) fail("its Draco data lacks {}", reference.name());
        return {document_, reference, found->second, draco_.vertex_count};
    }

    template <class Vector>
    [[nodiscard]] std::vector<Vector> values_of(const Accessor& accessor) const {
        accessor.require_components(Vector::length());
        return accessor.read<Vector>(used_);
    }

    [[nodiscard]] std::vector<glm::vec4> colors_of(Accessor accessor, float missing_alpha) const {
        if (accessor.components() != 3) accessor.require_components(4);
        accessor.normalize();
        return accessor.read<glm::vec4>(used_, missing_alpha);
    }

    void add_attributes(Primitive& primitive) const {
        for (const Json& reference : attributes_.members()) {
            const std::string_view name = reference.name();
            if (!reference) continue;
            if (name == "POSITION") primitive.positions = values_of<glm::vec3>(attribute(reference));
            if (name == "NORMAL") primitive.normals = values_of<glm::vec3>(attribute(reference));
            if (name == "COLOR_0") primitive.colors = colors_of(attribute(reference), 1);
            if (name == "TANGENT" && attributes_["NORMAL"]) {
                primitive.tangents = values_of<glm::vec4>(attribute(reference));
            }
            if (const auto set = set_of(name, "TEXCOORD_")) {
                grown_to_hold(primitive.uvs, *set) = values_of<glm::vec2>(attribute(reference));
            }
        }
    }

    void add_influences(Primitive& primitive) const {
        for (const Json& reference : attributes_.members()) {
            const std::optional<size_t> set = set_of(reference.name(), "JOINTS_");
            if (!set) continue;
            const std::string partner = fmt::format("WEIGHTS_{}", *set);
            Accessor shares = attribute(attributes_[partner]);
            shares.normalize();
            const std::vector<glm::vec4> weights = values_of<glm::vec4>(shares);
            const std::vector<glm::vec4> joints = values_of<glm::vec4>(attribute(reference));
            std::vector<Influences>& influences = primitive.influences.emplace_back();
            make_room(influences, used_.count);
            std::ranges::transform(joints, weights, std::back_inserter(influences), influences_of);
        }
        normalize_weights(primitive.influences);
    }

    /// What the primitive lacks cannot be morphed.
    [[nodiscard]] MorphTarget read_target(const Json& source, const Primitive& base) const {
        MorphTarget target;
        for (const Json& reference : source.members()) {
            const std::string_view name = reference.name();
            const auto offsets = [&] { return Accessor(document_, reference); };
            if (name == "POSITION") target.positions = values_of<glm::vec3>(offsets());
            if (name == "NORMAL" && !base.normals.empty()) target.normals = values_of<glm::vec3>(offsets());
            // Some programs write a fourth component here too.
            if (name == "TANGENT" && !base.tangents.empty()) target.tangents = offsets().read<glm::vec3>(used_);
            if (name == "COLOR_0" && !base.colors.empty()) target.colors = colors_of(offsets(), 0);
            if (const auto set = set_of(name, "TEXCOORD_"); set && *set < base.uvs.size() && !base.uvs[*set].empty()) {
                grown_to_hold(target.uvs, *set) = values_of<glm::vec2>(offsets());
            }
        }
        return target;
    }

    const Document& document_;
    Json source_;
    Json attributes_;
    Json compression_;
    DracoMesh draco_;
    Selection used_;
};

/// Of a primitive's attributes, or of one of its targets'.
size_t attribute_bytes(const Json& attributes, size_t vertices) {
    size_t bytes = 0;
    for (const Json& attribute : attributes.members()) {
        const std::string_view name = attribute.name();
        // The lower sets get their places too.
        if (const auto set = set_of(name, "TEXCOORD_")) bytes += *set * sizeof(std::vector<glm::vec2>);
        if (name == "POSITION" || name == "NORMAL") {
            bytes += vertices * sizeof(glm::vec3);
        } else if (is_drawn(name)) {
            bytes += vertices * (name.starts_with("TEXCOORD_") ? sizeof(glm::vec2) : sizeof(glm::vec4));
        }
    }
    return bytes;
}

size_t vertex_bytes(const Json& source, size_t vertices) {
    size_t bytes = attribute_bytes(source["attributes"], vertices);
    // It saturates, far above any allowance.
    for (const Json& target : source["targets"].items()) {
        bytes = std::min(bytes + attribute_bytes(target, vertices), size_t{1} << 62);
    }
    return bytes;
}

/// Draco goes by the counts in its own header, whatever the accessors say.
PrimitiveSize measure_compressed(const Document& document, const Json& source) {
    const Bytes stream = document.view(document.views.index(source.extension(draco_extension)["bufferView"]));
    // Any number of primitives may go through the same stream.
    document.allowance.claim(stream.size());
    const auto [triangles, vertices] = measure_draco(stream);
    // The decoder has tables by corner beside the indices.
    return {triangles, 3 * triangles * 3 * sizeof(uint32_t) + vertex_bytes(source, vertices)};
}

}  // namespace

PrimitiveSize measure_primitive(const Document& document, const Json& source) {
    if (source.extension(draco_extension)) return measure_compressed(document, source);
    const auto count_of = [&](const Json& reference) { return Accessor(document, reference).count(); };
    const size_t vertices = count_of(source["attributes"]["POSITION"]);
    const size_t corners = source["indices"] ? count_of(source["indices"]) : vertices;
    const size_t mode = source["mode"].whole(triangles_mode);
    const size_t sides = mode >= triangles_mode ? 3 : mode > 0 ? 2 : 1;
    const bool is_list = topology_of(mode) == Topology::TriangleList || topology_of(mode) == Topology::LineList;
    const size_t count = is_list ? corners / sides : corners;
    return {count, count * sides * sizeof(uint32_t) + vertex_bytes(source, std::min(vertices, corners))};
}

bool is_drawn(std::string_view attribute) {
    return attribute == "POSITION" || attribute == "NORMAL" || attribute == "TANGENT" || attribute == "COLOR_0" ||
           set_of(attribute, "TEXCOORD_") || set_of(attribute, "JOINTS_") || set_of(attribute, "WEIGHTS_");
}

Primitive read_primitive(const Document& document, const Json& source, size_t target_count) {
    return PrimitiveReader(document, source).read(target_count);
}

}  // namespace tessera::scene::gltf
