#include "pipeline/api/objects/sampler.hpp"

#include <cmath>

namespace tessera::detail {

SamplerObject::SamplerObject(Id its_device, const SamplerState& its_state, std::string its_label)
    : Object(noun, its_device, std::move(its_label)), state(its_state) {
    for (const AddressMode mode : {state.address_u, state.address_v, state.address_w}) {
        check_enum(*this, "an address mode", mode, AddressMode::MirrorClampToEdge);
    }
    for (const Filter filter : {state.mag_filter, state.min_filter, state.mipmap_filter}) {
        check_enum(*this, "a filter", filter, Filter::Linear);
    }
    check_enum(*this, "compare", state.compare.value_or(Compare::Never), Compare::Always);
    check_enum(*this, "border", state.border, BorderColor::OpaqueWhite);

    if (!std::isfinite(state.lod_min) || std::isnan(state.lod_max) || state.lod_min < 0 ||
        state.lod_min > state.lod_max) {
        refuse(
            "{}: lod_min is {} and lod_max is {}, but 0 <= lod_min <= lod_max must hold; the defaults allow every "
            "level",
            *this, state.lod_min, state.lod_max);
    }
    if (!std::isfinite(state.lod_bias)) {
        refuse("{}: lod_bias is {}, but must be finite; 0 is no bias", *this, state.lod_bias);
    }
    if (state.max_anisotropy < 1 || state.max_anisotropy > limits::anisotropy) {
        refuse("{}: max_anisotropy is {}, but must be 1 to {}; 1 turns it off", *this, state.max_anisotropy,
               limits::anisotropy);
    }
    if (state.unnormalized_coordinates && (state.min_filter != state.mag_filter || state.max_anisotropy > 1)) {
        refuse(
            "{}: unnormalized_coordinates is set, so one filter reads the first level; give min_filter the value of "
            "mag_filter, and leave max_anisotropy at 1",
            *this);
    }
}

}  // namespace tessera::detail
