#include "rasterizer/sampling/sites.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

namespace {

TESSERA_INLINE LevelShape shape_at(const SampledImage& image, const Int& level) {
    return image.levels == 1 ? LevelShape(image, 0) : LevelShape(image, level);
}

bool find_nearest_site(const Lookup& lookup, const Plan& plan, Site& site) {
    return find_nearest_texel(lookup, plan.place, shape_at(lookup.image, plan.lod >> fraction_bits),
                              site.footprint.index[0]);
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
