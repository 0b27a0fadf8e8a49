#include "scene/pose.hpp"

#include <algorithm>
#include <span>
#include <tessera/simd/scalar_math.hpp>

namespace tessera::scene {
namespace {

/// Where a time falls among a channel's keys.
struct Interval {
    size_t from = 0;
    size_t to = 0;  ///< The same as `from` outside the keys.
    double seconds = 0;
    double share = 0;
};

Interval interval_at(const std::vector<double>& times, double time) {
    const auto next = size_t(std::ranges::upper_bound(times, time) - times.begin());
    if (next == 0) return {};
    if (next == times.size()) return {next - 1, next - 1};
    const double seconds = times[next] - times[next - 1];
    return {next - 1, next, seconds, (time - times[next - 1]) / seconds};
}

/// The factors of two unit quaternions that give the point `share` of the way along the shorter arc between them.
std::pair<double, double> arc_factors(std::span<const double> a, std::span<const double> b, double share) {
    const double cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
    const double side = cosine < 0 ? -1 : 1;
    if (side * cosine > 0.9999) return {1 - share, side * share};
    const double angle = exact::acos(float(side * cosine));
    // The result is normalised afterwards, which stands in for dividing by the angle's sine.
    return {exact::sin(float((1 - share) * angle)), side * exact::sin(float(share * angle))};
}

/// The formulas are those of the glTF specification's appendix C.
void sample(const Channel& channel, double time, std::vector<double>& result) {
    const bool cubic = channel.interpolation == Channel::Interpolation::Cubic;
    const size_t groups = cubic ? 3 : 1;
    const size_t width = channel.values.size() / channel.times.size() / groups;
    const auto group = [&](size_t index) { return std::span(channel.values).subspan(index * width, width); };
    const auto add = [&](size_t index, double factor) {
        for (size_t i = 0; i < width; ++i) result[i] += group(index)[i] * factor;
    };
    const auto [from, to, seconds, t] = interval_at(channel.times, time);

    result.assign(width, 0);
    if (cubic) {
        const double arrived = t * t * (3 - 2 * t);
        add(3 * from + 1, 1 - arrived);
        add(3 * from + 2, seconds * t * (1 - t) * (1 - t));
        add(3 * to, seconds * t * t * (t - 1));
        add(3 * to + 1, arrived);
    } else if (channel.interpolation == Channel::Interpolation::Step || t == 0) {
        add(from, 1);
    } else {
        const bool turns = channel.target == Channel::Target::Rotation;
        const auto [of_from, of_to] = turns ? arc_factors(group(from), group(to), t) : std::pair(1 - t, t);
        add(from, of_from);
        add(to, of_to);
    }
}

void assign(Pose& pose, const Channel& channel, const std::vector<double>& v) {
    Transform& transform = pose.transforms[channel.node];
    switch (channel.target) {
        case Channel::Target::Translation: transform.translation = {v[0], v[1], v[2]}; break;
        case Channel::Target::Rotation: transform.rotation = glm::normalize(glm::dquat(v[3], v[0], v[1], v[2])); break;
        case Channel::Target::Scale: transform.scale = {v[0], v[1], v[2]}; break;
        case Channel::Target::Weights: pose.weights[channel.node].assign(v.begin(), v.end()); break;
    }
}

/// The same motion, about the origin.
Transform without_pivots(Transform transform, const Pivots& pivots) {
    const glm::dvec3 scaled_origin = pivots.scaling - transform.scale * pivots.scaling + pivots.after_scaling;
    transform.translation +=
        transform.rotation * (scaled_origin - pivots.rotation) + pivots.rotation + pivots.after_rotation;
    return transform;
}

/// A node's matrix in parts, for children that do not take the whole of its scale.
struct Frame {
    glm::dmat4 unscaled{1};  ///< To the world, without `scale`.
    glm::dvec3 scale{1};
    glm::dvec3 taken_scale{1};  ///< The factor of `scale` that came from the parent.

    [[nodiscard]] glm::dmat4 to_world() const {
        return {unscaled[0] * scale.x, unscaled[1] * scale.y, unscaled[2] * scale.z, unscaled[3]};
    }
};

Frame frame_of(const Node& node, const Transform& posed, const Frame& parent) {
    if (node.matrix) return {parent.to_world() * *node.matrix};
    const auto [translation, rotation, scale] = node.pivots ? without_pivots(posed, *node.pivots) : posed;
    if (node.parent_scale == ParentScale::Whole) return {parent.to_world() * matrix_of({translation, rotation}), scale};
    const glm::dvec3 taken = node.parent_scale == ParentScale::Ignored ? parent.taken_scale : parent.scale;
    return {parent.unscaled * matrix_of({parent.scale * translation, rotation}), taken * scale, taken};
}

}  // namespace

Pose rest_pose(const Model& model) {
    Pose pose;
    for (const Node& node : model.nodes) {
        pose.transforms.push_back(node.transform);
        pose.weights.push_back(node.weights);
    }
    return pose;
}

Pose pose_at(const Model& model, const Clip& clip, double seconds) {
    Pose pose = rest_pose(model);
    std::vector<double> values;
    for (const Channel& channel : clip.channels) {
        sample(channel, seconds, values);
        assign(pose, channel, values);
    }
    return pose;
}

std::string morph_name(const Mesh& mesh, size_t target) {
    return mesh.target_names[target].empty() ? std::to_string(target) : mesh.target_names[target];
}

bool set_morph(Pose& pose, const Model& model, std::string_view name, float weight) {
    bool found = false;
    for (size_t node = 0; node < model.nodes.size(); ++node) {
        for (size_t target = 0; target < pose.weights[node].size(); ++target) {
            if (morph_name(model.meshes[*model.nodes[node].mesh], target) != name) continue;
            pose.weights[node][target] = weight;
            found = true;
        }
    }
    return found;
}

glm::dmat4 matrix_of(const Transform& transform) {
    glm::dmat4 matrix = glm::mat4_cast(transform.rotation);
    for (int i = 0; i < 3; ++i) matrix[i] *= transform.scale[i];
    matrix[3] = glm::dvec4(transform.translation, 1);
    return matrix;
}

std::vector<glm::dmat4> world_transforms(const Model& model, const Pose& pose) {
    const Provenance& file = model.provenance;
    const Frame root{glm::dmat4(file.axes.value_or(glm::dmat3(1)) * file.metres_per_unit.value_or(1))};
    std::vector<Frame> frames(model.nodes.size());
    std::vector<glm::dmat4> to_world(model.nodes.size());
    for (size_t i = 0; i < model.nodes.size(); ++i) {
        const Node& node = model.nodes[i];
        frames[i] = frame_of(node, pose.transforms[i], node.parent ? frames[*node.parent] : root);
        to_world[i] = frames[i].to_world();
    }
    return to_world;
}

std::vector<Instance> instances_of(const Model& model, const std::vector<glm::dmat4>& to_world) {
    std::vector<Instance> instances;
    for (uint32_t i = 0; i < model.nodes.size(); ++i) {
        const Node& node = model.nodes[i];
        if (!node.mesh || node.hidden) continue;
        if (node.copies.empty()) instances.push_back({i, to_world[i]});
        for (const glm::dmat4& copy : node.copies) instances.push_back({i, to_world[i] * copy});
    }
    return instances;
}

}  // namespace tessera::scene
