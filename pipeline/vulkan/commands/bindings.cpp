#include "pipeline/vulkan/commands/bindings.hpp"

#include "pipeline/vulkan/commands/command_buffer.hpp"

namespace tessera::vulkan {

void Bindings::bind_sets(uint32_t first, std::span<const VkDescriptorSet> sets,
                         std::span<const uint32_t> dynamic_offsets) {
    for (VkDescriptorSet set : sets) {
        const size_t own = set->layout->dynamic_count;
        if (own > dynamic_offsets.size()) {
            refuse("descriptor set {} takes {} dynamic offsets, but {} are left", first, own, dynamic_offsets.size());
        }
        BoundSet& bound = sets_.at(first++);
        bound.descriptors = set->descriptors;
        bound.dynamic_offsets.assign(dynamic_offsets.data(), dynamic_offsets.data() + own);
        dynamic_offsets = dynamic_offsets.subspan(own);
    }
    stale_ = true;
}

void Bindings::push(uint32_t offset, std::span<const std::byte> bytes) {
    if (offset + bytes.size() > push_constants_.size()) {
        refuse("push constants end at byte {}, but the limit is {}", offset + bytes.size(), push_constants_.size());
    }
    std::ranges::copy(bytes, push_constants_.data() + offset);
    pushed_ = {};
    stale_ = true;
}

void Bindings::rebuild(executor::Arena& arena) {
    if (pipeline_ == nullptr) refuse("a draw or a dispatch is recorded before its pipeline is bound");
    if (!fill_table(pipeline_->usual(), arena)) fill_table(pipeline_->checked(), arena);
    stale_ = false;
}

bool Bindings::fill_table(const Executable& executable, executor::Arena& arena) {
    if (const size_t size = executable.push_constant_bytes; size > pushed_.size) {
        pushed_ = {std::memcpy(arena.allocate(size, sizeof(uint32_t)), push_constants_.data(), size), size};
    }
    executable_ = &executable;
    table_ = arena.allocate<Binding>(executable.resources.size());
    bool long_enough = true;
    for (Binding* binding = table_; const ResourceSource& source : executable.resources) {
        *binding = source.kind == ResourceSource::PushConstants ? pushed_ : look_up(source);
        long_enough &= (binding++)->size >= source.min_size;
    }
    return long_enough;
}

Binding Bindings::look_up(const ResourceSource& source) const {
    const BoundSet& set = sets_[source.set];
    const bool dynamic = source.kind == ResourceSource::DynamicBuffer;
    if (source.descriptor >= set.descriptors.size() ||
        (dynamic && source.dynamic_offset >= set.dynamic_offsets.size())) {
        refuse("a shader uses descriptor set {}, but none with its layout is bound", source.set);
    }
    const Descriptor& descriptor = set.descriptors[source.descriptor];
    if (source.kind == ResourceSource::Sampler) {
        return {const_cast<SamplerState*>(descriptor.sampler), sizeof(SamplerState)};
    }
    if (!dynamic) return descriptor.resource;
    const std::span<std::byte> moved = range_in({static_cast<std::byte*>(descriptor.resource.data), descriptor.room},
                                                set.dynamic_offsets[source.dynamic_offset], descriptor.resource.size);
    return {moved.data(), moved.size()};
}

void cmd_bind_pipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline) {
    commands->recording().bindings(point).bind_pipeline(*pipeline);
}

void cmd_bind_descriptor_sets(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipelineLayout, uint32_t first,
                              uint32_t count, const VkDescriptorSet* sets, uint32_t offset_count,
                              const uint32_t* offsets) {
    commands->recording().bindings(point).bind_sets(first, {sets, count}, {offsets, offset_count});
}

void cmd_push_constants(VkCommandBuffer commands, VkPipelineLayout, VkShaderStageFlags stages, uint32_t offset,
                        uint32_t size, const void* values) {
    Recording& recording = commands->recording();
    const std::span bytes(static_cast<const std::byte*>(values), size);
    if ((stages & VK_SHADER_STAGE_ALL_GRAPHICS) != 0) {
        recording.bindings(VK_PIPELINE_BIND_POINT_GRAPHICS).push(offset, bytes);
    }
    if ((stages & VK_SHADER_STAGE_COMPUTE_BIT) != 0) {
        recording.bindings(VK_PIPELINE_BIND_POINT_COMPUTE).push(offset, bytes);
    }
}

}  // namespace tessera::vulkan
