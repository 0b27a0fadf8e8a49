#include "pipeline/executor/transfer/clear.hpp"

#include <algorithm>
#include <bit>

#include "pipeline/executor/program.hpp"

namespace tessera::executor {

namespace {

constexpr uint16_t corner_inputs = 2, corner_outputs = 5;

/// From the vertex and instance indices to a position and a layer.
void place_corners(const ShaderBatch& batch) {
    for (size_t p = 0; p < batch.packets; ++p) {
        const Register* const in = batch.inputs + p * corner_inputs;
        Register* const out = batch.outputs + p * corner_outputs;
        for (int lane = 0; lane < lane_count; ++lane) {
            const uint32_t corner = in[0].lane[lane];
            const std::array position{(corner & 1) != 0 ? 1.0F : -1.0F, (corner & 2) != 0 ? 1.0F : -1.0F, 0.0F, 1.0F};
            for (size_t c = 0; c < position.size(); ++c) out[c].lane[lane] = std::bit_cast<uint32_t>(position[c]);
        }
        out[4] = in[1];
    }
}

void paint_value(const ShaderBatch& batch) {
    const ClearValue& value = *static_cast<const ClearValue*>(batch.bindings[0].data);
    for (size_t i = 0; i < 4 * batch.packets; ++i) std::ranges::fill(batch.outputs[i].lane, value[i % 4]);
}

/// Fills its viewport, at the viewport's depth. The colour goes to each target that the state has a format for.
Program link_clearing() {
    Shader corners{
        .stage = ShaderStage::Vertex,
        .inputs = {{.semantic = Semantic::VertexIndex}, {.semantic = Semantic::InstanceIndex, .first_register = 1}},
        .outputs = {{.semantic = Semantic::Position, .components = 4},
                    {.semantic = Semantic::Layer, .type = ScalarType::Uint, .first_register = 4}},
        .input_registers = corner_inputs,
        .output_registers = corner_outputs};
    corners.functions.fill(place_corners);

    Shader paint{.stage = ShaderStage::Fragment, .output_registers = 4};
    paint.functions.fill(paint_value);
    for (uint32_t location = 0; location < limits::color_targets; ++location) {
        paint.outputs.push_back({.components = 4, .location = uint16_t(location)});
    }
    return link_program({.shaders = {&corners, nullptr, nullptr, nullptr, &paint}}, Isa::Portable);
}

const Program& clearing_program() {
    static const Program program = link_clearing();
    return program;
}

bool covers_stencil(Format format, Aspect aspect) { return format_info(format).stencil && aspect != Aspect::Depth; }

}  // namespace

void clear_image(Executor& executor, const ImageMemory& image, const Subresources& range, const ClearValue& value) {
    const ImageLayout& layout = image.layout;
    if (format_info(layout.format).compressed() ||
        (!layout.volume && (range.first_layer >= layout.layers || range.layers == 0))) {
        return;
    }
    for (uint32_t level = range.first_level; level < layout.levels && level - range.first_level < range.levels;
         ++level) {
        const Surface surface = image.surface(level, layout.volume ? 0 : range.first_layer, layout.format);
        RenderPass pass{.samples = layout.samples,
                        .layers = layout.volume ? layout.layers_at(level)
                                                : std::min(range.layers, layout.layers - range.first_layer),
                        .area = {0, 0, surface.width, surface.height},
                        .subpasses = {{}}};
        const raster::Attachment cleared{.surface = surface, .store = true, .clear = value};
        if (!format_info(layout.format).depth) {
            pass.colors = {cleared};
        } else if (range.aspect != Aspect::Stencil) {
            pass.depth = cleared;
        }
        if (covers_stencil(layout.format, range.aspect)) {
            pass.stencil = {.surface = surface, .store = true, .clear = {value[1]}};
        }
        executor.render(pass);
    }
}

RectangleClear::RectangleClear(const ClearTarget& target, const Rect& rect, const ClearValue& value)
    : state_{.program = &clearing_program(),
             .primitive = {.topology = Topology::TriangleStrip},
             .multisample = {.count = target.samples},
             .viewport = {float(rect.x), float(rect.y), float(rect.width), float(rect.height)},
             .scissor = rect,
             .subpass = target.subpass},
      value_(value) {
    if (!format_info(target.format).depth) {
        if (target.location < state_.targets.size()) state_.targets[target.location].format = target.format;
        return;
    }
    const StencilFace face{.pass_op =
                               covers_stencil(target.format, target.aspect) ? StencilOp::Replace : StencilOp::Keep};
    state_.depth_stencil = {target.format, target.aspect != Aspect::Stencil, Compare::Always, face, face};
    if (state_.depth_stencil.depth_write) {
        state_.viewport.min_depth = state_.viewport.max_depth = std::bit_cast<float>(value[0]);
    }
    state_.stencil_reference.fill(uint8_t(value[1]));
}

Draw RectangleClear::draw(uint32_t first_layer, uint32_t layers) const {
    Draw draw{.state = &state_,
              .arguments = {.index_count = 4, .instance_count = layers, .first_instance = first_layer}};
    draw.bindings[size_t(ShaderStage::Fragment)] = &binding_;
    return draw;
}

}  // namespace tessera::executor
