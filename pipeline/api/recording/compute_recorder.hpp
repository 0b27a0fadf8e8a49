// The state behind a ComputePass, which becomes one ComputeCommand.
#pragma once

#include <vector>

#include "pipeline/api/recording/bindings.hpp"
#include "pipeline/api/recording/buffer_uses.hpp"

namespace tessera::detail {

class ComputeRecorder {
public:
    ComputeRecorder(Recording& recording, std::string_view label);
    ~ComputeRecorder() { recording_.open_pass = nullptr; }
    ComputeRecorder(const ComputeRecorder&) = delete;
    ComputeRecorder& operator=(const ComputeRecorder&) = delete;

    /// Adds the pass to the recording. Without this call it is left out.
    void finish();

private:
    friend ComputePass;

    [[nodiscard]] Call call(std::string_view function) const { return {function, &subject_}; }
    void dispatch(const std::array<uint32_t, 3>& count, const std::byte* indirect = nullptr);

    Recording& recording_;
    Object subject_;  ///< The pass, for messages.
    ComputeCommand command_;
    TextureUses textures_;  ///< Of the dispatch that is being recorded.
    Bindings bindings_;
    std::vector<ContentUse> content_uses_;
    std::vector<BufferUse> buffer_uses_;  ///< Kept for its memory.

    const ComputePipelineObject* pipeline_ = nullptr;
    const Binding* table_ = nullptr;
};

}  // namespace tessera::detail
