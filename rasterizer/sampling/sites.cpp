#include "rasterizer/sampling/sites.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

namespace {

TESSERA_INLINE LevelShape shape_at(const SampledImage& image, const Int& level) {
    return image.levels == 1 ? LevelShape(image, 0) : LevelShape(image, level);
}

bool find_nearest_site(const Lookup& lookup, const Plan& plan, Site& site) {
    const LevelShape shape = shape_at(lookup.image, plan.lod >> fraction_bits);
    LaneBits in_border = 0;
    IVec2 texel;
    TESSERA_EACH_COMPONENT(i, 2) {
        const Int& size = i == 0 ? shape.width : shape.height;
        const AddressMode mode = i == 0 ? lookup.sampler.address_u : lookup.sampler.address_v;
        texel[i] = nearest_texel(plan.place.at[i], size, mode) + lookup.offset(i);
        in_border |= lanes_in_border(texel[i], size, mode);
        if (mode != AddressMode::Repeat || lookup.offset(i) != 0) texel[i] = wrap(texel[i], size, mode);
    }
    (shape.row_start(lookup, plan.place, texel.y) + texel.x).store(site.footprint.index.data());
    return in_border == 0;
}

bool find_edge_site(const Lookup& lookup, const Place& place, const Int& level, Site& site) {
    const IVec2 first = first_texel(lookup, site.position);
    find_footprint(lookup, place, shape_at(lookup.image, level), first, has_lower_row(site.position), site.footprint);
    return site.footprint.is_complete();
}

}  // namespace

bool find_other_sites(const Lookup& lookup, Plan& plan) {
    if (plan.linear != all_lanes) {
        return plan.linear == 0 && !plan.reads_next_level && !lookup.is_cube() &&
               find_nearest_site(lookup, plan, plan.sites[0]);
    }
    const Int level = plan.lod >> fraction_bits;
    if (!plan.sites[0].interior && !find_edge_site(lookup, plan.place, level, plan.sites[0])) return false;
    return !plan.reads_next_level || plan.sites[1].interior ||
           find_edge_site(lookup, plan.place, level_after(level, lookup.image), plan.sites[1]);
}

bool find_sites(const Lookup& lookup, Plan& plan) {
    return lookup.filter_sites != nullptr &&
           (find_interior_sites(lookup, plan.lod, plan) || find_other_sites(lookup, plan));
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
