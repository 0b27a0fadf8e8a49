// The pipeline, descriptor sets and push constants of one bind point, and the table that shaders get from them.
#pragma once

#include "pipeline/executor/recording_memory.hpp"
#include "pipeline/vulkan/device/properties.hpp"
#include "pipeline/vulkan/objects/descriptor_set.hpp"
#include "pipeline/vulkan/objects/pipeline.hpp"

namespace tessera::vulkan {

class Bindings {
public:
    void bind_pipeline(Pipeline& pipeline) { pipeline_ = &pipeline, stale_ = true; }
    void bind_sets(uint32_t first, std::span<const VkDescriptorSet> sets, std::span<const uint32_t> dynamic_offsets);
    void push(uint32_t offset, std::span<const std::byte> bytes);
    /// Makes the next refresh() report a change.
    void invalidate() { stale_ = true; }

    /// Brings the three below up to date, and returns whether they changed. Refuses if something is not bound.
    bool refresh(executor::Arena& arena) { return stale_ && (rebuild(arena), true); }
    [[nodiscard]] const Pipeline& pipeline() const { return *pipeline_; }
    [[nodiscard]] const Executable& executable() const { return *executable_; }
    [[nodiscard]] const Binding* table() const { return table_; }  ///< By Executable::resources.

private:
    struct BoundSet {
        std::span<const Descriptor> descriptors;
        std::vector<uint32_t> dynamic_offsets;
    };

    void rebuild(executor::Arena& arena);
    /// Returns false if a buffer is too short for that code.
    bool fill_table(const Executable& executable, executor::Arena& arena);
    [[nodiscard]] Binding look_up(const ResourceSource& source) const;

    Pipeline* pipeline_ = nullptr;
    std::array<BoundSet, most_descriptor_sets> sets_;
    std::array<std::byte, limits::push_constant_bytes> push_constants_{};
    Binding pushed_;  ///< A copy of the first of those, or empty if they have changed since.

    bool stale_ = true;
    const Executable* executable_ = nullptr;
    Binding* table_ = nullptr;
};

}  // namespace tessera::vulkan
