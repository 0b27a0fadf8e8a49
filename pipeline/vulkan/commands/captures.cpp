#include "pipeline/vulkan/commands/captures.hpp"

#include "pipeline/vulkan/commands/command_buffer.hpp"

namespace tessera::vulkan {

namespace {

/// By buffer, where its offset is kept between captures; null if nowhere.
using Counters = std::array<std::byte*, limits::stream_buffers>;

Counters counters_of(uint32_t first, uint32_t count, const VkBuffer* buffers, const VkDeviceSize* offsets) {
    Counters counters{};
    for (uint32_t i = 0; buffers != nullptr && i < count; ++i) {
        if (buffers[i] != nullptr) {
            counters.at(first + i) = buffers[i]->at(offsets != nullptr ? offsets[i] : 0, sizeof(uint32_t));
        }
    }
    return counters;
}

}  // namespace

executor::StreamTarget Capture::target() {
    executor::StreamTarget made{.counts = reinterpret_cast<std::byte*>(&counts)};
    for (size_t i = 0; i < buffers.size(); ++i) made.buffers[i] = range_in(buffers[i], offsets[i], VK_WHOLE_SIZE);
    return made;
}

void Capture::advance() {
    for (size_t i = 0; i < buffers.size(); ++i) offsets[i] += counts.draw.vertex_count * strides[i];
}

void cmd_bind_transform_feedback_buffers_ext(VkCommandBuffer commands, uint32_t first, uint32_t count,
                                             const VkBuffer* buffers, const VkDeviceSize* offsets,
                                             const VkDeviceSize* sizes) {
    for (uint32_t i = 0; i < count; ++i) {
        commands->recording().draws.capture_buffers.at(first + i) =
            buffers[i]->range(offsets[i], sizes != nullptr ? sizes[i] : VK_WHOLE_SIZE);
    }
}

void cmd_begin_transform_feedback_ext(VkCommandBuffer commands, uint32_t first, uint32_t count, const VkBuffer* buffers,
                                      const VkDeviceSize* offsets) {
    Recording& recording = commands->recording();
    const Counters counters = counters_of(first, count, buffers, offsets);
    Capture* const capture = &recording.keep<Capture>(recording.draws.capture_buffers);
    // An earlier capture in this render pass may be about to write the counters.
    if (counters != Counters{} && recording.has_captured()) recording.start_part_after_barrier();
    recording.part().before.emplace_back([=](Engine&) {
        capture->offsets = {};
        for (size_t i = 0; i < counters.size(); ++i) {
            if (counters[i] != nullptr) std::memcpy(&capture->offsets[i], counters[i], sizeof(uint32_t));
        }
    });
    recording.draws.set_capture(capture);
}

void cmd_end_transform_feedback_ext(VkCommandBuffer commands, uint32_t first, uint32_t count, const VkBuffer* buffers,
                                    const VkDeviceSize* offsets) {
    Recording& recording = commands->recording();
    const Capture* const capture = recording.draws.set_capture(nullptr);
    if (capture == nullptr) refuse("vkCmdEndTransformFeedbackEXT: transform feedback is not active");
    recording.add([capture, counters = counters_of(first, count, buffers, offsets)](Engine&) {
        for (size_t i = 0; i < counters.size(); ++i) {
            if (counters[i] != nullptr) std::memcpy(counters[i], &capture->offsets[i], sizeof(uint32_t));
        }
    });
}

void cmd_draw_indirect_byte_count_ext(VkCommandBuffer commands, uint32_t instances, uint32_t first_instance,
                                      VkBuffer buffer, VkDeviceSize offset, uint32_t skipped_bytes, uint32_t stride) {
    Recording& recording = commands->recording();
    DrawArguments* const arguments = &recording.keep<DrawArguments>(0U, instances, 0U, first_instance);
    recording.part().before.emplace_back([=, counter = buffer->at(offset, sizeof(uint32_t))](Engine&) {
        uint32_t bytes = 0;
        std::memcpy(&bytes, counter, sizeof bytes);
        arguments->vertex_count = (bytes - std::min(bytes, skipped_bytes)) / std::max(stride, 1U);
    });
    recording.add_draw(false).indirect = reinterpret_cast<const std::byte*>(arguments);
}

}  // namespace tessera::vulkan
