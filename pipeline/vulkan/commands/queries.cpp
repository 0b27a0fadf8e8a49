#include <bit>

#include "pipeline/vulkan/commands/command_buffer.hpp"

namespace tessera::vulkan {

namespace {

/// With multiview, a query takes one slot for each view. The first gets the whole result.
std::span<Query> slots_of(Recording& recording, QueryPool& pool, uint32_t query) {
    return pool.range(query, recording.in_pass() ? std::max(std::popcount(recording.subpass().view_mask), 1) : 1);
}

void make_available(std::span<Query> queries) {
    for (Query& query : queries) query.available = true;
}

}  // namespace

void cmd_begin_query(VkCommandBuffer commands, VkQueryPool pool, uint32_t query, VkQueryControlFlags) {
    commands->recording().draws.set_query(pool->type(), pool->range(query, 1).data());
}

void cmd_end_query(VkCommandBuffer commands, VkQueryPool pool, uint32_t query) {
    Recording& recording = commands->recording();
    recording.draws.set_query(pool->type(), nullptr);
    recording.add([slots = slots_of(recording, *pool, query)](Engine&) { make_available(slots); });
}

// There is one vertex stream, so the index is 0.

void cmd_begin_query_indexed_ext(VkCommandBuffer commands, VkQueryPool pool, uint32_t query, VkQueryControlFlags flags,
                                 uint32_t) {
    cmd_begin_query(commands, pool, query, flags);
}

void cmd_end_query_indexed_ext(VkCommandBuffer commands, VkQueryPool pool, uint32_t query, uint32_t) {
    cmd_end_query(commands, pool, query);
}

void cmd_reset_query_pool(VkCommandBuffer commands, VkQueryPool pool, uint32_t first, uint32_t count) {
    commands->recording().add([queries = pool->range(first, count)](Engine&) { QueryPool::reset(queries); });
}

void cmd_write_timestamp(VkCommandBuffer commands, VkPipelineStageFlagBits, VkQueryPool pool, uint32_t query) {
    Recording& recording = commands->recording();
    recording.add([slots = slots_of(recording, *pool, query)](Engine&) {
        slots[0].value = std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
        make_available(slots);
    });
}

/// Every query that can still become available has by then, so there is nothing to wait for.
void cmd_copy_query_pool_results(VkCommandBuffer commands, VkQueryPool pool, uint32_t first, uint32_t count,
                                 VkBuffer buffer, VkDeviceSize offset, VkDeviceSize stride, VkQueryResultFlags flags) {
    std::byte* const to = buffer->at(offset, pool->results_size(count, stride, flags));
    commands->recording().add(
        [=, queries = pool->range(first, count)](Engine&) { pool->write_results(queries, to, stride, flags); });
}

}  // namespace tessera::vulkan
