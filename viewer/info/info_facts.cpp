#include "info/info_facts.hpp"

#include <fmt/core.h>

#include <charconv>
#include <map>
#include <set>

namespace tessera::viewer {
namespace {

using scene::Model;

/// The double that is written with the float's digits: 0.1, and not 0.10000000149.
double shortest(float value) {
    const std::string digits = fmt::format("{}", value);
    double result = value;
    std::from_chars(digits.data(), digits.data() + digits.size(), result);
    return result;
}

template <glm::length_t Size>
Json json_of_floats(const glm::vec<Size, float>& vector) {
    Json numbers = Json::array();
    for (glm::length_t i = 0; i < Size; ++i) numbers.push_back(shortest(vector[i]));
    return numbers;
}

template <class Thing>
Json list_of(const std::vector<Thing>& things, auto describe) {
    Json list = Json::array();
    for (const Thing& thing : things) list.push_back(describe(thing));
    return list;
}

Json properties_of(const std::vector<scene::Property>& properties) {
    Json object = Json::object();
    for (const scene::Property& property : properties) {
        const Json value = Json::parse(property.json, nullptr, false);
        object[property.name] = value.is_discarded() ? Json(property.json) : value;
    }
    return object;
}

struct Counts {
    uint64_t vertices = 0;
    uint64_t triangles = 0;
    uint64_t lines = 0;
    uint64_t points = 0;

    void add(const scene::Primitive& primitive) {
        vertices += primitive.positions.size();
        if (primitive.topology == Topology::TriangleList) triangles += primitive.indices.size() / 3;
        if (primitive.topology == Topology::LineList) lines += primitive.indices.size() / 2;
        if (primitive.topology == Topology::PointList) points += primitive.indices.size();
    }

    void write_to(Json& object) const {
        object.update({{"vertices", vertices}, {"triangles", triangles}, {"lines", lines}, {"points", points}});
    }
};

Json drawn_facts(const scene::Figure& figure) {
    Counts counts;
    for (const scene::Part& part : figure.parts()) counts.add(*part.primitive);
    Json facts{{"objects", figure.instances().size()}};
    counts.write_to(facts);
    return facts;
}

Json bounds_facts(const scene::Bounds& bounds) {
    if (bounds.empty()) return nullptr;
    return {{"min", json_of(bounds.low)}, {"max", json_of(bounds.high)}, {"size", json_of(bounds.high - bounds.low)}};
}

Json up_axis_of(const scene::Provenance& file) {
    if (!file.axes) return nullptr;
    const glm::dvec3 up = glm::transpose(*file.axes)[1];
    const glm::dvec3 size = glm::abs(up);
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return std::string{up[axis] < 0 ? '-' : '+', "XYZ"[axis]};
}

Json node_facts(const scene::Node& node) {
    return {{"name", node.name},
            {"parent", json_of(node.parent)},
            {"mesh", json_of(node.mesh)},
            {"skin", json_of(node.skin)},
            {"camera", json_of(node.camera)},
            {"light", json_of(node.light)},
            {"copies", node.copies.size()},
            {"hidden", node.hidden},
            {"helper", node.helper},
            {"properties", properties_of(node.properties)}};
}

Json mesh_facts(const scene::Mesh& mesh) {
    Counts counts;
    std::set<uint32_t> materials;
    std::set<std::string> attributes;
    for (const scene::Primitive& primitive : mesh.primitives) {
        counts.add(primitive);
        materials.insert(primitive.material);
        if (!primitive.normals.empty()) attributes.insert("normals");
        if (!primitive.tangents.empty()) attributes.insert("tangents");
        if (!primitive.colors.empty()) attributes.insert("colors");
        if (!primitive.influences.empty()) attributes.insert("joints");
        for (size_t set = 0; set < primitive.uvs.size(); ++set) {
            if (!primitive.uvs[set].empty()) attributes.insert(fmt::format("uv{}", set));
        }
    }
    Json facts{{"name", mesh.name}, {"primitives", mesh.primitives.size()}};
    counts.write_to(facts);
    facts.update({{"attributes", attributes}, {"materials", materials}});
    return facts;
}

Json material_facts(const scene::Material& material) {
    constexpr std::array<const char*, scene::map_count> map_names{"base_color", "emission", "specular",  "normal",
                                                                  "roughness",  "metallic", "occlusion", "opacity"};
    constexpr std::array alpha_modes{"opaque", "mask", "blend"};
    Json maps = Json::object();
    for (size_t map = 0; map < scene::map_count; ++map) {
        if (material.maps[map]) maps[map_names[map]] = material.maps[map]->image;
    }
    return {{"name", material.name},
            {"shading", material.unlit      ? "unlit"
                        : material.specular ? "specular-glossiness"
                                            : "metallic-roughness"},
            {"base_color", json_of_floats(material.base_color)},
            {"metallic", shortest(material.metallic)},
            {"roughness", shortest(material.roughness)},
            {"emission", json_of_floats(material.emission)},
            {"alpha_mode", alpha_modes[size_t(material.alpha_mode)]},
            {"double_sided", material.double_sided},
            {"maps", maps}};
}

Json image_facts(const scene::ModelImage& image) {
    const auto* file = std::get_if<std::vector<uint8_t>>(&image.content);
    return {{"name", image.name},
            {"found", !std::holds_alternative<std::monostate>(image.content)},
            {"bytes", file != nullptr ? Json(file->size()) : Json()}};
}

Json clip_facts(const scene::Clip& clip) {
    return {{"name", clip.name}, {"duration", shortest(float(clip.duration))}, {"channels", clip.channels.size()}};
}

/// A joint's parent is the nearest of its ancestors that is a joint of the same skin.
Json skin_facts(const Model& model, const scene::Skin& skin) {
    std::map<uint32_t, size_t> joint_at;
    for (size_t joint = 0; joint < skin.joints.size(); ++joint) joint_at.emplace(skin.joints[joint].node, joint);
    const auto joint_facts = [&](const scene::Skin::Joint& joint) {
        std::optional<uint32_t> above = model.nodes[joint.node].parent;
        while (above && !joint_at.contains(*above)) above = model.nodes[*above].parent;
        return Json{{"name", model.nodes[joint.node].name},
                    {"node", joint.node},
                    {"parent", above ? Json(joint_at[*above]) : Json()}};
    };
    return {{"name", skin.name}, {"joints", list_of(skin.joints, joint_facts)}};
}

/// The weights that one mesh's morph target has: at rest, in its first node; and at most and least, anywhere.
struct WeightRange {
    std::optional<float> rest{};
    float least = 0;
    float most = 0;

