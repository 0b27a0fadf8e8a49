// Combines a shader's colour with what an attachment holds, in the attachment's own bits.
#pragma once

#include "rasterizer/raster_state.hpp"
#include "rasterizer/texel.hpp"

namespace tessera::inline TESSERA_TARGET {

/// Turns `words` into the new texels. It reads them first only if the output blends.
using BlendFunction = void (*)(const raster::ColorOutput& output, const Register* outputs, TexelWords& words);

BlendFunction select_blend(const raster::ColorOutput& output);

/// The common ways to blend into Rgba8Unorm, which all scale the old texel by one factor and add to it. Working in
/// codes from 0 to 255 spares converting the texel and clamping the result.
template <const BlendState& State>
class CodeBlend {
public:
    CodeBlend() = default;
    TESSERA_INLINE explicit CodeBlend(const Vec4& color) {
        const Vec4 source = clamp(color, 0.0F, 1.0F);
        const Float alpha = source.w * 255.0F;
        added_ = {source.rgb() * (State.color.src_factor == BlendFactor::SrcAlpha ? alpha : Float(255.0F)), alpha};
        kept_ = State.color.dst_factor == BlendFactor::One ? Float(1.0F) : 1.0F - source.w;
    }

    /// Much of a glyph or a sprite is clear.
    TESSERA_INLINE static bool leaves_alone(const Vec4& color) {
        return State.color.src_factor == BlendFactor::SrcAlpha && !any(color.w > 0.0F);
    }

    /// And much of the rest is opaque. Blending then gives the bits that replacing does.
    TESSERA_INLINE static bool replaces(const Vec4& color) {
        return State.color.dst_factor == BlendFactor::OneMinusSrcAlpha && all(color.w >= 1.0F);
    }

    [[nodiscard]] TESSERA_INLINE UInt over(const UInt& texel) const {
        const auto code = [&](int c) { return round_in_range(fma(Float(Int(byte_at(texel, c))), kept_, added_[c])); };
        return pack_bytes(code(0), code(1), code(2), code(3));
    }
    /// One lane's in all lanes.
    [[nodiscard]] TESSERA_INLINE CodeBlend of_lane(uint32_t lane) const {
        CodeBlend one;
        const auto broadcast = [&](const Float& lanes) { return Float(reinterpret_cast<const float*>(&lanes)[lane]); };
        TESSERA_EACH_COMPONENT(c, 4) one.added_[c] = broadcast(added_[c]);
        one.kept_ = broadcast(kept_);
        return one;
    }

private:
    Vec4 added_;
    Float kept_;
};

/// Calls use() with the type_identity of the CodeBlend that does the output's blending, or returns false.
TESSERA_INLINE bool with_code_blend(const raster::ColorOutput& output, auto use) {
    if (output.format != Format::Rgba8Unorm || output.source[3] < 0) return false;
    if (output.blend == alpha_blending) return use(std::type_identity<CodeBlend<alpha_blending>>()), true;
    if (output.blend == premultiplied_blending) {
        return use(std::type_identity<CodeBlend<premultiplied_blending>>()), true;
    }
    if (output.blend == additive_blending) return use(std::type_identity<CodeBlend<additive_blending>>()), true;
    return false;
}

/// For an output that has all four channels.
TESSERA_INLINE Vec4 whole_color(const std::array<int, 4>& source, const Register* outputs) {
    TESSERA_RETURN_COMPONENTS(Vec4, Float::load(outputs + source[i]));
}

}  // namespace tessera::inline TESSERA_TARGET
