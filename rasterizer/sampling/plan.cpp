#include "rasterizer/sampling/plan.hpp"

#include "rasterizer/sampling/addressing.hpp"
#include "rasterizer/sampling/cube.hpp"
#include "rasterizer/sampling/levels.hpp"
#include "rasterizer/sampling/sites.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

namespace {

TESSERA_INLINE void place_on_cube(const Lookup& lookup, const Vec3& direction, Place& place) {
    const CubeFace face(direction);
    const Vec3 local = face.to_face(direction);
    TESSERA_EACH_COMPONENT(i, 2) place.at[i] = clamp(local[i] / local.z * 0.5F + 0.5F, 0.0F, 1.0F);
    place.face = face.number();
    place.slice = clamped_layer(lookup, lookup.image.slices / 6) * 6 + place.face;
}

TESSERA_INLINE void place_anywhere(const Lookup& lookup, const Register* coordinates, Place& place) {
    if (lookup.is_cube()) {
        place_on_cube(lookup, load_direction(coordinates), place);
        return;
    }
    const SamplerState& sampler = lookup.sampler;
    place.at.x = reduce(Float::load(coordinates), sampler.address_u);
    place.at.y = lookup.is_line() ? Float(0.5F) : reduce(Float::load(coordinates + 1), sampler.address_v);
    if (lookup.is_volume()) place.at.z = reduce(Float::load(coordinates + 2), sampler.address_w);
    place.slice = lookup.is_flat() ? Int(0) : clamped_layer(lookup, lookup.image.slices);
}

}  // namespace

void make_plan(const Lookup& lookup, Plan& plan) {
    find_place(lookup, plan.place);
    const bool filterable = lookup.format.scalar_type() == ScalarType::Float;
    const bool spread = filterable && spreads_taps(lookup);
    plan.levels = LevelChooser(lookup, filterable).choose(biased_lod(lookup, spread ? &plan.line : nullptr));
    plan.reads.lod = plan.levels.lod;
    plan.anisotropic = spread && any(plan.line.count > 1.0F);
    plan.has_sites = !plan.anisotropic && find_sites(lookup, plan);
}

void move_plan(const Lookup& lookup, const Float& steps, Plan& plan) {
    std::array<Register, 3> coordinates;
    for (int i = 0; i < lookup.coordinate_count(); ++i) {
        fma(plan.line.step[i], steps, Float::load(lookup.request.coords + i)).store(&coordinates[i]);
    }
    place_anywhere(lookup, coordinates.data(), plan.place);
    plan.has_sites = find_sites(lookup, plan);
}

void find_place(const Lookup& lookup, Place& place) { place_anywhere(lookup, lookup.request.coords, place); }

}  // namespace tessera::inline TESSERA_TARGET::sampling
