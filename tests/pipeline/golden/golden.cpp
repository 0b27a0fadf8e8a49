#include "tests/pipeline/golden/golden.hpp"

#include <algorithm>

#include "tests/support/golden_images.hpp"

namespace tessera::test {

namespace {

struct Panel {
    Image image;
    double brightness = 1;

    [[nodiscard]] glm::uvec4 at(int x, int y) const {
        const FormatInfo& format = format_info(image.format);
        if (format.encoding == Encoding::Srgb) return codes(image, x, y);
        glm::dvec4 value = texel(image, x, y);
        if (format.channel_count == 1) value.g = value.b = value.r;
        return glm::round(glm::clamp(value * glm::dvec4(glm::dvec3(brightness), 1), 0.0, 1.0) * 255.0);
    }
};

Image picture_of(const Frame& frame, const Targets& targets, const GoldenOptions& options) {
    std::vector<Panel> panels;
    panels.reserve(frame.formats.size() + 2);
    for (size_t i = 0; i < frame.formats.size(); ++i) panels.push_back({targets.color(i), options.brightness});
    if (options.show_depth) panels.push_back({targets.depth()});
    if (options.show_depth && format_info(frame.depth_format).stencil) panels.push_back({targets.stencil(), 0.25});

    const uint32_t across = panels.size() > 4 ? 4 : std::min(uint32_t(panels.size()), 2U);
    Image picture{frame.width * across, frame.height * ((uint32_t(panels.size()) + across - 1) / across)};
    for (uint32_t y = 0; y < picture.height; ++y) {
        for (uint32_t x = 0; x < picture.width; ++x) {
            const size_t panel = y / frame.height * across + x / frame.width;
            const glm::uvec4 color =
                panel < panels.size() ? panels[panel].at(int(x % frame.width), int(y % frame.height)) : glm::uvec4(0);
            for (int c = 0; c < 4; ++c) picture.bytes.push_back(uint8_t(color[c]));
        }
    }
    return picture;
}

}  // namespace

void golden(const std::string& name, const Scene& scene, const GoldenOptions& options) {
    CAPTURE(name);
    CHECK_CLEAN(GoldenImages::of_project().check(name, [&] {
        const Frame frame = scene(shared_device());
        const Targets targets = render(frame);
        if (options.check) {
            options.check(targets);
        } else {
            CHECK_CLEAN(differences_from_model(frame, targets, options.model));
        }
        return picture_of(frame, targets, options);
    }));
    CHECK_CLEAN(differing_configurations(scene));
}

void golden(const std::string& name, const Frame& frame, const GoldenOptions& options) {
    golden(name, [&](const Device&) { return frame; }, options);
}

}  // namespace tessera::test
