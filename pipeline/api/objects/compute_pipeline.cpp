#include "pipeline/api/objects/compute_pipeline.hpp"

namespace tessera {

detail::ComputePipelineObject::ComputePipelineObject(Id its_device, const ComputePipelineDescriptor& descriptor,
                                                     Isa isa)
    : Object(noun, its_device, descriptor.label), function(descriptor.shader.functions[size_t(isa)]) {
    check_compute_shader(*this, descriptor.shader);
    resources = resources_of(descriptor.shader);
}

const std::string& ComputePipeline::label() const { return detail::object_of(*this, "ComputePipeline::label").label; }

}  // namespace tessera
