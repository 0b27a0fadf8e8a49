#include "rasterizer/blend.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

using raster::ColorOutput;

/// A colour from the registers of a packet's `outputs`.
TESSERA_INLINE Vec4 shader_color(const ColorOutput& output, const std::array<int, 4>& registers,
                                 const Register* outputs) {
    if (registers[3] >= 0) return whole_color(registers, outputs);
    TESSERA_RETURN_COMPONENTS(Vec4, registers[i] >= 0 ? Float::load(outputs + registers[i])
                                                      : missing_channel(format_info(output.format).scalar_type(), i));
}

/// A normalised attachment blends only what it could hold.
TESSERA_INLINE Vec4 within_range(Encoding encoding, const Vec4& color) {
    if (encoding == Encoding::Float || encoding == Encoding::Ufloat) return color;
    return clamp(color, encoding == Encoding::Snorm ? -1.0F : 0.0F, 1.0F);
}

struct BlendInputs {
    Vec4 source, destination;
    const ColorOutput& output;
    const Register* outputs;
    Encoding encoding;

    // Few factors need these.
    [[nodiscard, gnu::noinline]] Vec4 second_source() const {
        return within_range(encoding, shader_color(output, output.second_source, outputs));
    }
    [[nodiscard, gnu::noinline]] Vec4 constant() const {
        return within_range(encoding, std::bit_cast<glm::vec4>(output.constant));
    }
};

/// Channels `First` to `First + Count - 1` of a colour.
template <int First, int Count>
struct Channels {
    using Values = std::array<Float, Count>;

    TESSERA_INLINE static Values each(auto value) {
        Values values;
        TESSERA_EACH_COMPONENT(i, Count) values[i] = value(First + i);
        return values;
    }

    TESSERA_INLINE static Values factor(BlendFactor which, const BlendInputs& in) {
        const auto same = [](const auto& color) { return each([&](int c) { return Float(color[c]); }); };
        const auto rest = [](const auto& color) { return each([&](int c) { return 1.0F - Float(color[c]); }); };
        switch (which) {
            case BlendFactor::Zero: return same(Vec4(0.0F));
            case BlendFactor::One: return same(Vec4(1.0F));
            case BlendFactor::Src: return same(in.source);
            case BlendFactor::OneMinusSrc: return rest(in.source);
            case BlendFactor::Dst: return same(in.destination);
            case BlendFactor::OneMinusDst: return rest(in.destination);
            case BlendFactor::SrcAlpha: return same(Vec4(in.source.w));
            case BlendFactor::OneMinusSrcAlpha: return rest(Vec4(in.source.w));
            case BlendFactor::DstAlpha: return same(Vec4(in.destination.w));
            case BlendFactor::OneMinusDstAlpha: return rest(Vec4(in.destination.w));
            case BlendFactor::Constant: return same(in.constant());
            case BlendFactor::OneMinusConstant: return rest(in.constant());
            case BlendFactor::ConstantAlpha: return same(Vec4(in.constant().w));
            case BlendFactor::OneMinusConstantAlpha: return rest(Vec4(in.constant().w));
            case BlendFactor::Src1: return same(in.second_source());
            case BlendFactor::OneMinusSrc1: return rest(in.second_source());
            case BlendFactor::Src1Alpha: return same(Vec4(in.second_source().w));
            case BlendFactor::OneMinusSrc1Alpha: return rest(Vec4(in.second_source().w));
            case BlendFactor::SrcAlphaSaturated: break;
        }
        return same(Vec4(Vec3(min(in.source.w, 1.0F - in.destination.w)), 1));
    }

    TESSERA_INLINE static Values blend(const BlendComponent& how, const BlendInputs& in) {
        if (how.operation == BlendOp::Min) return each([&](int c) { return min(in.source[c], in.destination[c]); });
        if (how.operation == BlendOp::Max) return each([&](int c) { return max(in.source[c], in.destination[c]); });
        const Values weight = signed_factor(how.src_factor, how.operation == BlendOp::ReverseSubtract, in);
        const Values kept = signed_factor(how.dst_factor, how.operation == BlendOp::Subtract, in);
        return each([&](int c) { return fma(in.source[c], weight[c - First], in.destination[c] * kept[c - First]); });
    }

    TESSERA_INLINE static Values signed_factor(BlendFactor which, bool negative, const BlendInputs& in) {
        Values values = factor(which, in);
        // Factors are clamped to a normalised attachment's range, which only signed ones can leave.
        if (in.encoding == Encoding::Snorm) values = each([&](int c) { return min(values[c - First], 1.0F); });
        return negative ? each([&](int c) { return -values[c - First]; }) : values;
    }
};

TESSERA_INLINE Vec4 blended(const BlendState& state, const BlendInputs& in) {
    const auto color = Channels<0, 3>::blend(state.color, in);
    return {color[0], color[1], color[2], Channels<3, 1>::blend(state.alpha, in)[0]};
}

// Each of these two gives the blended colour.

struct AnyBlend {
    [[gnu::flatten, gnu::noinline]] static Vec4 apply(const BlendInputs& in) {
        return blended(in.output.blend.value_or(BlendState{}), in);
    }
};

template <const BlendState& State>
struct FixedBlend {
    TESSERA_INLINE static Vec4 apply(const BlendInputs& in) { return blended(State, in); }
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
[[gnu::flatten]] void blend(const ColorOutput& output, const Register* outputs, TexelWords& words) {
    const Codec codec = codec_for<Codec>(output);
    const Encoding encoding = codec.info.encoding;
    const TexelWords packed =
        codec.pack(Blend::apply({within_range(encoding, shader_color(output, output.source, outputs)),
                                 codec.unpack(words), output, outputs, encoding}));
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
    if (with_code_blend(output, [&]<class Blend>(std::type_identity<Blend>) { in_codes = blend_codes<Blend>; })) {
        return in_codes;
    }
    switch (output.format) {
        case Format::Rgba8Unorm: return select_for<Format::Rgba8Unorm>(output);
        case Format::Rgba8UnormSrgb: return select_for<Format::Rgba8UnormSrgb>(output);
        case Format::Rgba16Float: return select_for<Format::Rgba16Float>(output);
        default: return output.blend ? blend<AnyCodec, AnyBlend> : replace<AnyCodec>;
    }
}

}  // namespace tessera::inline TESSERA_TARGET
