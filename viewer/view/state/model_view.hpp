// A model with everything that the user can choose about it.
#pragma once

#include <memory>

#include "scene/import/import.hpp"
#include "scene/render/renderer.hpp"
#include "view/state/camera_rig.hpp"
#include "view/state/content.hpp"
#include "view/state/poser.hpp"

namespace tessera::viewer {

class ModelView final : public Content {
public:
    /// What an arrow key steps by, in seconds.
    static constexpr double time_step = 1.0 / 30;

    struct Lighting {
        std::string name;
        scene::Environment environment;
    };

    /// Throws Error where `tessera render` would.
    ModelView(Device device, const Options& options);
    ~ModelView() override;

    [[nodiscard]] const scene::Figure& figure() const;
    [[nodiscard]] const std::vector<std::string>& warnings() const;

    // What is changed through these is drawn in the next frame.
    [[nodiscard]] const scene::Look& look() const { return options_.look; }
    scene::Look& edit_look();
    [[nodiscard]] const Poser& poser() const;
    Poser& edit_poser();
    [[nodiscard]] const CameraRig& rig() const;
    CameraRig& edit_rig();

    /// The studio, and the panoramas that have been opened.
    [[nodiscard]] const std::vector<Lighting>& lightings() const { return lightings_; }
    [[nodiscard]] size_t lighting() const { return lighting_; }
    void set_lighting(size_t index);

    [[nodiscard]] std::filesystem::path name() const override;
    void resize(Extent size) override;
    void drag(Button button, const glm::dvec2& shift) override;
    void scroll(double steps, const glm::dvec2& pointer) override;
    void perform(Action action) override;
    /// An .hdr file becomes the light. Any other takes the model's place, with the same look and light.
    void open(const std::filesystem::path& path) override;
    void steer(const glm::dvec3& velocity) override { velocity_ = velocity; }
    [[nodiscard]] bool moving() const override;
    void advance(double seconds) override;
    [[nodiscard]] bool has_drafts() const override { return true; }
    FrameTimes draw(const Texture& target, Quality quality, const FrameTimes& recent) override;
    Image screenshot() override;
    [[nodiscard]] std::string camera_options() const override;

private:
    struct Loaded;

    void add_lighting(const std::filesystem::path& panorama);
    void move_camera(const std::function<bool(Navigator&)>& make);
    void step(double seconds);

    Device device_;
    Options options_;  ///< With the present file, size and look.
    std::vector<Lighting> lightings_;
    size_t lighting_ = 0;
    std::unique_ptr<Loaded> loaded_;
    glm::dvec3 velocity_{0};
};

}  // namespace tessera::viewer
