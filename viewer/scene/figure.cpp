#include "scene/figure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <glm/matrix.hpp>

#include "scene/render/deformer.hpp"

namespace tessera::scene {
namespace {

void check_pose(const Model& model, const Pose& pose) {
    if (pose.transforms.size() != model.nodes.size() || pose.weights.size() != model.nodes.size()) {
        throw Error(fmt::format("the pose has {} transforms and {} lists of weights, but the model has {} nodes",
                                pose.transforms.size(), pose.weights.size(), model.nodes.size()));
    }
    for (size_t node = 0; node < model.nodes.size(); ++node) {
        const size_t given = pose.weights[node].size();
        const size_t needed = model.nodes[node].weights.size();
        if (given != needed) {
            throw Error(fmt::format("the pose has {} weights for node {}, which takes {}", given, node, needed));
        }
    }
}

Bounds bounds_of(std::span<const glm::vec3> positions) {
    glm::vec3 low(std::numeric_limits<float>::infinity());
    glm::vec3 high = -low;
    for (const glm::vec3& position : positions) {
        if (!is_finite(position)) continue;
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    return {low, high};
}

bool mirrors(const glm::dmat4& transform) { return glm::determinant(glm::dmat3(transform)) < 0; }

/// A skin in one pose. It leads to a space that lies at its first joint, so that floats suffice far from the origin.
struct PosedSkin {
    Buffer joint_rows{};
    glm::dmat4 to_world{1};
    std::vector<bool> mirrors{};  ///< By joint.
};

PosedSkin pose_skin(const Device& device, const Skin& skin, const std::vector<glm::dmat4>& to_world) {
    PosedSkin posed;
    const glm::dvec3 origin(to_world[skin.joints[0].node][3]);
    posed.to_world[3] = glm::dvec4(origin, 1);
    std::vector<glm::vec4> rows;
    for (const Skin::Joint& joint : skin.joints) {
        glm::dmat4 matrix = to_world[joint.node] * joint.inverse_bind;
        posed.mirrors.push_back(mirrors(matrix));
        matrix[3] -= glm::dvec4(origin, 0);
        for (int row = 0; row < 3; ++row) rows.emplace_back(glm::transpose(matrix)[row]);
    }
    posed.joint_rows = device.create_buffer(rows, BufferUsage::Storage, "joints");
    return posed;
}

/// The one with the most weight over all vertices, which decides the winding.
uint32_t main_joint(const Primitive& primitive) {
    std::vector<double> totals(1);
    for (const std::vector<Influences>& set : primitive.influences) {
        for (const auto& [joints, weights] : set) {
            for (int i = 0; i < 4; ++i) {
                if (weights[i] == 0) continue;
                totals.resize(std::max<size_t>(totals.size(), joints[i] + 1));
                totals[joints[i]] += weights[i];
            }
        }
    }
    return uint32_t(std::ranges::max_element(totals) - totals.begin());
}

}  // namespace

struct Figure::State {
    struct Resting {
        Shape shape;
        Bounds bounds;
        uint32_t main_joint;
    };
    struct Moved {
        Deformed deformed{};
        std::vector<glm::vec3> positions{};  ///< Read back; empty until this pose's are.
        Bounds bounds{};
    };

    Device device;
    Model model;
    Deformer deformer{device};
    std::vector<std::vector<Resting>> meshes{};
    std::map<std::pair<uint32_t, uint32_t>, Moved> moved{};  ///< By node and primitive.
    std::vector<glm::dmat4> to_world{};
    std::vector<Instance> instances{};
    std::vector<Part> parts{};
    uint64_t pose_count = 0;

    void upload() {
        const ShapeUploader uploader(device);
        for (const Mesh& mesh : model.meshes) {
            std::vector<Resting>& shapes = meshes.emplace_back();
            for (const Primitive& primitive : mesh.primitives) {
                shapes.push_back(
                    primitive.indices.empty()
                        ? Resting{}
                        : Resting{uploader.upload(primitive), bounds_of(primitive.positions), main_joint(primitive)});
            }
        }
    }

