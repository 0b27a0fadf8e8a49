#pragma once

#include "pipeline/executor/commands.hpp"

namespace tessera::vulkan {

/// Transform feedback, from one vkCmdBeginTransformFeedbackEXT to its end. It may take several executor passes.
struct Capture {
    /// For the next of those. When it has run, call advance().
    [[nodiscard]] executor::StreamTarget target();
    void advance();

    std::array<std::span<std::byte>, limits::stream_buffers> buffers{};
    std::array<uint32_t, limits::stream_buffers> strides{};

    // These change as the commands run.
    std::array<uint32_t, limits::stream_buffers> offsets{};
    StreamCounts counts{};
};

}  // namespace tessera::vulkan
