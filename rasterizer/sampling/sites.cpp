#include "rasterizer/sampling/sites.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

[[gnu::flatten]] bool find_sites(const Lookup& lookup, Plan& plan) {
    if (lookup.filter_sites == nullptr) return false;
    Int level = plan.lod >> fraction_bits;
    if (plan.linear != all_lanes) {
        return plan.linear == 0 && !plan.reads_next_level && !lookup.is_cube() &&
               find_nearest_texel(lookup, plan.place, LevelShape(lookup.image, level),
                                  plan.sites[0].footprint.index[0]);
    }
    for (int k = 0; k <= int(plan.reads_next_level); ++k, level = level_after(level, lookup.image)) {
        if (!find_site(lookup, plan.place, LevelShape(lookup.image, level), plan.sites[k])) return false;
    }
    return true;
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