    /// Gives what holds the primitive's vertices if the pose moves them.
    Moved* deform(uint32_t node, uint32_t index, std::span<const float> weights, const PosedSkin* skin) {
        const uint32_t mesh = *model.nodes[node].mesh;
        const Primitive& primitive = model.meshes[mesh].primitives[index];
        const bool morphed = !primitive.targets.empty() && std::ranges::any_of(weights, [](float w) { return w != 0; });
        if (!morphed && skin == nullptr) return nullptr;
        Moved& result = moved[{node, index}];
        if (!result.deformed.shape.indices) {
            deformer.add(result.deformed, primitive, meshes[mesh][index].shape, weights,
                         skin != nullptr ? skin->joint_rows : Buffer());
        }
        return &result;
    }

    void add_parts(uint32_t index, const Pose& pose, const std::vector<PosedSkin>& skins,
                   std::vector<std::pair<size_t, Moved*>>& pending) {
        const Instance& instance = instances[index];
        const Node& node = model.nodes[instance.node];
        const std::vector<Primitive>& primitives = model.meshes[*node.mesh].primitives;
        for (uint32_t i = 0; i < primitives.size(); ++i) {
            if (primitives[i].indices.empty()) continue;
            const PosedSkin* skin = node.skin && !primitives[i].influences.empty() ? &skins[*node.skin] : nullptr;
            if (Moved* result = deform(instance.node, i, pose.weights[instance.node], skin)) {
                pending.emplace_back(parts.size(), result);
            }
            const Resting& rest = meshes[*node.mesh][i];
            Part& part =
                parts.emplace_back(Part{index, &primitives[i], &rest.shape, primitives[i].positions, rest.bounds,
                                        instance.transform, mirrors(instance.transform), node.scenery});
            if (skin != nullptr) place_skinned(part, *skin, rest.main_joint);
        }
    }

    /// A copy of a skinned mesh is displaced as it would be from its node.
    void place_skinned(Part& part, const PosedSkin& skin, uint32_t joint) const {
        const uint32_t node = instances[part.instance].node;
        const glm::dmat4 copy =
            model.nodes[node].copies.empty() ? glm::dmat4(1) : part.to_world * inverse(to_world[node]);
        part.to_world = copy * skin.to_world;
        part.mirrored = skin.mirrors[joint] != mirrors(copy);
    }

    void read_back(Part& part, Moved& result) const {
        if (result.positions.empty()) {
            const std::vector<uint8_t> bytes = device.read(result.deformed.shape.position.buffer);
            result.positions.resize(bytes.size() / sizeof(glm::vec3));
            std::memcpy(result.positions.data(), bytes.data(), bytes.size());
            result.bounds = bounds_of(result.positions);
        }
        part.shape = &result.deformed.shape;
        part.positions = result.positions;
        part.bounds = result.bounds;
    }
};

Figure::Figure(Device device, Model model) : state_(new State{std::move(device), std::move(model)}) {
    state_->upload();
    set_pose(rest_pose(state_->model));
}
Figure::Figure(Figure&&) noexcept = default;
Figure& Figure::operator=(Figure&&) noexcept = default;
Figure::~Figure() = default;

void Figure::set_pose(const Pose& pose) {
    State& state = *state_;
    check_pose(state.model, pose);
    ++state.pose_count;
    state.to_world = world_transforms(state.model, pose);
    state.instances = instances_of(state.model, state.to_world);
    state.parts.clear();
    for (auto& [key, result] : state.moved) {
        result.deformed.shape = {};
        result.positions.clear();
    }
    std::vector<PosedSkin> skins;
    skins.reserve(state.model.skins.size());
    for (const Skin& skin : state.model.skins) skins.push_back(pose_skin(state.device, skin, state.to_world));

    std::vector<std::pair<size_t, State::Moved*>> pending;
    for (uint32_t i = 0; i < state.instances.size(); ++i) state.add_parts(i, pose, skins, pending);
    state.deformer.run();
    for (const auto& [part, result] : pending) state.read_back(state.parts[part], *result);
}

const Device& Figure::device() const { return state_->device; }
const Model& Figure::model() const { return state_->model; }
const std::vector<glm::dmat4>& Figure::to_world() const { return state_->to_world; }
const std::vector<Instance>& Figure::instances() const { return state_->instances; }
const std::vector<Part>& Figure::parts() const { return state_->parts; }
uint64_t Figure::pose_count() const { return state_->pose_count; }

Bounds Figure::bounds() const {
    Bounds result;
    for (const Part& part : parts()) {
        if (part.scenery || result.contains(part.bounds.transformed(part.to_world))) continue;
        for (const glm::vec3& position : part.positions) result.add(transform_point(part.to_world, position));
    }
    return result;
}

}  // namespace tessera::scene
