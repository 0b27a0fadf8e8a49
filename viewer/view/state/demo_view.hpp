// One of the canvas's demos, to pan and zoom.
#pragma once

#include "demos/demo.hpp"
#include "view/state/content.hpp"

namespace tessera::viewer {

class DemoView final : public Content {
public:
    static constexpr double zoom_per_step = 1.25;

    /// Throws Error if there is no such demo.
    DemoView(const Device& device, const std::string& name);

    [[nodiscard]] const canvas::Camera& camera() const { return camera_; }

    [[nodiscard]] std::filesystem::path name() const override { return name_; }
    void resize(Extent size) override;
    void drag(Button button, const glm::dvec2& shift) override;
    void scroll(double steps, const glm::dvec2& pointer) override;
    void perform(Action action) override;
    void open(const std::filesystem::path& path) override;
    [[nodiscard]] bool moving() const override { return nonstop_ || warm_up_ > 0; }
    void advance(double seconds) override { warm_up_ -= seconds; }
    FrameTimes draw(const Texture& target, Quality quality, const FrameTimes& recent) override;
    Image screenshot() override;

private:
    Device device_;
    std::string name_;
    demos::Demo demo_;
    Extent size_;
    canvas::Camera camera_ = demos::Demo::home(size_);
    bool nonstop_ = false;
    double warm_up_ = 3 * FrameMeter::period;  ///< For how long it still draws only to have a frame rate to show.
};

}  // namespace tessera::viewer
