// Whether a draw's pipeline and textures fit the attachments of its pass.
#include <algorithm>

#include "pipeline/api/recording/attachments.hpp"

namespace tessera::detail {

bool Attachments::Target::lies_in(const TextureObject& texture, const Subresources& range) const {
    return &view->texture == &texture && texture.overlap({view->range.first_level, 1, layer, layers}, range);
}

void Attachments::check_targets(const PipelineObject& pipeline, const executor::Subpass& subpass,
                                const DrawOf& draw) const {
    // A pipeline that makes no colour fits any colour attachments, so that a depth prepass needs no pass of its own.
    if (pipeline.targets.empty() && !pipeline.has_color_outputs) return;
    if (pipeline.targets.size() != subpass.colors.size()) {
        refuse("{}: {} has {} targets, but {} colour attachments are being drawn to; give it one target for each", draw,
               pipeline, pipeline.targets.size(), subpass.colors.size());
    }
    for (size_t i = 0; i < subpass.colors.size(); ++i) {
        const Format attached = pass_.colors[subpass.colors[i]].surface.format;
        if (pipeline.targets[i].format != attached) {
            refuse(
                "{}: target {} of {} is {}, but colour attachment {} is {}; take the target's format from the texture",
                draw, i, pipeline, pipeline.targets[i].format, subpass.colors[i], attached);
        }
    }
}

void Attachments::check_inputs(const PipelineObject& pipeline, const executor::Subpass& subpass,
                               const DrawOf& draw) const {
    for (const ShaderVariable& input : pipeline.input_attachments) {
        if (input.location >= subpass.inputs.size()) {
            refuse("{}: {} reads InputAttachment {}, but the subpass has {} inputs; list it in the subpass's `inputs`",
                   draw, pipeline, input.location, subpass.inputs.size());
        }
        const uint32_t index = subpass.inputs[input.location];
        const Format format = (index == Subpass::depth ? pass_.depth : pass_.colors[index]).surface.format;
        if (format_info(format).scalar_type() != input.type) {
            refuse("{}: {} reads InputAttachment {} as {}, but it is {}, which gives {}; change the parameter's type",
                   draw, pipeline, input.location, input.type, format, format_info(format).scalar_type());
        }
    }
    if (writes_depth(pipeline.state.depth_stencil) && std::ranges::count(subpass.inputs, Subpass::depth) > 0) {
        refuse("{}: {} writes depth, but the subpass reads it as an input; set depth_write to false", draw, pipeline);
    }
}

void Attachments::accept_pipeline(const PipelineObject& pipeline, uint32_t subpass, const DrawOf& draw) {
    if (pipeline.state.primitive.rasterizer_discard) return;
    const DepthStencilState& depth = pipeline.state.depth_stencil;
    check_targets(pipeline, pass_.subpasses[subpass], draw);
    if (depth.format != Format::Undefined && depth.format != pass_.depth.surface.format) {
        refuse("{}: depth_stencil.format of {} is {}, but the depth attachment is {}; make them the same", draw,
               pipeline, depth.format, pass_.depth.present() ? Text(pass_.depth.surface.format) : "missing");
    }
    if (pipeline.state.multisample.count != pass_.samples) {
        refuse("{}: multisample.count of {} is {}, but the attachments' sample_count is {}; make them the same", draw,
               pipeline, pipeline.state.multisample.count, pass_.samples);
    }
    check_inputs(pipeline, pass_.subpasses[subpass], draw);
    if (!writes_depth(depth) && !writes_stencil(depth)) return;
    if (sampled_depth_ != nullptr) {
        refuse(
            "{}: {} writes the depth attachment, but this pass samples it as {}; turn off depth and stencil writes, or "
            "sample a copy",
            draw, pipeline, *sampled_depth_);
    }
    depth_written_ = true;
}

void Attachments::accept_sampling(const ViewObject& view, const DrawOf& draw) {
    for (const Target& target : targets_) {
        if (!target.lies_in(view.texture, view.range)) continue;
        if (target.role != Target::Depth || depth_written_) {
            refuse(
                "{}: it samples {}, but the pass is writing that as {}; sample it in a later pass, or read it as an "
                "InputAttachment in a later subpass",
                draw, view, target);
        }
        sampled_depth_ = &view;
    }
}

void Attachments::check_writing(const ViewObject& view, const DrawOf& draw) const {
    for (const Target& target : targets_) {
        if (target.lies_in(view.texture, view.writable_range())) {
            refuse(
                "{}: a shader can write {}, but the pass has that as {}; write it in another pass, or return the "
                "colour",
                draw, view, target);
        }
    }
}

}  // namespace tessera::detail
