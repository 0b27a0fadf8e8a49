// Level selection and anisotropy, by "Scale Factor Operation" and "Level-of-Detail Operation" in the Vulkan
// specification.
#pragma once

#include <algorithm>
#include <tessera/core/limits.hpp>

#include "rasterizer/sampling/cube.hpp"
#include "rasterizer/sampling/plan.hpp"
#include "rasterizer/sampling/taps.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

/// Vulkan's maxSamplerLodBias.
inline constexpr float largest_bias = 16;

/// "Cube Map Derivative Transformation": the quotient rule on the face that the request points at.
TESSERA_INLINE Float cube_squared_texels(const Lookup& lookup, const Vec3& change) {
    const Vec3 direction = load_direction(lookup.request.coords);
    const CubeFace face(direction);
    const Vec3 local = face.to_face(direction), moved = face.to_face(change);
    const Float inverse = 1.0F / local.z;
    const Vec2 texels =
        fma(local.xy(), -moved.z * inverse, moved.xy()) * (inverse * (0.5F * float(lookup.image.width)));
    return dot(texels, texels);
}

/// The squared length, in texels of level 0, of a change in the coordinates. change(i) gives its components.
TESSERA_INLINE Float squared_texels(const Lookup& lookup, auto change) {
    if (lookup.is_cube()) return cube_squared_texels(lookup, {change(0), change(1), change(2)});
    const auto along = [&](int axis, uint32_t size) { return change(axis) * float(int(size)); };
    Float squared = along(0, lookup.image.width);
    squared *= squared;
    const auto add = [&](const Float& texels) { squared = fma(texels, texels, squared); };
    if (!lookup.is_line()) add(along(1, lookup.image.height));
    if (lookup.is_volume()) add(along(2, lookup.image.slices));
    return squared;
}

/// For one coordinate: in each quad's lane 1 its change to the right, and in lane 2 its change downwards.
TESSERA_INLINE Float change_in_quad(const Register* coordinate) {
    const Float value = Float::load(coordinate);
    return value - spread<0>(value);
}

/// How far one pixel to the right (x) and one down (y) move in the image, as squared_texels().
TESSERA_INLINE Vec2 squared_pixel_sides(const Lookup& lookup) {
    const SampleRequest& request = lookup.request;
    if (request.op == SampleOp::Gradient) {
        return {squared_texels(lookup, [&](int i) { return Float::load(request.ddx + i); }),
                squared_texels(lookup, [&](int i) { return Float::load(request.ddy + i); })};
    }
    const Float both = squared_texels(lookup, [&](int i) { return change_in_quad(request.coords + i); });
    return {spread<1>(both), spread<2>(both)};
}

/// `bias` plus the log2 of a length, in steps, from the length's square. It is within 0.004 of a level, and once
/// rounded exact at powers of two. Zero and NaN count as 2^-63.5.
TESSERA_INLINE Float lod_of_squared(const Float& squared, const Float& bias) {
    // A float's bits are its log2 at powers of two and a chord between them.
    // For the mantissa m, the rest is near bulge * (m - 1) * (2 - m).
    constexpr float octave = fraction_steps / 2.0F, bulge = 0.3466F * octave;
    const UInt bits = max(squared, 0.0F).raw_bits();
    const Float m = Float::from_bits((bits & 0x7FFFFFU) | 0x3F800000U);
    const Float chord = fma(Float(Int(bits)), octave * 0x1p-23F, bias - (127 * octave + 2 * bulge));
    return fma(fma(m, -bulge, 3 * bulge), m, chord);
}

/// Spreads taps along the pixel's longer side, and gives the squared length that is left for each tap to cover.
TESSERA_INLINE Float plan_tap_line(const Lookup& lookup, TapLine& line) {
    const Vec2 squared_sides = squared_pixel_sides(lookup);
    const SampleRequest& request = lookup.request;
    const Float longer = max(squared_sides.x, squared_sides.y);
    // A tap is never narrower than a texel, so magnified images take one.
    const Float shorter = max(min(squared_sides.x, squared_sides.y), 1.0F);
    const auto most = float(std::min(lookup.sampler.max_anisotropy, limits::anisotropy));
    const Float ratio = clamp(sqrt(longer / shorter), 1.0F, most);
    // Rounds up, but not for a sliver of a tap.
    line.count = floor(ratio + 15.0F / 16);
    const Bool several = line.count > 1.0F;

    // The outer taps stand half a tap's width inside the pixel's ends.
    const Float spacing = (1.0F - 1.0F / ratio) / (line.count - 1.0F);
    const Bool across = squared_sides.x > squared_sides.y;
    for (int i = 0; i < lookup.coordinate_count(); ++i) {
        const Float change = change_in_quad(request.coords + i);
        const Float side = request.op == SampleOp::Gradient
                               ? select(across, Float::load(request.ddx + i), Float::load(request.ddy + i))
                               : select(across, spread<1>(change), spread<2>(change));
        line.step[i] = select(several, side * spacing, 0.0F);
    }
    return longer / (ratio * ratio);
}

