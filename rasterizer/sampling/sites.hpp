// Finds a plan's sites from its place and levels.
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

TESSERA_INLINE Int to_lower_row(const IVec2& position, const LevelShape& shape) {
    return select(has_lower_row(position), shape.pitch, 0);
}

/// How many texels of a row one read for two of them takes in.
constexpr int texels_in_read(const FormatInfo& format) { return format.bytes == 1 ? 4 : 2; }

/// Sets the whole site if it is interior, and otherwise all but the footprint. `reach` is texels_in_read().
TESSERA_INLINE bool find_interior_site(const Lookup& lookup, const Place& place, const LevelShape& shape, int reach,
                                       Site& site) {
    const IVec2 position(linear_position(place.at.x, shape.steps.x), linear_position(place.at.y, shape.steps.y));
    site.position = position;
    const IVec2 first = first_texel(lookup, position);
    const Int index = shape.row_start(lookup, place, first.y) + first.x;
    index.store(site.footprint.index.data());
    (index + to_lower_row(position, shape)).store(&site.footprint.index[2]);

    const Int negative_at_edge = first.x | first.y | (shape.width - reach - first.x) | (shape.height - 2 - first.y);
    return site.interior = !any(negative_at_edge < 0);
}

/// Returns false if some texel is missing.
TESSERA_INLINE bool find_site(const Lookup& lookup, const Place& place, const LevelShape& shape, Site& site) {
    if (find_interior_site(lookup, place, shape, texels_in_read(lookup.format), site)) return true;
    find_footprint(lookup, place, shape, first_texel(lookup, site.position), has_lower_row(site.position),
                   site.footprint);
    return site.footprint.is_complete();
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
    (shape.row_start(lookup, place, texel.y) + texel.x).store(&index);
    return in_border == 0;
}

/// Returns `has_sites`: false if only the general taps will do, as when filters are mixed or a texel is missing.
TESSERA_INLINE bool find_each_site(const Lookup& lookup, const Place& place, const LevelChoice& levels, Reads& reads,
                                   auto shape_of) {
    if (levels.linear != 0 && levels.linear != all_lanes) return false;
    Int level = levels.lod >> fraction_bits;
    for (int k = 0; k <= int(levels.reads_next_level); ++k, level = level_after(level, lookup.image)) {
        const LevelShape shape = shape_of(level);
        Site& site = reads.sites[k];
        if (!(levels.linear == 0 ? find_nearest_texel(lookup, place, shape, site.footprint.index[0])
                                 : find_site(lookup, place, shape, site))) {
            return false;
        }
    }
    return true;
}

/// The same for any dimension.
bool find_sites(const Lookup& lookup, Plan& plan);

}  // namespace tessera::inline TESSERA_TARGET::sampling
