#include "rasterizer/blend.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

using raster::ColorOutput;

/// A colour from the registers of a packet's `outputs`.
TESSERA_INLINE Vec4 shader_color(const ColorOutput& output, const std::array<int, 4>& registers,
                                 const Register* outputs) {
    TESSERA_RETURN_COMPONENTS(Vec4, registers[i] >= 0 ? Float::load(outputs + registers[i])
                                                      : missing_channel(format_info(output.format).scalar_type(), i));
}

struct BlendInputs {
    Vec4 source, second_source, destination;
    std::array<float, 4> constant;
    bool snorm;  ///< Factors are clamped to a normalised attachment's range, which only signed ones can leave.
};

TESSERA_INLINE Float unclamped_factor(BlendFactor which, const BlendInputs& in, int c) {
    switch (which) {
        case BlendFactor::Zero: return 0.0F;
        case BlendFactor::One: return 1.0F;
        case BlendFactor::Src: return in.source[c];
        case BlendFactor::OneMinusSrc: return 1.0F - in.source[c];
        case BlendFactor::Dst: return in.destination[c];
        case BlendFactor::OneMinusDst: return 1.0F - in.destination[c];
        case BlendFactor::SrcAlpha: return in.source.w;
        case BlendFactor::OneMinusSrcAlpha: return 1.0F - in.source.w;
        case BlendFactor::DstAlpha: return in.destination.w;
        case BlendFactor::OneMinusDstAlpha: return 1.0F - in.destination.w;
        case BlendFactor::Constant: return in.constant[c];
        case BlendFactor::OneMinusConstant: return 1.0F - in.constant[c];
        case BlendFactor::ConstantAlpha: return in.constant[3];
        case BlendFactor::OneMinusConstantAlpha: return 1.0F - in.constant[3];
        case BlendFactor::Src1: return in.second_source[c];
        case BlendFactor::OneMinusSrc1: return 1.0F - in.second_source[c];
        case BlendFactor::Src1Alpha: return in.second_source.w;
        case BlendFactor::OneMinusSrc1Alpha: return 1.0F - in.second_source.w;
        case BlendFactor::SrcAlphaSaturated: break;
    }
    return c == 3 ? Float(1.0F) : min(in.source.w, 1.0F - in.destination.w);
}

TESSERA_INLINE Float factor(BlendFactor which, const BlendInputs& in, int c) {
    const Float value = unclamped_factor(which, in, c);
    return in.snorm ? min(value, 1.0F) : value;
}

TESSERA_INLINE Float blend_channel(const BlendState& state, const BlendInputs& in, int c) {
    const BlendComponent& how = c == 3 ? state.alpha : state.color;
    if (how.operation == BlendOp::Min) return min(in.source[c], in.destination[c]);
    if (how.operation == BlendOp::Max) return max(in.source[c], in.destination[c]);
    const Float kept = in.destination[c] * factor(how.dst_factor, in, c);
    const Float weight = factor(how.src_factor, in, c);
    return fma(in.source[c], how.operation == BlendOp::ReverseSubtract ? -weight : weight,
               how.operation == BlendOp::Subtract ? -kept : kept);
}

// Each of these two gives the blended colour.

struct AnyBlend {
    [[gnu::noinline]] static Vec4 apply(const ColorOutput& output, const BlendInputs& in) {
        Vec4 result;
        for (int c = 0; c < 4; ++c) result[c] = blend_channel(output.blend.value_or(BlendState{}), in, c);
        return result;
    }
};

template <const BlendState& State>
struct FixedBlend {
    TESSERA_INLINE static Vec4 apply(const ColorOutput& /*output*/, const BlendInputs& in) {
        TESSERA_RETURN_COMPONENTS(Vec4, blend_channel(State, in, i));
    }
};

template <class Codec>
TESSERA_INLINE Codec codec_for(const ColorOutput& output) {
    if constexpr (std::is_same_v<Codec, AnyCodec>) {
        return {format_info(output.format)};
    } else {
        return {};
    }
}

template <class Codec>
void replace(const ColorOutput& output, const Register* outputs, TexelWords& words) {
    const Codec codec = codec_for<Codec>(output);
    const TexelWords packed = codec.pack(shader_color(output, output.source, outputs));
    for (int w = 0; w < codec.info.words(); ++w) words[w] = packed[w];
}

template <class Codec, class Blend>
void blend(const ColorOutput& output, const Register* outputs, TexelWords& words) {
    const Codec codec = codec_for<Codec>(output);
    BlendInputs in{shader_color(output, output.source, outputs), shader_color(output, output.second_source, outputs),
                   codec.unpack(words), output.constant, codec.info.encoding == Encoding::Snorm};
    // A normalised attachment blends only what it could hold.
    if (codec.info.encoding != Encoding::Float && codec.info.encoding != Encoding::Ufloat) {
        const float lowest = in.snorm ? -1 : 0;
        in.source = clamp(in.source, lowest, 1.0F);
        in.second_source = clamp(in.second_source, lowest, 1.0F);
        for (float& channel : in.constant) channel = std::clamp(channel, lowest, 1.0F);
    }
    const TexelWords packed = codec.pack(Blend::apply(output, in));
    for (int w = 0; w < codec.info.words(); ++w) words[w] = packed[w];
}

template <class Blend>
void blend_codes(const ColorOutput& output, const Register* outputs, TexelWords& words) {
    words[0] = Blend(whole_color(output.source, outputs)).over(words[0]);
}

template <Format Known>
BlendFunction select_for(const ColorOutput& output) {
    using Codec = FixedCodec<Known>;
    if (!output.blend) return replace<Codec>;
    if constexpr (Known != Format::Rgba8Unorm) {
        if (output.blend == alpha_blending) return blend<Codec, FixedBlend<alpha_blending>>;
    }
    return blend<Codec, AnyBlend>;
}

}  // namespace

BlendFunction select_blend(const ColorOutput& output) {
    BlendFunction in_codes = nullptr;
    if (with_code_blend(output, [&]<class Blend>(std::type_identity<Blend>) { in_codes = blend_codes<Blend>; }))
        return in_codes;
    switch (output.format) {
        case Format::Rgba8Unorm: return select_for<Format::Rgba8Unorm>(output);
        case Format::Rgba8UnormSrgb: return select_for<Format::Rgba8UnormSrgb>(output);
        case Format::Rgba16Float: return select_for<Format::Rgba16Float>(output);
        default: return output.blend ? blend<AnyCodec, AnyBlend> : replace<AnyCodec>;
    }
}

}  // namespace tessera::inline TESSERA_TARGET
