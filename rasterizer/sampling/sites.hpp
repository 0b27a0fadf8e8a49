// Finds a plan's sites from its place and levels. Most packets are linear and clear of the image's edges, and take the
// inline part.
#pragma once

#include "rasterizer/sampling/plan.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

TESSERA_INLINE IVec2 first_texel(const Lookup& lookup, const IVec2& position) {
    const IVec2 first(position.x >> fraction_bits, position.y >> fraction_bits);
    if ((lookup.offset(0) | lookup.offset(1)) == 0) [[likely]] {
        return first;
    }
    return first + IVec2(lookup.offset(0), lookup.offset(1));
}

/// A lower row with no weight is the upper one again. That can spare a cache line, and filter_bytes() relies on it.
TESSERA_INLINE Bool has_lower_row(const IVec2& position) { return (position.y & (fraction_steps - 1)) > 0; }

/// How many texels of a row one read for two of them takes in.
constexpr int texels_in_read(const FormatInfo& format) { return format.bytes == 1 ? 4 : 2; }

/// Sets the whole site if it is interior, and otherwise all but the footprint.
TESSERA_INLINE bool find_interior_site(const Lookup& lookup, const Place& place, const LevelShape& shape, Site& site) {
    const IVec2 position(linear_position(place.at.x, shape.steps.x), linear_position(place.at.y, shape.steps.y));
    site.position = position;
    const IVec2 first = first_texel(lookup, position);
    const Int index = shape.row_start(lookup, place, first.y) + first.x;
    spill(index, site.footprint.index[0]);
    spill(index + select(has_lower_row(position), shape.pitch, 0), site.footprint.index[2]);
    const int reach = texels_in_read(lookup.format);
    const Int negative_at_edge = first.x | first.y | (shape.width - reach - first.x) | (shape.height - 2 - first.y);
    return site.interior = !any(negative_at_edge < 0);
}

/// Returns false if some lane's lies in the border.
TESSERA_INLINE bool find_nearest_texel(const Lookup& lookup, const Place& place, const LevelShape& shape,
                                       Register& index) {
    LaneBits in_border = 0;
    IVec2 texel;
    TESSERA_EACH_COMPONENT(i, 2) {
        const Int& size = i == 0 ? shape.width : shape.height;
        const AddressMode mode = i == 0 ? lookup.sampler.address_u : lookup.sampler.address_v;
        texel[i] = nearest_texel(place.at[i], size, mode) + lookup.offset(i);
        in_border |= lanes_in_border(texel[i], size, mode);
        if (mode != AddressMode::Repeat || lookup.offset(i) != 0) texel[i] = wrap(texel[i], size, mode);
    }
    spill(shape.row_start(lookup, place, texel.y) + texel.x, index);
    return in_border == 0;
}

/// `level` is an Int, or an int that all lanes share.
TESSERA_INLINE bool find_interior_sites_at(const Lookup& lookup, const auto& level, Plan& plan) {
    const bool interior = find_interior_site(lookup, plan.place, LevelShape(lookup.image, level), plan.sites[0]);
    if (!plan.reads_next_level) return interior;
    const LevelShape next(lookup.image, level_after(level, lookup.image));
    return find_interior_site(lookup, plan.place, next, plan.sites[1]) && interior;
}

/// `level` again, but counted out in a loop. The CPU predicts the loop's length, and so reads texels of the likely
/// level while the long chain of operations that gives `level` is still under way.
TESSERA_INLINE int predicted(int level) {
    int count = 0;
    for (; count < level; ++count) asm("" : "+r"(count));
    return count;
}

/// Returns false if find_other_sites() has to finish the job.
TESSERA_INLINE bool find_interior_sites(const Lookup& lookup, const Int& lod, Plan& plan) {
    if (plan.linear != all_lanes) return false;
    if (lookup.image.levels == 1)
        return find_interior_site(lookup, plan.place, LevelShape(lookup.image, 0), plan.sites[0]);
    const Int level = lod >> fraction_bits;
    const int first = level[0];
    if (all(level == first)) return find_interior_sites_at(lookup, predicted(first), plan);
    return find_interior_sites_at(lookup, level, plan);
}

/// Returns false if only the general taps will do: filters are mixed, or a texel is missing.
bool find_other_sites(const Lookup& lookup, Plan& plan);

/// Both of the above, for any lookup. Returns the plan's `has_sites`.
bool find_sites(const Lookup& lookup, Plan& plan);

}  // namespace tessera::inline TESSERA_TARGET::sampling
