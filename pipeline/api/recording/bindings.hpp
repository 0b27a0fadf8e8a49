// The bind groups and push constants that a pass has set, and the flat tables that shaders get of them.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "pipeline/api/recording/texture_uses.hpp"

namespace tessera::detail {

/// Kinds and types are checked when a pipeline meets a group. A new dynamic offset only builds the table again.
class Bindings {
public:
    Bindings(executor::Arena& arena, TextureUses& textures) : arena_(arena), textures_(textures) {}

    void set_group(uint32_t index, const BindGroupObject& group, std::span<const uint32_t> offsets, const Call& call);
    void set_push_constants(std::span<const std::byte> bytes, const Call& call);
    void pipeline_changed() { unmatched_ = changed_ = every_group; }

    /// Brings the draw's tables up to date. Those that have not changed stay where they are.
    void update(const PipelineObject& pipeline, const DrawOf& subject, executor::Draw& draw) {
        if (changed_ != 0) update_changed(pipeline, subject, draw);
    }
    void update(const ComputePipelineObject& pipeline, const DrawOf& subject, const Binding*& table);

private:
    static constexpr GroupMask every_group = ~GroupMask{0};

    struct Slot {
        const BindGroupObject* group = nullptr;
        std::vector<uint32_t> offsets;
    };
    /// For each of a stage's resources, its entry; null for the push constants.
    using Entries = std::vector<const BoundResource*>;

    void update_changed(const PipelineObject& pipeline, const DrawOf& subject, executor::Draw& draw);
    void match(const Object& pipeline, const StageResources& stage, const DrawOf& subject, Entries& entries);
    [[nodiscard]] const Binding* build_table(const Object& pipeline, const StageResources& stage, const DrawOf& subject,
                                             const Entries& entries);
    [[nodiscard]] Binding binding_of(const ShaderResource& resource, const BoundResource& entry) const;

    executor::Arena& arena_;
    TextureUses& textures_;
    std::array<Slot, limits::bind_groups> slots_;
    Binding push_constants_;
    std::array<Entries, stage_count> entries_;  ///< By ShaderStage. A compute shader has the first.
    GroupMask unmatched_ = every_group;
    GroupMask changed_ = every_group;
};

}  // namespace tessera::detail
