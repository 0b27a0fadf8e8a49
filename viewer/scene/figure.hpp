// A model's geometry on a device, in one pose. It decodes no image, so it is also the way to measure a model.
#pragma once

#include <memory>
#include <span>
#include <tessera/device.hpp>

#include "scene/bounds.hpp"
#include "scene/pose.hpp"

namespace tessera::scene {

struct Shape;

/// One primitive at one place, as it is drawn: morphed and skinned.
struct Part {
    uint32_t instance = 0;  ///< In Figure::instances().
    const Primitive* primitive = nullptr;
    const Shape* shape = nullptr;
    std::span<const glm::vec3> positions{};  ///< By the primitive's vertices.
    Bounds bounds{};                         ///< Of those.
    glm::dmat4 to_world{1};                  ///< From their space.
    bool mirrored = false;                   ///< Its front faces are clockwise.
    bool scenery = false;
};

/// One thread at a time may use it.
class Figure {
public:
    /// It starts in the rest pose. The model must keep the rules of model.hpp, as an imported one does: they are not
    /// checked.
    Figure(Device device, Model model);
    Figure(Figure&&) noexcept;
    Figure& operator=(Figure&&) noexcept;
    ~Figure();

    /// Morphs and skins in a vertex shader, and waits for the result. Pictures that were submitted before keep theirs.
    /// Throws Error, and stays as it is, if the pose lacks the shape of the model's rest_pose().
    void set_pose(const Pose& pose);

    [[nodiscard]] const Device& device() const;
    [[nodiscard]] const Model& model() const;
    /// By node.
    [[nodiscard]] const std::vector<glm::dmat4>& to_world() const;
    /// The same ones in every pose. An object's id is its index here plus 1.
    [[nodiscard]] const std::vector<Instance>& instances() const;
    /// They last until the next pose.
    [[nodiscard]] const std::vector<Part>& parts() const;
    /// How many poses it has had, for those who keep what they made of one.
    [[nodiscard]] uint64_t pose_count() const;
    /// Of the drawn vertices, in the world, without the scenery.
    [[nodiscard]] Bounds bounds() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tessera::scene
