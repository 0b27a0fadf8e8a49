#include "tests/pipeline/model/model.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "tests/pipeline/model/canvas.hpp"

namespace tessera::test {

namespace {

class Report {
public:
    /// `image` has `samples` texels for each pixel; expected(i) is for the i-th texel, if anything is.
    void compare(const std::string& what, const Image& image, uint32_t samples,
                 const std::function<std::optional<Estimate>(size_t)>& expected) {
        size_t wrong = 0;
        for (size_t i = 0; i < size_t{image.width} * image.height; ++i) {
            const int x = int(i % image.width), y = int(i / image.width);
            const std::optional<Estimate> estimate = expected(i);
            if (!estimate || agrees(texel(image, x, y), *estimate) || wrong++ > 0) continue;
            text << what << " at (" << x / samples << ", " << y << "), sample " << x % samples << ", is "
                 << texel(image, x, y) << ", not " << estimate->value << " within " << estimate->slack;
        }
        if (wrong > 0) text << "; " << wrong << " in all are wrong\n";
    }

    std::ostringstream text;

private:
    static bool agrees(const glm::dvec4& actual, const Estimate& expected) {
        bool all = true;
        for (int c = 0; c < 4; ++c) all = all && std::abs(actual[c] - expected.value[c]) <= expected.slack[c] + 1e-9;
        return all;
    }
};

std::optional<Estimate> resolve(std::span<const ModelSample> pixel, size_t target, Format format) {
    if (std::ranges::any_of(pixel, &ModelSample::undecided)) return std::nullopt;
    Estimate mean;
    for (const ModelSample& sample : pixel) {
        mean.value += sample.colors[target].value / double(pixel.size());
        mean.slack += sample.colors[target].slack / double(pixel.size());
    }
    return merge({format}, {}, mean, mean);
}

}  // namespace

std::string differences_from_model(const Frame& frame, const Targets& drawn, const ModelOptions& options) {
    const Canvas canvas = draw_with_model(frame, options);
    Report report;
    const auto compare_samples = [&](const std::string& what, const Image& image, const auto& pick) {
        report.compare(what, image, frame.samples, [&](size_t i) {
            return canvas[i].undecided ? std::nullopt : std::optional<Estimate>(pick(canvas[i]));
        });
    };
    for (size_t target = 0; target < frame.formats.size(); ++target) {
        const std::string name = "colour " + std::to_string(target);
        compare_samples(name, drawn.color_samples(target), [&](const ModelSample& s) { return s.colors[target]; });
        if (frame.samples == 1) continue;
        report.compare("resolved " + name, drawn.color(target), 1, [&](size_t i) {
            return resolve(std::span(canvas).subspan(i * frame.samples, frame.samples), target, frame.formats[target]);
        });
    }
    if (frame.depth_format != Format::Undefined) {
        compare_samples("depth", drawn.depth(), [](const ModelSample& s) {
            return Estimate{{s.depth, 0, 0, 1}, glm::dvec4(s.depth_slack + 1e-7)};
        });
    }
    if (format_info(frame.depth_format).stencil) {
        compare_samples("stencil", drawn.stencil(),
                        [](const ModelSample& s) { return Estimate{{s.stencil, 0, 0, 1}}; });
    }

    const auto undecided = std::ranges::count_if(canvas, &ModelSample::undecided);
    if (double(undecided) > options.most_undecided * double(canvas.size())) {
        report.text << "the model could not decide " << undecided << " of " << canvas.size() << " samples\n";
    }
    return report.text.str();
}

}  // namespace tessera::test
