#include "rasterizer/sampling/sites.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

[[gnu::flatten]] bool find_sites(const Lookup& lookup, Plan& plan) {
    if (lookup.filter_sites == nullptr || (plan.levels.linear == 0 && lookup.is_cube())) return false;
    return find_each_site(lookup, plan.place, plan.levels, plan.reads,
                          [&](const Int& level) { return LevelShape(lookup.image, level); });
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
