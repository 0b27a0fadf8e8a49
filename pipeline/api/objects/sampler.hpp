#pragma once

#include "pipeline/api/objects/object.hpp"

namespace tessera::detail {

struct SamplerObject : Object {
    static constexpr std::string_view noun = "sampler";

    SamplerObject(Id its_device, const SamplerState& its_state, std::string its_label);

    SamplerState state;
};

}  // namespace tessera::detail
