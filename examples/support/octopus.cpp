#include "octopus.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace example {
namespace {

constexpr int arm_count = 8, joints_in_arm = 10;
constexpr float arm_length = 2.5f;
constexpr glm::vec3 skin{0.9f, 0.17f, 0.08f}, pale{1, 0.68f, 0.5f}, ink{0.01f, 0.01f, 0.02f};

/// Each morph target is the figure built again with one of these at 1.
struct Shape {
    float puff = 0;
    float blink = 0;
};

glm::vec3 on_head(float yaw, float pitch, const Shape& shape) {
    const glm::vec3 out = direction(yaw, pitch);
    const float crown = glm::smoothstep(-0.9f, 0.6f, out.y), girth = 0.66f + (0.26f + 0.4f * shape.puff) * crown;
    return glm::vec3(0, 1.6f, 0) + out * glm::vec3(girth, 0.95f + 0.35f * shape.puff * crown, girth);
}

void add_head(Mesh& mesh, const Shape& shape) {
    const auto dome = [&](float u, float v) { return on_head(2 * pi * u, pi * (v - 0.5f), shape); };
    mesh.add(surface(48, 32, dome), glm::mat4(1), skin);
    const Mesh ball = sphere(12);
    for (const float yaw : {-0.45f, 0.45f}) {
        const glm::mat4 socket = translation(on_head(yaw, -0.05f, shape)) * rotation(yaw * 0.7f, {0, 1, 0}) *
                                 scaling({1, 1.15f - shape.blink, 0.6f});
        mesh.add(ball, socket * scaling(glm::vec3(0.23f)), glm::vec3(0.95f));
        mesh.add(ball, socket * translation({-0.05f * yaw, 0, 0.15f}) * scaling(glm::vec3(0.14f)), ink);
    }
    const auto smile = [&](float u, float v) {
        const float x = 2 * v - 1, thickness = 0.03f * std::sqrt(1.001f - x * x * x * x);
        const glm::vec3 round = direction(2 * pi * u) * thickness;
        return on_head(0.26f * x, -0.47f + 0.11f * x * x, shape) + glm::vec3(0, -round.x, round.z);
    };
    mesh.add(surface(8, 16, smile), glm::mat4(1), ink);
}

/// Three neighbouring joints, weighted by a quadratic B-spline so that the arm bends without creases.
Influence influence_at(float along, int first_joint) {
    const float place = glm::clamp(along, 0.0f, 0.999f) * joints_in_arm, t = glm::fract(place);
    const auto joint = [&](int i) { return i < 0 ? 0 : first_joint + std::min(i, joints_in_arm - 1); };
    const int middle = int(place);
    return {{joint(middle - 1), joint(middle), joint(middle + 1), 0},
            {(1 - t) * (1 - t) / 2, 0.5f + t * (1 - t), t * t / 2, 0}};
}

void add_arm(Octopus& octopus, float yaw) {
    const glm::vec3 out = direction(yaw), up(0, 1, 0), hinge = glm::cross(out, up), shoulder = out * 0.2f + up;
    const auto centre = [&](float along) { return shoulder + out * along * arm_length; };
    const auto radius = [](float along) {
        return (0.29f - 0.22f * along) * std::sqrt(std::min(20 * (1 - along), 1.0f));
    };
    const auto tube = [&](float u, float v) {
        const glm::vec3 round = direction(2 * pi * u);
        return centre(v) + (hinge * round.x + up * round.z) * radius(v);
    };
    Mesh& mesh = octopus.mesh;
    mesh.add(surface(16, 60, tube), glm::mat4(1), skin);
    for (size_t i = octopus.influences.size(); i < mesh.vertices.size(); ++i) {
        mesh.vertices[i].color = glm::mix(skin, pale, 0.6f * glm::smoothstep(0.1f, 0.9f, -mesh.vertices[i].normal.y));
    }
    const Mesh sucker = sphere(4);
    for (int i = 0; i < 22; ++i) {
        const float along = 0.3f + 0.03f * float(i), side = i % 2 == 0 ? 0.4f : -0.4f, size = 0.36f * radius(along);
        const glm::vec3 place = centre(along) + (hinge * side - up * 0.85f) * radius(along);
        mesh.add(sucker, translation(place) * scaling(glm::vec3(size)), pale);
    }

    const int first_joint = int(octopus.joints.size());
    for (int i = 0; i < joints_in_arm; ++i) {
        const float along = float(i) / joints_in_arm;
        octopus.joints.push_back({uint32_t(i == 0 ? 0 : first_joint + i - 1), centre(along), hinge, along});
    }
    for (size_t i = octopus.influences.size(); i < mesh.vertices.size(); ++i) {
        const float along = glm::dot(mesh.vertices[i].position - shoulder, out) / arm_length;
        octopus.influences.push_back(influence_at(along, first_joint));
    }
}

}  // namespace

Octopus make_octopus() {
    Octopus octopus;
    octopus.joints.push_back({0, {0, 1, 0}, {0, 0, 1}, 0});
    add_head(octopus.mesh, {});
    octopus.influences.resize(octopus.mesh.vertices.size(), {{0, 0, 0, 0}, {1, 0, 0, 0}});
    for (int arm = 0; arm < arm_count; ++arm) add_arm(octopus, (float(arm) + 0.5f) * 2 * pi / arm_count);

    constexpr Shape targets[Octopus::target_count] = {{.puff = 1}, {.blink = 1}};
    octopus.displacements.resize(octopus.mesh.vertices.size() * Octopus::target_count);
    for (size_t target = 0; target < Octopus::target_count; ++target) {
        Mesh head;
        add_head(head, targets[target]);
        for (size_t i = 0; i < head.vertices.size(); ++i) {
            const MeshVertex &from = octopus.mesh.vertices[i], &to = head.vertices[i];
            octopus.displacements[i * Octopus::target_count + target] = {to.position - from.position,
                                                                         to.normal - from.normal};
        }
    }
    return octopus;
}

}  // namespace example
