#include "tests/pipeline/model/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace tessera::test {

namespace {

using glm::dvec2;
using glm::dvec3;
using glm::dvec4;

Rect area_of(const Frame& frame) { return frame.area.value_or(Rect{0, 0, frame.width, frame.height}); }

void for_each_sample(const Rect& area, int samples, const std::function<void(int, int, int)>& visit) {
    for (int i = 0; i < int(area.width * area.height) * samples; ++i) {
        visit(area.x + i / samples % int(area.width), area.y + i / samples / int(area.width), i % samples);
    }
}

double as_stored(double depth, Format format) {
    return format == Format::Depth16Unorm ? std::nearbyint(depth * 65535) / 65535 : float(depth);
}

Canvas cleared(const Frame& frame) {
    ModelSample zeros, clear;
    for (const Format format : frame.formats) {
        zeros.colors.push_back({{0, 0, 0, format_info(format).channel_count < 4}});
        const Clear color = std::holds_alternative<Clear>(frame.load) ? std::get<Clear>(frame.load) : Clear{};
        clear.colors.push_back(merge({format}, {}, {{color.r, color.g, color.b, color.a}}, zeros.colors.back()));
    }
    if (const auto* load = std::get_if<ClearDepth>(&frame.depth_load)) {
        clear.depth = as_stored(load->depth, frame.depth_format);
    }
    if (const auto* load = std::get_if<ClearStencil>(&frame.stencil_load)) clear.stencil = load->value;

    Canvas canvas(size_t{frame.width} * frame.height * frame.samples, zeros);
    for_each_sample(area_of(frame), int(frame.samples),
                    [&](int x, int y, int s) { canvas[(y * frame.width + x) * frame.samples + s] = clear; });
    return canvas;
}

/// The lines in the picture that bound a clipped piece. The dot product with (x, y, 1) is the distance inside, in
/// pixels.
std::vector<dvec3> outline(const Piece& piece) {
    std::vector<dvec3> lines;
    for (const dvec3& limit : piece.limits) {
        const auto at = [&](double x, double y) { return glm::dot(weights_at(piece.window, {x, y}), limit); };
        const dvec3 line(at(1, 0) - at(0, 0), at(0, 1) - at(0, 0), at(0, 0));
        lines.push_back(line / std::max(glm::length(dvec2(line)), 1e-300));
    }
    return lines;
}

/// How far, in pixels, the point at which a right renderer interpolates may be from the true one.
double drift(const Piece& piece, int samples) {
    // With several samples the pixel's centre may lie outside the clipped piece, which magnifies its corners' snapping.
    if (!piece.limits.empty()) return clipped_edge_margin * (samples > 1 ? 2 : 1);
    double reach = 256;
    for (const dvec4& corner : piece.window) reach = std::max(reach, glm::length(dvec2(corner)) / corner.w);
    return reach * 0x1p-21;
}

class Painter {
public:
    Painter(const Frame& frame, const Draw& draw, const ModelOptions& options, Canvas& canvas)
        : frame_(frame),
          draw_(draw),
          options_(options),
          canvas_(canvas),
          shader_(scalar_twin(draw.fragment, options.expected)) {
        if (!frame.subpasses.empty()) subpass_ = frame.subpasses[draw.subpass];
        for (uint32_t i = 0; frame.subpasses.empty() && i < frame.formats.size(); ++i) subpass_.colors.push_back(i);
    }

    void paint() const {
        const float top = std::min(viewport_.y, viewport_.y + viewport_.height);
        const Rect seen{int(viewport_.x), int(top), uint32_t(viewport_.width), uint32_t(std::abs(viewport_.height))};
        const Rect area = overlap(overlap(area_of(frame_), seen), draw_.scissor.value_or(seen));
        for_each_piece(draw_, viewport_, [&](const Piece& piece) {
            if (piece.limits.empty()) {
                rasterize(piece.window, area, samples_, [&](int x, int y, int s) { paint_sample(piece, x, y, s); });
            } else {
                paint_clipped(piece, area);
            }
        });
    }

private:
    [[nodiscard]] ModelSample& sample_at(int x, int y, int s) const {
        return canvas_[(y * frame_.width + x) * samples_ + s];
    }

    void paint_clipped(const Piece& piece, const Rect& area) const {
        const std::vector<dvec3> lines = outline(piece);
        for_each_sample(area, samples_, [&](int x, int y, int s) {
            double inside = 1;
            for (const dvec3& line : lines) {
                inside = std::min(inside, glm::dot(line, dvec3(dvec2(x, y) + sample_position(samples_, s), 1)));
            }
            if (std::abs(inside) < clipped_edge_margin) sample_at(x, y, s).undecided = true;
            if (inside > 0) paint_sample(piece, x, y, s);
        });
    }

    [[nodiscard]] double depth_bias(const Fragment& in) const {
        const DepthBias& bias = draw_.depth_stencil.bias;
        if (!in.piece.takes_depth_bias || (bias.constant == 0 && bias.slope_scale == 0)) return 0;
        const auto slope = [&](dvec2 step) { return std::abs(Fragment{in.piece, in.at + step}.depth() - in.depth()); };
        const double step = frame_.depth_format == Format::Depth16Unorm ? 1 / 65535.0 : 0x1p-24;
        return std::max(slope({1, 0}), slope({0, 1})) * bias.slope_scale + step * bias.constant;
    }

