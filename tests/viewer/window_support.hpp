// A model for the viewer's tests, and a desktop without a display.
#pragma once

#include <glm/geometric.hpp>

#include "support.hpp"
#include "view/desktop.hpp"
#include "view/state/model_view.hpp"

namespace tessera::viewer_test {

inline const Device& view_device() {
    static const Device device({.threads = 1});
    return device;
}

/// The options of this command line, whose words are set apart by spaces.
viewer::Options options_of(const std::string& arguments);

/// Writes model.glb: the square, with a morph target "up" that lifts it by 1, and a camera 5 in front of it. The clip
/// "slide" takes the square from x = 0 to 2 in 2 seconds, and "dolly" the camera from z = 5 to 9 in 4.
std::string write_animated_square(const Folder& folder);

class FakeDesktop final : public viewer::Desktop {
public:
    [[nodiscard]] Extent size() const override { return window; }
    [[nodiscard]] double scale() const override { return density; }
    [[nodiscard]] double refresh_rate() const override { return 60; }
    void set_title(const std::string& text) override { title = text; }
    void present(const Device& device, const std::function<void(const Texture&)>& draw) override;
    void copy(const std::string& text) override { clipboard = text; }
    void print(const std::string& line) override { printed.push_back(line); }
    void complain(const std::string& line) override { complaints.push_back(line); }
    [[nodiscard]] double now() const override { return time; }

    Extent window{640, 120};
    double density = 1;
    double time = 100;
    std::string title;
    std::string clipboard;
    std::vector<std::string> printed;
    std::vector<std::string> complaints;
    Image shown;
    int presented = 0;
};

}  // namespace tessera::viewer_test

#define CHECK_NEAR(actual, ...) CHECK(glm::distance(glm::dvec3(actual), glm::dvec3(__VA_ARGS__)) < 1e-5)
