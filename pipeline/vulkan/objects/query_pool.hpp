#pragma once

#include "pipeline/vulkan/device/device.hpp"

namespace tessera::vulkan {

/// Its counts belong to the queue until it is available.
struct Query {
    std::atomic<bool> available = false;
    uint64_t value = 0;  ///< Samples, or nanoseconds.
    DrawCounters counters;
};

class QueryPool {
public:
    explicit QueryPool(const VkQueryPoolCreateInfo& info);

    [[nodiscard]] VkQueryType type() const { return type_; }
    /// Refuses more than it has.
    [[nodiscard]] std::span<Query> range(uint32_t first, uint32_t count);

    static void reset(std::span<Query> queries);
    /// The bytes that write_results() can touch.
    [[nodiscard]] size_t results_size(size_t count, size_t stride, VkQueryResultFlags flags) const;
    /// Returns whether all were available.
    bool write_results(std::span<const Query> queries, std::byte* to, size_t stride, VkQueryResultFlags flags) const;

private:
    [[nodiscard]] size_t value_count() const { return type_ == VK_QUERY_TYPE_TRANSFORM_FEEDBACK_STREAM_EXT ? 2 : 1; }

    VkQueryType type_;
    std::vector<Query> queries_;
};

}  // namespace tessera::vulkan

TESSERA_HANDLE(VkQueryPool, QueryPool);
