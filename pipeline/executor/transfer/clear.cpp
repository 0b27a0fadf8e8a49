#include "pipeline/executor/transfer/clear.hpp"

#include <algorithm>
#include <bit>

#include "pipeline/executor/transfer/rectangle.hpp"

namespace tessera::executor {

namespace {

void paint_value(const ShaderBatch& batch) {
    const ClearValue& value = *static_cast<const ClearValue*>(batch.bindings[0].data);
    for (size_t i = 0; i < 4 * batch.packets; ++i) std::ranges::fill(batch.outputs[i].lane, value[i % 4]);
}

const Program& clearing_program() {
    static const Program program = link_rectangle(paint_value, {});
    return program;
}

bool covers_stencil(Format format, Aspect aspect) { return format_info(format).stencil && aspect != Aspect::Depth; }

}  // namespace

void clear_image(Executor& executor, const ImageMemory& image, const Subresources& range, const ClearValue& value) {
    const ImageLayout& layout = image.layout;
    for (uint32_t level = range.first_level; level < range.first_level + range.levels; ++level) {
        const Surface surface = image.surface(level, layout.volume ? 0 : range.first_layer, layout.format);
        RenderPass pass{.samples = layout.samples,
                        .layers = layout.volume ? layout.layers_at(level) : range.layers,
                        .area = {0, 0, surface.width, surface.height},
                        .subpasses = {{}}};
        const raster::Attachment cleared{.surface = surface, .store = true, .clear = value};
        if (!format_info(layout.format).depth) {
            pass.colors = {cleared};
        } else if (range.aspect != Aspect::Stencil) {
            pass.depth = cleared;
        }
        if (covers_stencil(layout.format, range.aspect))
            pass.stencil = {.surface = surface, .store = true, .clear = {value[1]}};
        executor.render(pass);
    }
}

RectangleClear::RectangleClear(const ClearTarget& target, const Rect& rect, const ClearValue& value)
    : state_(rectangle_state(clearing_program(), rect)), value_(value) {
    state_.subpass = target.subpass;
    state_.multisample.count = target.samples;
    if (!format_info(target.format).depth) {
        state_.targets.at(target.location).format = target.format;
        return;
    }
    const StencilFace face{.pass_op =
                               covers_stencil(target.format, target.aspect) ? StencilOp::Replace : StencilOp::Keep};
    state_.depth_stencil = {target.format, target.aspect != Aspect::Stencil, Compare::Always, face, face};
    if (state_.depth_stencil.depth_write)
        state_.viewport.min_depth = state_.viewport.max_depth = std::bit_cast<float>(value[0]);
    state_.stencil_reference.fill(uint8_t(value[1]));
}

Draw RectangleClear::draw(uint32_t first_layer, uint32_t layers) const {
    return rectangle_draw(state_, binding_, first_layer, layers);
}

}  // namespace tessera::executor
