#include "rasterizer/sampling/flat.hpp"

#include "rasterizer/sampling/levels.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

namespace {

/// `level` again, but counted out in a loop. The CPU predicts the loop's length, and so reads texels of the likely
/// level while the long chain of operations that gives `level` is still under way.
TESSERA_INLINE int predicted(int level) {
    int count = 0;
    for (; count < level; ++count) asm("" : "+r"(count));
    return count;
}

/// The levels that a packet reads.
struct Levels {
    Int lod;
    bool blended;  ///< Some lane has a weight for the next.
    bool shared;   ///< All lanes have `first`.
    int first;

    TESSERA_INLINE explicit Levels(const Int& fixed) : lod(fixed), blended(any((fixed & (fraction_steps - 1)) > 0)) {
        const Int level = fixed >> fraction_bits;
        shared = all(level == level[0]);
        first = shared ? predicted(level[0]) : 0;
    }
};

TESSERA_INLINE const Vec2& coordinates_of(const FlatLookup& flat) {
    return *reinterpret_cast<const Vec2*>(flat.request.coords);
}

/// For lanes at different levels, or across a seam. Returns false if some texel lies in the border.
[[gnu::flatten, gnu::noinline]] bool filter_any_lanes(const FlatLookup& flat, const Vec2& at, const Levels& levels,
                                                      Vec4& color) {
    const Lookup lookup = flat.lookup();
    const Place place = flat.place_of(at);
    Plan plan;
    plan.lod = levels.lod, plan.linear = all_lanes, plan.reads_next_level = levels.blended;
    Int level = levels.lod >> fraction_bits;
    for (int k = 0; k <= int(levels.blended); ++k, level = level_after(level, flat.image)) {
        if (!find_site(lookup, place, flat.shape_of(level), plan.sites[k])) return false;
    }
    return flat.code.filter_sites(flat.lookup(), plan, color);
}

TESSERA_INLINE bool filter_linearly(const FlatLookup& flat, const Vec2& at, const Levels& levels, Vec4& color) {
    if (levels.shared && (levels.blended ? flat.code.filter_two_levels(flat, at, levels.first, levels.lod, color)
                                         : flat.code.filter_one_level(flat, at, levels.first, color)))
        return true;
    return filter_any_lanes(flat, at, levels, color);
}

[[gnu::flatten, gnu::noinline]] bool take_nearest(const FlatLookup& flat, const Levels& levels, Vec4& color) {
    const Place place = flat.place_of(coordinates_of(flat));
    Register indices[2];
    Int level = levels.lod >> fraction_bits;
    for (int k = 0; k <= int(levels.blended); ++k, level = level_after(level, flat.image)) {
        if (!find_nearest_texel(flat.lookup(), place, flat.shape_of(level), indices[k])) return false;
    }
    return flat.code.read_nearest(flat, indices, levels.blended ? &levels.lod : nullptr, color);
}

[[gnu::flatten, gnu::noinline]] bool sample_anisotropic(const FlatLookup& flat, Vec4& color) {
    if (flat.sampler.mag_filter != Filter::Linear || flat.sampler.min_filter != Filter::Linear) return false;
    const Lookup lookup = flat.lookup();
    const Vec2& at = coordinates_of(flat);
    TapLine line;
    const Levels levels(clamped_lod(lookup, lod_of_squared(plan_tap_line(lookup, line), bias_of(lookup)), true));
    if (!any(line.count > 1.0F)) return filter_linearly(flat, at, levels, color);
    return average_taps(line, lookup.channel_count(), color, [&](const Float& steps, Vec4& tapped) {
        return filter_linearly(flat, fma(line.step.xy(), steps, at), levels, tapped);
    });
}

[[gnu::flatten, gnu::noinline]] bool sample_levels(const FlatLookup& flat, Vec4& color) {
    const SamplerState& sampler = flat.sampler;
    const Float wanted = biased_lod(flat.lookup(), nullptr);
    bool linear = sampler.mag_filter == Filter::Linear;
    if (sampler.min_filter != sampler.mag_filter) {
        const LaneBits minified = lanes_minified(sampler, wanted);
        if (minified != 0 && minified != all_lanes) return false;
        linear ^= minified != 0;
    }
    const Levels levels(clamped_lod(flat.lookup(), wanted, true));
    return linear ? filter_linearly(flat, coordinates_of(flat), levels, color) : take_nearest(flat, levels, color);
}

// These two keep all lanes out of the function below, which then needs no aligned stack frame.

[[gnu::flatten, gnu::noinline]] bool take_nearest_of_only_level(const FlatLookup& flat, Vec4& color) {
    Register index;
    return find_nearest_texel(flat.lookup(), flat.place_of(coordinates_of(flat)), flat.shape_of(0), index) &&
           flat.code.read_nearest(flat, &index, nullptr, color);
}

[[gnu::noinline]] bool filter_only_level_at_seam(const FlatLookup& flat, Vec4& color) {
    return filter_any_lanes(flat, coordinates_of(flat), Levels(0), color);
}

TESSERA_INLINE bool sample_plainly(const FlatLookup& flat, Vec4& color) {
    const auto& [image, sampler, request, code] = flat;
    if (request.op > SampleOp::Gradient || (request.offset[0] | request.offset[1]) != 0) return false;
    if (request.reference != nullptr && !code.format.depth) return false;
    if (sampler.max_anisotropy > 1 && request.op != SampleOp::Level) return sample_anisotropic(flat, color);
    if (image.levels > 1 || sampler.min_filter != sampler.mag_filter) return sample_levels(flat, color);
    if (sampler.mag_filter == Filter::Nearest) return take_nearest_of_only_level(flat, color);
    return code.filter_one_level(flat, coordinates_of(flat), 0, color) || filter_only_level_at_seam(flat, color);
}

}  // namespace

[[gnu::noinline]] void sample_flat(const SampledImage& image, const SamplerState& sampler, const SampleRequest& request,
                                   Register* result, const FlatCode& code) {
    if (!sample_plainly({image, sampler, request, code}, *reinterpret_cast<Vec4*>(result)))
        code.sample_anyhow(image, sampler, request, result);
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
