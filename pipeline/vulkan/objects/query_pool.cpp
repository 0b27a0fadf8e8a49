#include "pipeline/vulkan/objects/query_pool.hpp"

#include <cstring>
#include <thread>

namespace tessera::vulkan {

namespace {

size_t result_size(VkQueryResultFlags flags) {
    return (flags & VK_QUERY_RESULT_64_BIT) != 0 ? sizeof(uint64_t) : sizeof(uint32_t);
}

}  // namespace

QueryPool::QueryPool(const VkQueryPoolCreateInfo& info) : type_(info.queryType), queries_(info.queryCount) {
    if (type_ == VK_QUERY_TYPE_PIPELINE_STATISTICS) {
        refuse("vkCreateQueryPool: the feature pipelineStatisticsQuery is not supported");
    }
}

std::span<Query> QueryPool::range(uint32_t first, uint32_t count) {
    if (size_t{first} + count > queries_.size()) {
        refuse("{} queries from number {} on are used, but their pool has {}", count, first, queries_.size());
    }
    return std::span(queries_).subspan(first, count);
}

void QueryPool::reset(std::span<Query> queries) {
    for (Query& query : queries) {
        query.available = false;
        query.value = 0;
        query.counters = {};
    }
}

size_t QueryPool::results_size(size_t count, size_t stride, VkQueryResultFlags flags) const {
    const size_t numbers = value_count() + ((flags & VK_QUERY_RESULT_WITH_AVAILABILITY_BIT) != 0 ? 1 : 0);
    return count == 0 ? 0 : (count - 1) * stride + numbers * result_size(flags);
}

bool QueryPool::write_results(std::span<const Query> queries, std::byte* to, size_t stride,
                              VkQueryResultFlags flags) const {
    const size_t size = result_size(flags);
    bool all_available = true;
    for (const Query& query : queries) {
        const auto put = [&](size_t index, uint64_t value) { std::memcpy(to + index * size, &value, size); };
        const bool available = query.available;
        if (available && value_count() == 2) {
            put(0, query.counters.streamed);
            put(1, query.counters.streamed + query.counters.stream_dropped);
        } else if (available) {
            put(0, query.value);
        } else if ((flags & VK_QUERY_RESULT_PARTIAL_BIT) != 0) {
            std::memset(to, 0, value_count() * size);
        }
        if ((flags & VK_QUERY_RESULT_WITH_AVAILABILITY_BIT) != 0) put(value_count(), available);
        all_available &= available;
        to += stride;
    }
    return all_available;
}

VkResult create_query_pool(VkDevice device, const VkQueryPoolCreateInfo* info, const VkAllocationCallbacks* callbacks,
                           VkQueryPool* pool) {
    return device->create(callbacks, pool, *info);
}

void destroy_query_pool(VkDevice, VkQueryPool pool, const VkAllocationCallbacks*) { destroy_object(pool); }

void reset_query_pool_ext(VkDevice, VkQueryPool pool, uint32_t first, uint32_t count) {
    QueryPool::reset(pool->range(first, count));
}

VkResult get_query_pool_results(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count, size_t, void* data,
                                VkDeviceSize stride, VkQueryResultFlags flags) {
    const std::span<const Query> queries = pool->range(first, count);
    const auto are_available = [&] {
        return std::ranges::all_of(queries, [](const Query& query) { return query.available.load(); });
    };
    while ((flags & VK_QUERY_RESULT_WAIT_BIT) != 0 && !are_available() &&
           device->queue.wait_idle_or(are_available) == VK_SUCCESS) {
        // Another thread has yet to submit them.
        if (!are_available()) std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
    if (device->queue.status() != VK_SUCCESS) return device->queue.status();
    return pool->write_results(queries, static_cast<std::byte*>(data), stride, flags) ? VK_SUCCESS : VK_NOT_READY;
}

}  // namespace tessera::vulkan
