// Which camera a figure is seen from: the one that frames it, one of its file's, or one that the user has moved.
#pragma once

#include <functional>
#include <tessera/resources.hpp>

#include "options/options.hpp"
#include "view/state/navigator.hpp"

namespace tessera::viewer {

class CameraRig {
public:
    /// Starts at the camera that the options ask for, or throws Error. `figure` must outlast it.
    CameraRig(const scene::Figure& figure, const Options& options);

    [[nodiscard]] const scene::Camera& camera() const { return navigator_.camera(); }
    [[nodiscard]] const Navigator& navigator() const { return navigator_; }
    void set_flying(bool flying) { navigator_.set_flying(flying); }
    /// Makes a move, which gives whether the camera has moved. One that has is the user's from then on.
    bool move(const std::function<bool(Navigator&)>& make);

    /// A camera that has not been moved frames the figure anew.
    void resize(Extent size);
    /// Goes back to the first camera.
    void reset();

    /// The indices of the model's cameras that are on a node.
    [[nodiscard]] const std::vector<uint32_t>& file_cameras() const { return file_cameras_; }
    /// The one of them that is in use, by its place in that list.
    [[nodiscard]] std::optional<size_t> file_camera() const;
    /// With nothing, it frames the figure.
    void use_file_camera(std::optional<size_t> place);
    /// Goes through the file's cameras, and after the last one frames the figure.
    void use_next_camera();
    /// Call it when the figure's pose has changed: a file's camera moves with its node.
    void follow_pose();

    /// What makes `tessera render` draw a picture of this size from this camera.
    [[nodiscard]] std::string render_options() const;

private:
    void aim();

    const scene::Figure& figure_;
    scene::CameraChoice first_;
    std::optional<scene::CameraChoice> choice_;  ///< Nothing once the user has moved the camera.
    std::optional<glm::dvec3> up_option_;
    Extent size_;
    Navigator navigator_;
    std::vector<uint32_t> file_cameras_;
};

}  // namespace tessera::viewer
