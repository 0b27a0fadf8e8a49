// What a pipeline requires of its fixed-function state, and of the fragment shader's outputs into it.
#include <algorithm>
#include <cmath>

#include "pipeline/api/objects/pipeline.hpp"
#include "pipeline/api/objects/texture.hpp"

namespace tessera::detail {

namespace {

const ShaderVariable* find_output(const Shader& fragment, Semantic semantic, uint32_t location = 0) {
    return fragment ? find_variable(fragment.outputs, semantic, location) : nullptr;
}

void check_primitive(const Object& pipeline, const PrimitiveState& state) {
    check_enum(pipeline, "front_face", state.front_face, FrontFace::Cw);
    check_enum(pipeline, "cull_mode", state.cull_mode, CullMode::FrontAndBack);
    check_enum(pipeline, "polygon_mode", state.polygon_mode, PolygonMode::Point);
    check_enum(pipeline, "provoking_vertex", state.provoking_vertex, ProvokingVertex::Last);
    check_enum(pipeline, "depth_range", state.depth_range, DepthRange::NegativeOneToOne);
    if (std::isnan(state.line_width) || state.line_width <= 0 || state.line_width > limits::line_width) {
        refuse("{}: line_width is {}, but must be above 0 and at most {}; it counts pixels", pipeline, state.line_width,
               limits::line_width);
    }
}

void check_stencil(const Object& pipeline, const DepthStencilState& state) {
    for (const StencilFace& face : {state.stencil_front, state.stencil_back}) {
        check_enum(pipeline, "a stencil compare", face.compare, Compare::Always);
        for (const StencilOp op : {face.fail_op, face.depth_fail_op, face.pass_op}) {
            check_enum(pipeline, "a stencil operation", op, StencilOp::DecrementWrap);
        }
        const bool used = face.compare != Compare::Always || writes_stencil(state);
        if (used && state.format != Format::Undefined && !format_info(state.format).stencil) {
            refuse(
                "{}: it tests or writes stencil, but depth_stencil.format is {}, which has none; use "
                "Depth32FloatStencil8",
                pipeline, state.format);
        }
    }
}

void check_depth_stencil(const Object& pipeline, const DepthStencilState& state, const Shader& fragment) {
    check_enum(pipeline, "depth_stencil.format", state.format, last_format);
    check_enum(pipeline, "depth_compare", state.depth_compare, Compare::Always);
    if (state.format != Format::Undefined && !format_info(state.format).depth) {
        refuse("{}: depth_stencil.format is {}, which has no depth; use one such as Depth32Float", pipeline,
               state.format);
    }
    if (state.format == Format::Undefined && find_output(fragment, Semantic::FragDepth) != nullptr) {
        refuse(
            "{}: the fragment shader returns FragDepth, but depth_stencil.format is Undefined; set it to the depth "
            "attachment's",
            pipeline);
    }
    const auto [constant, slope_scale, clamp] = state.bias;
    if (!std::isfinite(constant) || !std::isfinite(slope_scale) || !std::isfinite(clamp)) {
        refuse("{}: the depth bias is ({}, {}, {}), but must be finite; a clamp of 0 is no clamp", pipeline, constant,
               slope_scale, clamp);
    }
    check_stencil(pipeline, state);
}

void check_multisample(const Object& pipeline, const MultisampleState& state, const Shader& fragment) {
    if (state.count != 1 && state.count != limits::samples) {
        refuse("{}: multisample.count is {}, but must be 1 or {}; use the attachments' sample_count", pipeline,
               state.count, limits::samples);
    }
    if (!state.alpha_to_coverage) return;
    if (state.count == 1) {
        refuse("{}: alpha_to_coverage is set and multisample.count is 1, but it needs {}; use Discard instead",
               pipeline, limits::samples);
    }
    const ShaderVariable* output = find_output(fragment, Semantic::User);
    if (output == nullptr || output->components != 4 || output->type != ScalarType::Float) {
        refuse("{}: alpha_to_coverage is set, but the fragment shader's output 0 has no alpha; return a Vec4",
               pipeline);
    }
}

void check_blend(const Object& pipeline, uint32_t index, Format format, const BlendState& blend) {
    for (const BlendComponent& component : {blend.color, blend.alpha}) {
        check_enum(pipeline, "a src_factor", component.src_factor, BlendFactor::OneMinusSrc1Alpha);
        check_enum(pipeline, "a dst_factor", component.dst_factor, BlendFactor::OneMinusSrc1Alpha);
        check_enum(pipeline, "a blend operation", component.operation, BlendOp::Max);
    }
    if (format_info(format).scalar_type() != ScalarType::Float) {
        refuse("{}: target {} blends, but {} holds integers; leave out `blend`, or use a normalised or float format",
               pipeline, index, format);
    }
}

void check_target(const Object& pipeline, uint32_t index, const ColorTargetState& target) {
    check_texture_format(pipeline, message("the format of target {}", index), target.format);
    check_enum(pipeline, "a write_mask", target.write_mask, ColorWrite::All);
    if (!is_color_target(format_info(target.format))) {
        refuse(
            "{}: target {} is {}, which cannot be a colour attachment; use one such as Rgba16Float, and put depth in "
            "depth_stencil",
            pipeline, index, target.format);
    }
    if (target.blend) check_blend(pipeline, index, target.format, *target.blend);
}

bool reads_source_alpha(const BlendComponent& blend) {
    const auto reads = [](BlendFactor factor) {
        using enum BlendFactor;
        return factor == SrcAlpha || factor == OneMinusSrcAlpha || factor == SrcAlphaSaturated;
    };
    return reads(blend.src_factor) || reads(blend.dst_factor);
}

void check_second_source(const Object& pipeline, const BlendState& blend, size_t targets, const Shader& fragment) {
    if (std::max({blend.color.src_factor, blend.color.dst_factor, blend.alpha.src_factor, blend.alpha.dst_factor}) <
        BlendFactor::Src1) {
        return;
    }
    if (targets != 1) {
        refuse("{}: it blends by Src1 and has {} targets, but that allows 1; draw the others in another pass", pipeline,
               targets);
    }
    const ShaderVariable* second = find_output(fragment, Semantic::User, 1);
    if (second == nullptr || second->components != 4 || second->type != ScalarType::Float) {
        refuse("{}: it blends by Src1, but the fragment shader's output 1 is not a Vec4; return a struct of two",
               pipeline);
    }
}

void check_output(const Object& pipeline, uint32_t index, const ColorTargetState& target, const Shader& fragment) {
    const FormatInfo& format = format_info(target.format);
    const unsigned written = unsigned(target.write_mask) & ((1U << format.channel_count) - 1);
    if (written == 0) return;
    const ShaderVariable* output = find_output(fragment, Semantic::User, index);
    if (output == nullptr) {
        refuse(
            "{}: target {} is {}, but no fragment shader output feeds it; return a colour, or set its write_mask to "
            "None",
            pipeline, index, target.format);
    }
    if (output->type != format.scalar_type()) {
        refuse("{}: fragment output {} is {}, but its target is {}, which takes {}; change one to match the other",
               pipeline, index, output->type, target.format, format.scalar_type());
    }
    if (written >> output->components != 0) {
        refuse(
            "{}: fragment output {} has {} components, but its target is {}, which has {}; return them all, or leave "
            "the rest out of write_mask",
            pipeline, index, output->components, target.format, format.channel_count);
    }
    if (target.blend && reads_source_alpha(target.blend->color) && output->components < 4) {
        refuse("{}: fragment output {} has {} components, but blending by source alpha needs 4; return a Vec4",
               pipeline, index, output->components);
    }
}

}  // namespace

void check_state(const Object& pipeline, const RenderPipelineDescriptor& descriptor) {
    const Shader& fragment = descriptor.shaders.fragment;
    check_primitive(pipeline, descriptor.primitive);
    check_depth_stencil(pipeline, descriptor.depth_stencil, fragment);
    check_multisample(pipeline, descriptor.multisample, fragment);
    if (descriptor.targets.size() > limits::color_targets) {
        refuse("{}: it has {} targets, but the limit is {}; draw the rest in another subpass", pipeline,
               descriptor.targets.size(), limits::color_targets);
    }
    for (uint32_t index = 0; index < descriptor.targets.size(); ++index) {
        check_target(pipeline, index, descriptor.targets[index]);
        check_output(pipeline, index, descriptor.targets[index], fragment);
        check_second_source(pipeline, descriptor.targets[index].blend.value_or(BlendState{}), descriptor.targets.size(),
                            fragment);
    }
}

}  // namespace tessera::detail
