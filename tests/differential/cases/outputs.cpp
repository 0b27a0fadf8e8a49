#include "tests/differential/cases/outputs.hpp"

#include <algorithm>

namespace tessera::test {

namespace {

template <ScalarType Type>
bool is_target_format(const FormatInfo& format) {
    return format.scalar_type() == Type && !format.depth && format.bytes != 12 &&
           format.encoding != Encoding::SharedExponent;
}

BlendComponent choose_blend(Choices& state) {
    return {state.up_to("src_factor", BlendFactor::SrcAlphaSaturated),
            state.up_to("dst_factor", BlendFactor::SrcAlphaSaturated), state.up_to("blend_op", BlendOp::Max)};
}

/// Leaves out the blends in which llvmpipe is not within three levels of the specification.
void narrow(BlendState& blend, const FormatInfo& format) {
    using enum BlendFactor;
    for (BlendFactor* factor : {&blend.color.src_factor, &blend.color.dst_factor}) {
        // Dst multiplies the rounding of the layers beneath.
        if (format.channels[0].bits == 8 && *factor == Dst) *factor = Src;
    }
    for (BlendFactor* factor :
         {&blend.color.src_factor, &blend.color.dst_factor, &blend.alpha.src_factor, &blend.alpha.dst_factor}) {
        // It does not clamp a factor above 1.
        const bool may_exceed_one = *factor == OneMinusSrc || *factor == OneMinusDst || *factor == OneMinusSrcAlpha ||
                                    *factor == OneMinusDstAlpha;
        if (format.encoding == Encoding::Snorm && may_exceed_one) *factor = OneMinusConstant;
    }
    // It decodes sRGB by a polynomial, whose error is several levels in a difference near black.
    if (format.encoding == Encoding::Srgb) blend.color.operation = BlendOp::Add;
}

StencilFace choose_stencil(Choices& state) {
    const auto operation = [&](std::string_view name) { return state.up_to(name, StencilOp::DecrementWrap); };
    const auto mask = [&] { return uint8_t(state.one_in(2) ? 255 : state.bits()); };
    return {state.flag("stencil_test") ? state.up_to("stencil_compare", Compare::Always) : Compare::Always,
            operation("fail_op"),
            operation("depth_fail_op"),
            operation("pass_op"),
            mask(),
            mask()};
}

}  // namespace

Attachments choose_attachments(Choices& state) {
    enum class Layout : uint8_t { Common, AnyFormat, Three, Integers, DepthOnly };
    using enum Layout;
    const auto any_format = [&] { return state.format("target", is_target_format<ScalarType::Float>); };
    const Layout layout =
        state.among("layout", {Common, Common, Common, AnyFormat, AnyFormat, Three, Three, Integers, DepthOnly});
    Attachments attachments;
    if (layout == Common) attachments.colors = {Format::Rgba8Unorm};
    if (layout == AnyFormat) attachments.colors = {any_format()};
    if (layout == Three) attachments.colors = {any_format(), any_format(), any_format()};
    if (layout == Integers) {
        attachments.colors = {state.format("uint_target", is_target_format<ScalarType::Uint>),
                              state.format("sint_target", is_target_format<ScalarType::Sint>)};
    }
    if (layout == DepthOnly || !state.flag("no_depth", 4)) {
        attachments.depth = state.flag("stencil")
                                ? Format::Depth32FloatStencil8
                                : state.among("depth_format", {Format::Depth16Unorm, Format::Depth32Float});
    }
    // OpenGL does not say how depth and integers are resolved.
    if (layout != Integers && layout != DepthOnly) attachments.samples = state.among("samples", {1, 4});
    // llvmpipe truncates small floats in each sample, and again when it resolves them.
    if (attachments.samples > 1) std::ranges::replace(attachments.colors, Format::Rg11b10Ufloat, Format::Rgba16Float);
    return attachments;
}

Effect choose_effect(Choices& state, const Attachments& attachments, Shape shape) {
    using enum Effect;
    if (attachments.colors.size() != 1) {
        return std::array{DepthOnly, Color, Integers, ThreeColors}.at(attachments.colors.size());
    }
    if (shape == Shape::Lines) return state.among("line_effect", {Color, Color, SampleMask});
    if (attachments.samples > 1 && state.flag("sample_effect", 3)) {
        return state.among("effect_4x", {SampleMask, PerSample});
    }
    if (attachments.depth != Format::Undefined && state.flag("written_depth", 6)) return Depth;
    return state.among("effect", {Lean, Color, Color, Discard});
}

ColorTargetState choose_target(Choices& state, Format format) {
    const FormatInfo& info = format_info(format);
    ColorTargetState target{format};
    // In channels of under 8 bits, one different rounding is more than three levels, and blending would add them up.
    // llvmpipe also moves a signed byte by one step each time that it blends.
    const bool coarse = info.channels[0].bits == 10 || info.encoding == Encoding::Ufloat ||
                        (info.encoding == Encoding::Snorm && info.channels[0].bits == 8);
    if (info.scalar_type() == ScalarType::Float && !coarse && state.flag("blend")) {
        target.blend = state.flag("common_blend", 4)
                           ? state.pick({alpha_blending, premultiplied_blending, additive_blending})
                           : BlendState{choose_blend(state), choose_blend(state)};
    }
    if (target.blend) narrow(*target.blend, info);
    if (state.flag("masked", 3)) target.write_mask = state.up_to("write_mask", ColorWrite::All);
    return target;
}

bool tests_equality(const DepthStencilState& depth) {
    return depth.depth_compare == Compare::Equal || depth.depth_compare == Compare::NotEqual;
}

DepthStencilState choose_depth_stencil(Choices& state, Format format) {
    DepthStencilState depth{format};
    if (format == Format::Undefined) return depth;
    depth.depth_write = !state.flag("keep_depth", 4);
    if (state.flag("any_depth_test")) depth.depth_compare = state.up_to("depth_compare", Compare::Always);
    // Where two surfaces cross, 16 bits are equal in a band so thin that rounding decides which samples it holds.
    if (format == Format::Depth16Unorm && tests_equality(depth)) depth.depth_compare = Compare::GreaterEqual;
    if (format_info(format).stencil) {
        depth.stencil_front = choose_stencil(state);
        depth.stencil_back = choose_stencil(state);
    }
    if (state.flag("bias", 4)) {
        // The step of a fixed-point format is the implementation's to choose.
        depth.bias = {format == Format::Depth16Unorm ? 0 : state.among("bias_constant", {0.0F, 4e5F, -4e5F}),
                      state.among("bias_slope", {0.0F, 2.0F, -2.0F}), state.among("bias_clamp", {0.0F, 0.02F, -0.02F})};
    }
    return depth;
}

}  // namespace tessera::test