    void add(float weight) {
        least = rest ? std::min(least, weight) : weight;
        most = rest ? std::max(most, weight) : weight;
        rest = rest.value_or(weight);
    }
};

void add_key_weights(std::vector<WeightRange>& ranges, const scene::Channel& channel) {
    const bool cubic = channel.interpolation == scene::Channel::Interpolation::Cubic;
    for (size_t i = 0; i < channel.values.size(); ++i) {
        const bool tangent = cubic && i / ranges.size() % 3 != 1;
        if (!tangent) ranges[i % ranges.size()].add(float(channel.values[i]));
    }
}

std::vector<std::vector<WeightRange>> weight_ranges(const Model& model) {
    std::vector<std::vector<WeightRange>> by_mesh(model.meshes.size());
    for (size_t mesh = 0; mesh < by_mesh.size(); ++mesh) by_mesh[mesh].resize(model.meshes[mesh].target_names.size());
    for (const scene::Node& node : model.nodes) {
        for (size_t target = 0; target < node.weights.size(); ++target) {
            by_mesh[*node.mesh][target].add(node.weights[target]);
        }
    }
    for (const scene::Clip& clip : model.clips) {
        for (const scene::Channel& channel : clip.channels) {
            const scene::Node& node = model.nodes[channel.node];
            if (channel.target == scene::Channel::Target::Weights && !node.weights.empty()) {
                add_key_weights(by_mesh[*node.mesh], channel);
            }
        }
    }
    return by_mesh;
}

Json morph_facts(const Model& model) {
    const std::vector<std::vector<WeightRange>> by_mesh = weight_ranges(model);
    Json morphs = Json::array();
    for (size_t mesh = 0; mesh < by_mesh.size(); ++mesh) {
        for (size_t target = 0; target < by_mesh[mesh].size(); ++target) {
            const WeightRange& range = by_mesh[mesh][target];
            morphs.push_back({{"name", scene::morph_name(model.meshes[mesh], target)},
                              {"mesh", mesh},
                              {"weight", shortest(range.rest.value_or(0))},
                              {"min", shortest(range.least)},
                              {"max", shortest(range.most)}});
        }
    }
    return morphs;
}

Json camera_facts(const scene::ModelCamera& camera) {
    return {{"name", camera.name},
            {"type", camera.half_height ? "orthographic" : "perspective"},
            {"view_angle", camera.half_height ? Json() : Json(camera.view_angle)},
            {"height", camera.half_height ? Json(2 * *camera.half_height) : Json()},
            {"near", camera.near},
            {"far", std::isfinite(camera.far) ? Json(camera.far) : Json()}};
}

Json light_facts(const scene::Light& light) {
    constexpr std::array kinds{"directional", "point", "spot"};
    return {{"name", light.name}, {"type", kinds[size_t(light.kind)]}, {"intensity", json_of_floats(light.intensity)}};
}

Json lod_facts(const scene::LodGroup& group) { return {{"name", group.name}, {"levels", group.levels}}; }

}  // namespace

Json facts_of(const std::filesystem::path& file, const scene::Figure& figure) {
    const Model& model = figure.model();
    const scene::Provenance& origin = model.provenance;
    // Assigned one by one, since a list in braces would copy each of these long arrays.
    Json facts;
    facts["file"] = file.string();
    facts["format"] = origin.format;
    facts["generator"] = origin.generator;
    facts["metres_per_unit"] = json_of(origin.metres_per_unit);
    facts["up_axis"] = up_axis_of(origin);
    facts["bounds"] = bounds_facts(figure.bounds());
    facts["drawn"] = drawn_facts(figure);
    facts["nodes"] = list_of(model.nodes, node_facts);
    facts["meshes"] = list_of(model.meshes, mesh_facts);
    facts["materials"] = list_of(model.materials, material_facts);
    facts["images"] = list_of(model.images, image_facts);
    facts["clips"] = list_of(model.clips, clip_facts);
    facts["skins"] = list_of(model.skins, [&](const scene::Skin& skin) { return skin_facts(model, skin); });
    facts["morphs"] = morph_facts(model);
    facts["cameras"] = list_of(model.cameras, camera_facts);
    facts["lights"] = list_of(model.lights, light_facts);
    facts["lod_groups"] = list_of(model.lod_groups, lod_facts);
    facts["properties"] = properties_of(origin.properties);
    facts["ignored"] = origin.ignored;
    return facts;
}

}  // namespace tessera::viewer
