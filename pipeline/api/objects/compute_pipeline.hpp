#pragma once

#include <tessera/compute_pipeline.hpp>

#include "pipeline/api/objects/pipeline.hpp"

namespace tessera::detail {

struct ComputePipelineObject : Object {
    static constexpr std::string_view noun = "compute pipeline";

    ComputePipelineObject(Id its_device, const ComputePipelineDescriptor& descriptor, Isa isa);

    ShaderFunction function;
    StageResources resources;
};

}  // namespace tessera::detail