TESSERA_INLINE Float bias_in_steps(const Float& bias) {
    return clamp(bias, -largest_bias, largest_bias) * fraction_steps;
}

/// Of a lookup whose level comes from derivatives.
TESSERA_INLINE Float bias_of(const Lookup& lookup) {
    if (lookup.request.lod != nullptr) return bias_in_steps(Float::load(lookup.request.lod) + lookup.sampler.lod_bias);
    return lookup.sampler.lod_bias != 0 ? bias_in_steps(lookup.sampler.lod_bias) : Float(0.0F);
}

/// The level of detail in steps, before the sampler's clamp. If `line` is given, taps may be spread along it.
TESSERA_INLINE Float biased_lod(const Lookup& lookup, TapLine* line) {
    const SampleRequest& request = lookup.request;
    if (request.op == SampleOp::Level) {
        const Float given = request.lod != nullptr ? Float::load(request.lod) : Float(0.0F);
        return fma(given, fraction_steps, bias_in_steps(lookup.sampler.lod_bias));
    }
    if (line != nullptr) return lod_of_squared(plan_tap_line(lookup, *line), bias_of(lookup));
    const Vec2 sides = squared_pixel_sides(lookup);
    return lod_of_squared(max(sides.x, sides.y), bias_of(lookup));
}

/// Chooses among the levels and filters that the sampler and the view allow.
class LevelChooser {
public:
    TESSERA_INLINE LevelChooser(const Lookup& lookup, bool filterable)
        : least_(Float(lookup.sampler.lod_min) * fraction_steps),
          most_(Float(lookup.sampler.lod_max) * fraction_steps),
          last_(float(int(lookup.image.levels - 1) * fraction_steps)),
          magnifying_(lookup.sampler.mag_filter == Filter::Linear && filterable ? all_lanes : 0),
          filters_differ_(lookup.sampler.min_filter != lookup.sampler.mag_filter && filterable),
          blends_(lookup.sampler.mipmap_filter == Filter::Linear && filterable) {}

    /// `wanted` is from biased_lod().
    [[nodiscard]] TESSERA_INLINE LevelChoice choose(const Float& wanted) const {
        const LaneBits minified = filters_differ_ ? (clamp(wanted, least_, most_) > 0.0F).bits() : 0;
        const Int lod = round_in_range(clamp(wanted, max(least_, 0.0F), clamp(most_, 0.0F, last_)));
        if (blends_) return {lod, magnifying_ ^ minified, has_fraction(lod)};
        // A tie goes to the larger image.
        return {(lod + (fraction_steps / 2 - 1)) & -fraction_steps, magnifying_ ^ minified, false};
    }

private:
    Float least_, most_, last_;
    LaneBits magnifying_;
    bool filters_differ_, blends_;
};

TESSERA_INLINE int most_taps(const TapLine& line) { return reduce_max(truncate_in_range(line.count)); }

/// Lanes that have fewer taps repeat their last.
TESSERA_INLINE Float steps_to_tap(const TapLine& line, int tap) {
    const Float last = line.count - 1.0F;
    return min(float(tap), last) - last * 0.5F;
}

/// It is a running mean, so that equal taps give exactly their value.
TESSERA_INLINE void add_tap(const TapLine& line, int tap, const Vec4& color, int channels, Vec4& mean) {
    if (tap == 0) {
        mean = color;
    } else {
        blend(mean, color, select(float(tap) < line.count, 1.0F / float(tap + 1), 0.0F), channels);
    }
}

TESSERA_INLINE void finish_mean(Vec4& mean) { TESSERA_EACH_COMPONENT(c, 4) mean[c] = canonical(mean[c] + 0.0F); }

TESSERA_INLINE bool spreads_taps(const Lookup& lookup) {
    return lookup.sampler.max_anisotropy > 1 && lookup.request.op != SampleOp::Level;
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
