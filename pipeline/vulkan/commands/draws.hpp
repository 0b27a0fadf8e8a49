// The state that draws take from a command buffer. A draw works out only what has changed since the last.
#pragma once

#include "pipeline/vulkan/commands/bindings.hpp"
#include "pipeline/vulkan/commands/pass_plan.hpp"
#include "pipeline/vulkan/objects/query_pool.hpp"

namespace tessera::vulkan {

class DrawRecorder {
public:
    explicit DrawRecorder(executor::Arena& arena) : arena_(arena) {}

    /// Sets one member of `dynamic`.
    template <class T>
    void set(T& member, const T& value) {
        if (member == value) return;
        member = value;
        recent_states_ = {};
        state_is_stale_ = true;
    }
    void set_vertex_buffer(uint32_t binding, executor::Bytes bytes) {
        vertex_buffers_.at(binding) = bytes;
        kept_vertex_buffers_ = 0;
    }
    void set_index_buffer(executor::Bytes bytes, IndexFormat format) {
        next_.indices = bytes;
        next_.index_format = format;
    }
    /// `query` is null at the end of one.
    void set_query(VkQueryType type, Query* query);
    /// Returns the one before. Either may be null.
    Capture* set_capture(Capture* capture);

    /// Call it before the first draw of each part. If `lists_images`, the part's list of them is kept.
    void enter_part(bool lists_images);
    /// The caller gives the draw its arguments.
    executor::Draw& add_draw(Part& part, bool indexed);

    Bindings bindings;
    executor::DrawState dynamic;
    std::array<std::span<std::byte>, limits::stream_buffers> capture_buffers{};

private:
    void follow_bindings(Part& part);
    void follow_capture(Part& part);
    const executor::DrawState* find_state();

    executor::Arena& arena_;
    executor::Draw next_;
    std::array<executor::Bytes, limits::vertex_buffers> vertex_buffers_{};
    size_t kept_vertex_buffers_ = 0;  ///< How many of those next_ has.
    Capture* capture_ = nullptr;
    DrawCounters* capture_query_ = nullptr;
    bool lists_images_ = false;

    /// The executor sets up a state once for the draws that share it, and draws often take turns among a few pipelines.
    std::array<const executor::DrawState*, 4> recent_states_{};
    size_t states_made_ = 0;
    bool state_is_stale_ = true;
};

}  // namespace tessera::vulkan
