// The state behind a RenderPass, which becomes one PassCommand.
#pragma once

#include <functional>
#include <vector>

#include "pipeline/api/objects/query_set.hpp"
#include "pipeline/api/recording/attachments.hpp"
#include "pipeline/api/recording/bindings.hpp"
#include "pipeline/api/recording/vertex_input.hpp"

namespace tessera::detail {

/// RenderPass's setters change these members, and a draw checks only what has changed since the last one.
class PassRecorder {
public:
    PassRecorder(Recording& recording, const RenderPassDescriptor& descriptor);
    ~PassRecorder() { recording_.open_pass = nullptr; }
    PassRecorder(const PassRecorder&) = delete;
    PassRecorder& operator=(const PassRecorder&) = delete;

    /// Adds the pass to the recording. Without this call it is left out.
    void finish();

private:
    friend RenderPass;

    [[nodiscard]] Call call(std::string_view function) const { return {function, &subject_}; }
    template <class T>
    void set_state(T& field, const T& value) {
        if (field == value) return;
        field = value;
        forget_states();
    }
    void forget_states() {
        state_changed_ = true;
        recent_states_ = {};
    }
    void draw(bool indexed, const DrawIndexedArguments& arguments, const std::byte* indirect = nullptr);
    void draw_indirect(bool indexed, const BufferSlice& arguments, const Call& call);
    void clear_rect(const Rect& rect, const AttachmentClear& clear);
    void update_state(const DrawOf& subject);
    const RecordedState* add_state(const DrawOf& subject);
    void list_draw_statistics();

    Recording& recording_;
    executor::Arena& arena_;
    Object subject_;  ///< The pass, for messages.
    PassCommand command_;
    Attachments attachments_;
    TextureUses textures_;
    Bindings bindings_;
    VertexInput vertex_input_;

    const PipelineObject* pipeline_ = nullptr;
    bool pipeline_accepted_ = false;
    bool state_changed_ = true;
    Viewport viewport_;
    Rect scissor_;
    std::array<float, 4> blend_constant_{};
    uint8_t stencil_reference_ = 0;
    uint32_t subpass_ = 0;
    /// They differ only in their pipelines, so draws that take turns among a few need no new states.
    std::array<const RecordedState*, 4> recent_states_{};
    size_t state_count_ = 0;
    executor::Draw next_;  ///< Holds the state and the tables that the next draw shares with the last.

    bool statistics_;
    QuerySetObject* queries_ = nullptr;
    std::vector<bool> queries_used_;
};

}  // namespace tessera::detail
