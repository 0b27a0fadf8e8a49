#include "scene/import/assimp/fbx/transforms.hpp"

#include <algorithm>

#include "scene/angle.hpp"
#include "scene/pose.hpp"

namespace tessera::scene::assimp::fbx {
namespace {

/// By RotationOrder: the axes, in the order in which they are turned about.
constexpr std::array<std::string_view, 6> rotation_orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};

glm::dquat rotation_of(const glm::dvec3& degrees, size_t order = 0) {
    glm::dquat rotation(1, 0, 0, 0);
    for (const char letter : rotation_orders[order]) {
        glm::dvec3 axis(0);
        axis[letter - 'x'] = 1;
        // The remainder is exact, and keeps a wheel's thousandth turn as precise as its first.
        const glm::dvec2 half = on_unit_circle(std::fmod(degrees[letter - 'x'], 720) / 2);
        rotation = glm::dquat(half.x, axis * half.y) * rotation;
    }
    return glm::normalize(rotation);
}

}  // namespace

Rotator::Rotator(const Properties& node)
    : before_(glm::conjugate(rotation_of(node.vector("PostRotation")))),
      after_(rotation_of(node.vector("PreRotation"))) {
    const double order = node.number("RotationOrder");
    if (order > 0 && order < rotation_orders.size()) order_ = size_t(order);
}

glm::dquat Rotator::operator()(const glm::dvec3& degrees) const {
    return after_ * rotation_of(degrees, order_) * before_;
}

void read_transform(Node& node, const Properties& properties) {
    node.transform = {properties.vector("Lcl Translation"), Rotator(properties)(properties.vector("Lcl Rotation")),
                      properties.vector("Lcl Scaling", glm::dvec3(1))};
    const Pivots pivots{properties.vector("ScalingPivot"), properties.vector("ScalingOffset"),
                        properties.vector("RotationPivot"), properties.vector("RotationOffset")};
    if (pivots != Pivots{}) node.pivots = pivots;

    const double inherit_type = properties.number("InheritType", 1);
    if (inherit_type == 0) node.parent_scale = ParentScale::AlongOwnAxes;
    if (inherit_type == 2) node.parent_scale = ParentScale::Ignored;
}

glm::dmat4 geometric_transform(const Properties& node) {
    return matrix_of({node.vector("GeometricTranslation"), rotation_of(node.vector("GeometricRotation")),
                      node.vector("GeometricScaling", glm::dvec3(1))});
}

}  // namespace tessera::scene::assimp::fbx