    /// Runs the shader as if the sample were `moved` from where it is. The result always has a depth.
    [[nodiscard]] Shaded shade(const Piece& piece, int x, int y, int s, dvec2 moved) const {
        const dvec2 corner = dvec2(x, y) + moved;
        const Fragment at_sample{piece, corner + sample_position(samples_, s)};
        Fragment in{piece, shader_.per_sample ? at_sample.at : corner + 0.5, s, draw_.parameters};
        const ModelSample& stored = sample_at(x, y, s);
        for (size_t i = 0; i < subpass_.inputs.size(); ++i) {
            const uint32_t input = subpass_.inputs[i];
            in.inputs.at(i) = input == Subpass::depth ? dvec4(stored.depth, 0, 0, 1) : stored.colors[input].value;
        }
        Shaded out = shader_.run(in);
        const auto [low, high] = std::minmax(viewport_.min_depth, viewport_.max_depth);
        const double depth = out.depth.value_or(at_sample.depth() + depth_bias(at_sample));
        out.depth = draw_.primitive.depth_clamp ? std::clamp<double>(depth, low, high) : std::clamp(depth, 0.0, 1.0);
        return out;
    }

    void paint_sample(const Piece& piece, int x, int y, int s) const {
        if (((draw_.multisample.mask >> s) & 1) == 0) return;
        ModelSample& stored = sample_at(x, y, s);
        const Shaded out = shade(piece, x, y, s, {0, 0});
        Shaded slack{.depth = 0};
        for (const dvec2 direction : {dvec2(1, 1), dvec2(1, -1), dvec2(-1, 1), dvec2(-1, -1)}) {
            const Shaded other = shade(piece, x, y, s, direction * drift(piece, samples_));
            for (size_t i = 0; i < subpass_.colors.size(); ++i) {
                slack.colors[i] = glm::max(slack.colors[i], glm::abs(other.colors[i] - out.colors[i]));
            }
            slack.depth = std::max(*slack.depth, std::abs(*other.depth - *out.depth));
            stored.undecided |= other.discarded != out.discarded;
        }
        stored.undecided |= draw_.fragment.traits.may_discard && std::abs(out.colors[0].a - 0.5) < options_.tolerance;
        if (out.discarded && !draw_.fragment.traits.early_fragment_tests) return;
        if (test(piece, *out.depth, *slack.depth, stored) && !out.discarded && draw_.fragment) {
            write(out, slack, stored);
        }
    }

    bool test(const Piece& piece, double depth, double slack, ModelSample& stored) const {
        if (frame_.depth_format == Format::Undefined) return true;
        const DepthStencilState& state = draw_.depth_stencil;
        const bool unorm = frame_.depth_format == Format::Depth16Unorm;
        const double from_tie = std::abs(glm::fract(depth * 65535) - 0.5);
        if (slack > 0 || (unorm && from_tie > 0 && from_tie < 0.01)) slack += unorm ? 1.1 / 65535 : 4e-7;
        depth = as_stored(depth, frame_.depth_format);
        const bool depth_passed = passes(state.depth_compare, depth, stored.depth);
        const bool may_tip = state.depth_compare != Compare::Always && state.depth_compare != Compare::Never;
        stored.undecided |= may_tip && std::abs(depth - stored.depth) < slack + stored.depth_slack;

        const StencilFace& face = piece.front_facing ? state.stencil_front : state.stencil_back;
        if (!test_stencil(face, draw_.stencil_reference, depth_passed, stored.stencil) || !depth_passed) return false;
        if (state.depth_write) stored.depth = depth, stored.depth_slack = slack;
        return true;
    }

    void write(const Shaded& out, const Shaded& slack, ModelSample& stored) const {
        dvec4 inherited(options_.tolerance);
        for (const uint32_t input : subpass_.inputs) {
            inherited += input == Subpass::depth ? dvec4(stored.depth_slack) : stored.colors[input].slack;
        }
        const auto [r, g, b, a] = draw_.blend_constant;
        for (size_t i = 0; i < subpass_.colors.size(); ++i) {
            ColorTargetState target =
                i < draw_.targets.size() ? draw_.targets[i] : ColorTargetState{{}, draw_.blend, draw_.write_mask};
            target.format = frame_.formats[subpass_.colors[i]];
            Estimate& color = stored.colors[subpass_.colors[i]];
            color = merge(target, {r, g, b, a}, {out.colors[i], slack.colors[i] + inherited}, color);
        }
    }

    const Frame& frame_;
    const Draw& draw_;
    const ModelOptions& options_;
    Canvas& canvas_;
    ScalarShader shader_;
    Subpass subpass_;
    Viewport viewport_ = draw_.viewport.value_or(Viewport{0, 0, float(frame_.width), float(frame_.height)});
    int samples_ = int(frame_.samples);
};

}  // namespace

Rect overlap(const Rect& a, const Rect& b) {
    const int x = std::max(a.x, b.x), y = std::max(a.y, b.y);
    const int right = std::min(a.x + int(a.width), b.x + int(b.width));
    const int bottom = std::min(a.y + int(a.height), b.y + int(b.height));
    return {x, y, uint32_t(std::max(right - x, 0)), uint32_t(std::max(bottom - y, 0))};
}

Canvas draw_with_model(const Frame& frame, const ModelOptions& options) {
    Canvas canvas = cleared(frame);
    for (const Draw& draw : frame.draws) Painter(frame, draw, options, canvas).paint();
    return canvas;
}

}  // namespace tessera::test
