// Follows "Fragment Operations" and "The Framebuffer" in the Vulkan specification.
#include "tests/pipeline/model/merger.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace tessera::test {

namespace {

using glm::dvec4;

int after(StencilOp op, int value, int reference) {
    const int results[] = {value,  0,         reference, std::min(value + 1, 255), std::max(value - 1, 0),
                           ~value, value + 1, value - 1};
    return results[size_t(op)];
}

double factor(BlendFactor which, int c, const dvec4& src, const dvec4& dst, const dvec4& constant) {
    if (which == BlendFactor::SrcAlphaSaturated) return c == 3 ? 1 : std::min(src.a, 1 - dst.a);
    // The others come in pairs: a value, then one minus it.
    const double values[] = {0, src[c], dst[c], src.a, dst.a, constant[c], constant.a};
    return int(which) % 2 == 0 ? values[int(which) / 2] : 1 - values[int(which) / 2];
}

double blend(const BlendComponent& how, int c, const dvec4& src, const dvec4& dst, const dvec4& constant) {
    const double s = src[c] * factor(how.src_factor, c, src, dst, constant);
    const double d = dst[c] * factor(how.dst_factor, c, src, dst, constant);
    const double results[] = {s + d, s - d, d - s, std::min(src[c], dst[c]), std::max(src[c], dst[c])};
    return results[size_t(how.operation)];
}

/// Adds up how far the result moves when each of the four numbers that it depends on moves by its slack.
double blend_slack(const BlendComponent& how, int c, const Estimate& src, const Estimate& dst, const dvec4& constant) {
    const double centre = blend(how, c, src.value, dst.value, constant);
    double slack = 0;
    for (int k = 0; k < 4; ++k) {
        if (k != c && k != 3) continue;
        dvec4 own(0);
        own[k] = 1;
        const auto moved = [&](const dvec4& src_move, const dvec4& dst_move) {
            return std::max(std::abs(blend(how, c, src.value + src_move, dst.value + dst_move, constant) - centre),
                            std::abs(blend(how, c, src.value - src_move, dst.value - dst_move, constant) - centre));
        };
        slack += moved(own * src.slack, dvec4(0)) + moved(dvec4(0), own * dst.slack);
    }
    return slack;
}

dvec4 clamp_to_range(const FormatInfo& format, const dvec4& color) {
    if (format.encoding == Encoding::Unorm || format.encoding == Encoding::Srgb) return glm::clamp(color, 0.0, 1.0);
    if (format.encoding == Encoding::Snorm) return glm::clamp(color, -1.0, 1.0);
    return format.encoding == Encoding::Ufloat ? glm::max(color, 0.0) : color;
}

/// How much storing may change a value: 0.6 of a step, as Direct3D allows, and the error of arithmetic in floats.
double rounding(const FormatInfo& format, int c, double value) {
    const int bits = c < format.channel_count ? format.channels[c].bits : 32;
    const double size = std::abs(value), arithmetic = 4e-6 * std::max(size, 1.0), step = 1 / (std::ldexp(1, bits) - 1);
    switch (format.encoding) {
        case Encoding::Uint:
        case Encoding::Sint: return 0;
        case Encoding::Unorm: return 0.6 * step + arithmetic;
        case Encoding::Snorm: return 1.2 * step + arithmetic;
        case Encoding::Srgb: return 0.6 * step * (c == 3 ? 1 : 0.1 + 2.28 * std::sqrt(size));
        case Encoding::Ufloat: return std::ldexp(size, 5 - bits) + arithmetic;
        default: return (bits == 16 ? std::ldexp(size, -10) : 0) + arithmetic;
    }
}

}  // namespace

bool passes(Compare compare, double incoming, double stored) {
    const double a = incoming, b = stored;
    const bool results[] = {false, (a < b), a == b, a <= b, (a > b), a != b, a >= b, true};
    return results[size_t(compare)];
}

bool test_stencil(const StencilFace& face, uint8_t reference, bool depth_passed, uint8_t& stencil) {
    const bool passed = passes(face.compare, reference & face.read_mask, stencil & face.read_mask);
    const StencilOp op = !passed ? face.fail_op : depth_passed ? face.pass_op : face.depth_fail_op;
    stencil = uint8_t((after(op, stencil, reference) & face.write_mask) | (stencil & ~face.write_mask));
    return passed;
}

Estimate merge(const ColorTargetState& target, const dvec4& blend_constant, Estimate color, const Estimate& old) {
    const FormatInfo& format = format_info(target.format);
    const dvec4 constant = clamp_to_range(format, blend_constant);
    color.value = clamp_to_range(format, color.value);
    Estimate result = color;
    if (target.blend) {
        // Blending may be done at the target's own precision.
        for (int c = 0; c < 4; ++c) color.slack[c] += rounding(format, c, color.value[c]);
        for (int c = 0; c < 4; ++c) {
            const BlendComponent& how = c == 3 ? target.blend->alpha : target.blend->color;
            result.value[c] = blend(how, c, color.value, old.value, constant);
            result.slack[c] = blend_slack(how, c, color, old, constant);
        }
    }
    result.value = clamp_to_range(format, result.value);
    for (int c = 0; c < 4; ++c) {
        const bool written = c < format.channel_count && ((int(target.write_mask) >> c) & 1) != 0;
        result.slack[c] = written ? result.slack[c] + rounding(format, c, result.value[c]) : old.slack[c];
        if (!written) result.value[c] = old.value[c];
    }
    return result;
}

}  // namespace tessera::test
