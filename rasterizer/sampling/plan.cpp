#include "rasterizer/sampling/plan.hpp"

#include <algorithm>
#include <tessera/core/limits.hpp>

#include "rasterizer/sampling/addressing.hpp"
#include "rasterizer/sampling/cube.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

namespace {

/// Vulkan's maxSamplerLodBias.
constexpr float largest_bias = 16;

TESSERA_INLINE Vec3 load_vector(const Register* from, int count) {
    TESSERA_RETURN_COMPONENTS(Vec3, i < count ? Float::load(from + i) : Float(0.0F));
}

TESSERA_INLINE Int clamped_layer(const Lookup& lookup, uint32_t layers) {
    return lookup.request.layer == nullptr ? Int(0) : clamp(Int::load(lookup.request.layer), 0, layers - 1);
}

void place_on_cube(const Lookup& lookup, const Vec3& direction, Place& place) {
    const CubeFace face(direction);
    const Vec3 local = face.to_face(direction);
    TESSERA_EACH_COMPONENT(i, 2) place.at[i] = clamp(local[i] / local.z * 0.5F + 0.5F, 0.0F, 1.0F);
    place.face = face.number();
    place.slice = clamped_layer(lookup, lookup.image.slices / 6) * 6 + place.face;
}

TESSERA_INLINE void place_anywhere(const Lookup& lookup, const Register* coordinates, Place& place) {
    if (lookup.is_cube()) return place_on_cube(lookup, load_vector(coordinates, 3), place);
    const SamplerState& sampler = lookup.sampler;
    place.at.x = reduce(Float::load(coordinates), sampler.address_u);
    place.at.y = lookup.is_line() ? Float(0.5F) : reduce(Float::load(coordinates + 1), sampler.address_v);
    if (lookup.is_volume()) place.at.z = reduce(Float::load(coordinates + 2), sampler.address_w);
    place.slice = clamped_layer(lookup, lookup.image.slices);
}

/// "Cube Map Derivative Transformation": the quotient rule on the face that the request points at.
void cube_squared_texels(const Lookup& lookup, const Vec3& change, Float& squared) {
    const Vec3 direction = load_vector(lookup.request.coords, 3);
    const CubeFace face(direction);
    const Vec3 local = face.to_face(direction), moved = face.to_face(change);
    const Float inverse = 1.0F / local.z;
    const Vec2 texels =
        fma(local.xy(), -moved.z * inverse, moved.xy()) * (inverse * (0.5F * float(lookup.image.width)));
    squared = dot(texels, texels);
}

/// The squared length, in texels of level 0, of a change in the coordinates. change(i) gives its components.
TESSERA_INLINE Float squared_texels(const Lookup& lookup, auto change) {
    Float squared;
    if (lookup.is_cube()) {
        cube_squared_texels(lookup, {change(0), change(1), change(2)}, squared);
        return squared;
    }
    const auto along = [&](int axis, uint32_t size) { return change(axis) * float(size); };
    const auto add = [&](const Float& texels) { squared = fma(texels, texels, squared); };
    squared = along(0, lookup.image.width);
    squared *= squared;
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

/// Half of log2, within 0.004, and exact at powers of two. Zero and NaN give -63.5.
TESSERA_INLINE Float half_log2(const Float& value) {
    // A float's bits are its logarithm at powers of two and a chord between them; a parabola makes up the rest.
    const Int bits(max(value, 0.0F).raw_bits());
    const Float mantissa(bits & 0x7FFFFF);
    const Float chord = fma(Float(bits), 0x1p-24F, -63.5F);
    constexpr float bulge = 0.3466F * 0x1p-24F;
    return fma(fma(mantissa, -bulge * 0x1p-23F, bulge), mantissa, chord);
}

/// Spreads taps along the pixel's longer side, and returns the squared length that is left for each tap to cover.
Float plan_tap_line(const Lookup& lookup, const Vec2& squared_sides, Plan& plan) {
    const SampleRequest& request = lookup.request;
    const Float longer = max(squared_sides.x, squared_sides.y);
    // A tap is never narrower than a texel, so magnified images take one.
    const Float shorter = max(min(squared_sides.x, squared_sides.y), 1.0F);
    const auto most = float(std::min(lookup.sampler.max_anisotropy, limits::anisotropy));
    const Float ratio = clamp(sqrt(longer / shorter), 1.0F, most);
    // Rounds up, but not for a sliver of a tap.
    plan.line.count = floor(ratio + 15.0F / 16);
    const Bool several = plan.line.count > 1.0F;
    plan.anisotropic = any(several);

    // The outer taps stand half a tap's width inside the pixel's ends.
    const Float spacing = (1.0F - 1.0F / ratio) / (plan.line.count - 1.0F);
    const Bool across = squared_sides.x > squared_sides.y;
    for (int i = 0; i < lookup.coordinate_count(); ++i) {
        const Float change = change_in_quad(request.coords + i);
        const Float side = request.op == SampleOp::Gradient
                               ? select(across, Float::load(request.ddx + i), Float::load(request.ddy + i))
                               : select(across, spread<1>(change), spread<2>(change));
        plan.line.step[i] = select(several, side * spacing, 0.0F);
    }
    return longer / (ratio * ratio);
}

/// The level of detail before the sampler's clamp.
TESSERA_INLINE Float biased_lod(const Lookup& lookup, bool may_spread_taps, Plan& plan) {
    const SampleRequest& request = lookup.request;
    const auto limited = [](const Float& bias) { return clamp(bias, -largest_bias, largest_bias); };
    const Float given = request.lod != nullptr ? Float::load(request.lod) : Float(0.0F);
    if (request.op == SampleOp::Level) return given + limited(lookup.sampler.lod_bias);
    const Vec2 sides = squared_pixel_sides(lookup);
    const Float squared = may_spread_taps ? plan_tap_line(lookup, sides, plan) : max(sides.x, sides.y);
    return half_log2(squared) + limited(given + lookup.sampler.lod_bias);
}

TESSERA_INLINE LaneBits lanes_if(bool condition) { return condition ? all_lanes : 0; }

}  // namespace

void find_place(const Lookup& lookup, const Register* coordinates, Place& place) {
    place_anywhere(lookup, coordinates, place);
}

void make_plan(const Lookup& lookup, Plan& plan) {
    const SamplerState& sampler = lookup.sampler;
    place_anywhere(lookup, lookup.request.coords, plan.place);
    const bool filterable = lookup.format.scalar_type() == ScalarType::Float;
    const bool may_spread_taps = filterable && sampler.max_anisotropy > 1;
    const bool filters_differ = filterable && sampler.min_filter != sampler.mag_filter;
    plan.linear = lanes_if(filterable && sampler.mag_filter == Filter::Linear);
    plan.reads_next_level = plan.anisotropic = false;
    if (lookup.image.levels == 1 && !filters_differ && !may_spread_taps) {
        plan.level = 0;
        return;
    }

    const Float lod = clamp(biased_lod(lookup, may_spread_taps, plan), sampler.lod_min, sampler.lod_max);
    if (filters_differ) plan.linear ^= (lod > 0.0F).bits();
    const Int fixed = round_in_range(clamp(lod, 0.0F, float(lookup.image.levels - 1)) * float(fraction_steps));
    if (filterable && sampler.mipmap_filter == Filter::Linear) {
        plan.level = fixed >> fraction_bits;
        plan.next_level_weight = fraction_of(fixed);
        plan.reads_next_level = any((fixed & (fraction_steps - 1)) > 0);
    } else {
        plan.level = (fixed + (fraction_steps / 2 - 1)) >> fraction_bits;
    }
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
