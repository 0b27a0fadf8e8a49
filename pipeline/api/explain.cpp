// Says in words why a draw wrote nothing.
#include <algorithm>
#include <tessera/statistics.hpp>
#include <tuple>

#include "pipeline/api/recording/command_list.hpp"

namespace tessera {

using namespace detail;

namespace {

/// What became of some primitives or samples. The text follows "was" or "were".
struct Fate {
    uint64_t count;
    std::string text;
};

std::string all_of(uint64_t count) { return count == 2 ? "both" : message("all {}", count); }

std::string tell(uint64_t total, std::string_view noun, std::vector<Fate> fates) {
    std::erase_if(fates, [](const Fate& fate) { return fate.count == 0; });
    if (fates.size() == 1) {
        return total == 1 ? message("its only {} was {}", noun, fates[0].text)
                          : message("{} {}s were {}", all_of(total), noun, fates[0].text);
    }
    std::ranges::sort(fates, std::greater(), [](const Fate& fate) { return std::tie(fate.count, fate.text); });
    std::string sentence = message("of {} {}s", total, noun);
    for (const Fate& fate : fates) {
        sentence += message("{} {} {} {}", &fate == fates.data() ? "," : ";", fate.count,
                            fate.count == 1 ? "was" : "were", fate.text);
    }
    return sentence;
}

std::string_view primitive_noun(uint32_t corners) {
    if (corners == 1) return "point";
    return corners == 2 || corners == 4 ? "line" : "triangle";
}

std::string culling(const PrimitiveState& state, uint64_t count) {
    if (state.cull_mode == CullMode::FrontAndBack) return "culled: cull_mode is FrontAndBack";
    return message(count == 1 ? "culled as a {} face: front_face is {}" : "culled as {} faces: front_face is {}",
                   state.cull_mode == CullMode::Back ? "back" : "front",
                   state.front_face == FrontFace::Ccw ? "Ccw" : "Cw");
}

/// Only where culling took every primitive is the winding the likely cause.
std::string winding_hint(const DrawStatistics& draw) {
    if (draw.culled < draw.primitives || draw.primitive.cull_mode == CullMode::FrontAndBack) return {};
    return message("; if {} should show, set front_face to {} or reverse the order of the vertices",
                   draw.culled == 1 ? "it" : "they", draw.primitive.front_face == FrontFace::Ccw ? "Cw" : "Ccw");
}

std::string explain_primitives(const DrawStatistics& draw) {
    const uint64_t dropped = draw.not_finite + draw.outside + draw.degenerate + draw.culled;
    const std::string_view nearest_z = draw.primitive.depth_range == DepthRange::ZeroToOne ? "0" : "-w";
    const std::string stray_layer =
        draw.layers > 1 ? message("sent to a Layer beyond the pass's {}, ", draw.layers) : "";
    return tell(
        draw.primitives, primitive_noun(draw.final_corners),
        {{draw.not_finite, "dropped for a NaN or infinite position"},
         {draw.outside,
          message("clipped away: x and y must be within -w to w, z within {} to w, and clip distances not negative",
                  nearest_z)},
         {draw.degenerate, message("without area or length on the screen: the viewport is {}", draw.viewport)},
         {draw.culled, culling(draw.primitive, draw.culled) + winding_hint(draw)},
         {draw.primitives - std::min(dropped, draw.primitives),
          message("{}too small to cover a sample, or outside the scissor rectangle or render area: the scissor is {} "
                  "and the viewport {}",
                  stray_layer, draw.scissor, draw.viewport)}});
}

/// `depth` is what every sample still holds from the clear, if that is so.
std::string depth_test(Compare compare, std::optional<float> depth) {
    std::string text = message("stopped by the depth test: depth_compare is {}", compare);
    if (!depth || compare == Compare::Never) return text;
    text += message(", and depth was cleared to {}", *depth);
    if (*depth == 0 && (compare == Compare::Less || compare == Compare::LessEqual)) text += "; clear it to 1";
    if (*depth == 1 && (compare == Compare::Greater || compare == Compare::GreaterEqual)) text += "; clear it to 0";
    return text;
}

std::string explain_samples(const DrawStatistics& draw, std::optional<float> depth) {
    const DepthStencilState& state = draw.depth_stencil;
    return tell(draw.samples_covered, "covered sample",
                {{draw.samples_discarded, "discarded by the shader, a sample mask or alpha-to-coverage"},
                 {draw.samples_failed_stencil,
                  message("stopped by the stencil test: compare is {} for front faces and {} for back faces",
                          state.stencil_front.compare, state.stencil_back.compare)},
                 {draw.samples_failed_depth, depth_test(state.depth_compare, depth)}});
}

std::string explain_no_primitives(const DrawStatistics& draw) {
    if (draw.geometry_invocations > 0) {
        return message("the geometry shader ran {} times, and never emitted the {} vertices of a whole {}",
                       draw.geometry_invocations, draw.final_corners, primitive_noun(draw.final_corners));
    }
    if (draw.patches == 1) return "its only patch was dropped: an outer level is zero, negative or NaN";
    if (draw.patches > 1) {
        return message("{} patches were dropped: an outer level is zero, negative or NaN", all_of(draw.patches));
    }
    if (draw.primitive.topology == Topology::PatchList) {
        return message("too few vertices for one patch of {}: it has {}", draw.assembled_corners, draw.vertices);
    }
    return message("too few vertices for one {}{}: it has {}", primitive_noun(draw.assembled_corners),
                   draw.assembled_corners > 3 ? " with adjacency" : "", draw.vertices);
}

std::string explain_discard(const DrawStatistics& draw) {
    if (draw.stream_dropped == 0) return "rasterizer_discard is set, and it is not inside stream_output()";
    return tell(draw.stream_dropped, primitive_noun(draw.final_corners),
                {{draw.stream_dropped, "left out of the stream output: a buffer is full"}});
}

bool all_writes_are_off(const DrawStatistics& draw) {
    const auto masked = [](const ColorTargetState& target) { return target.write_mask == ColorWrite::None; };
    return std::ranges::all_of(draw.targets, masked) && !writes_depth(draw.depth_stencil) &&
           !writes_stencil(draw.depth_stencil);
}

/// Whether it may have changed a buffer, or the stencil of samples that failed a test.
bool wrote_without_passing(const DrawStatistics& draw) {
    const auto on_failure = [&](const StencilFace& face) {
        return face.write_mask != 0 && ((draw.samples_failed_stencil > 0 && face.fail_op != StencilOp::Keep) ||
                                        (draw.samples_failed_depth > 0 && face.depth_fail_op != StencilOp::Keep));
    };
    return draw.streamed > 0 || (draw.writes_buffers && draw.samples_covered > 0) ||
           on_failure(draw.depth_stencil.stencil_front) || on_failure(draw.depth_stencil.stencil_back);
}

/// Empty if the draw wrote something.
std::string cause_of(const DrawStatistics& draw, std::optional<float> depth) {
    if (wrote_without_passing(draw)) return {};
    if (draw.samples_written > 0) {
        if (!all_writes_are_off(draw)) return {};
        return tell(
            draw.samples_written, "passing sample",
            {{draw.samples_written, "masked: no target has a write_mask, and depth and stencil writes are off"}});
    }
    if (draw.vertices == 0) return "its count of vertices, indices or instances is 0";
    if (draw.primitives == 0) return explain_no_primitives(draw);
    if (draw.primitive.rasterizer_discard) return explain_discard(draw);
    if ((draw.multisample.mask & ((1U << draw.multisample.count) - 1)) == 0) return "multisample.mask leaves no sample";
    return draw.samples_covered == 0 ? explain_primitives(draw) : explain_samples(draw, depth);
}

}  // namespace

std::vector<std::string> explain(const std::vector<PassStatistics>& passes) {
    std::vector<std::string> sentences;
    for (const PassStatistics& pass : passes) {
        std::optional<float> depth = pass.cleared_depth;
        for (size_t i = 0; i < pass.draws.size(); ++i) {
            if (pass.draws[i].samples_written > 0 && writes_depth(pass.draws[i].depth_stencil)) depth.reset();
            if (const std::string cause = cause_of(pass.draws[i], depth); !cause.empty()) {
                sentences.push_back(
                    message("{} wrote nothing: {}", draw_name(i, pass.draws[i].label, pass.label), cause));
            }
        }
    }
    return sentences;
}

}  // namespace tessera
