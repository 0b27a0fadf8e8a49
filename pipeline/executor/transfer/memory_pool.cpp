#include "pipeline/executor/transfer/memory_pool.hpp"

#include <algorithm>
#include <bit>
#include <new>

namespace tessera::executor {

namespace {

/// The heap does well with smaller blocks, and many of them would make the search long.
constexpr size_t smallest_block = size_t{16} << 10;

/// Four sizes to each doubling, so that data whose size drifts from frame to frame still finds its block.
size_t block_size_for(size_t size) {
    const size_t step = std::bit_floor(size) / 4;
    return (size + step - 1) / step * step;
}

}  // namespace

std::optional<Memory> MemoryPool::take(size_t size) {
    if (size < smallest_block) return Memory::allocate(size);
    const size_t capacity = block_size_for(size);
    std::optional<Memory> memory;
    {
        const std::scoped_lock lock(mutex_);
        const auto spare = std::ranges::find(spares_.rbegin(), spares_.rend(), capacity, &Memory::capacity);
        if (spare != spares_.rend()) {
            memory = std::move(*spare);
            spares_.erase(std::prev(spare.base()));
            bytes_ -= capacity;
        }
    }
    if (!memory) memory = Memory::allocate(capacity);
    if (memory) memory->set_size(size);
    return memory;
}

void MemoryPool::give_back(Memory memory) noexcept {
    const size_t capacity = memory.capacity();
    if (capacity < smallest_block || capacity > most_bytes) return;
    const std::scoped_lock lock(mutex_);
    for (; bytes_ + capacity > most_bytes; spares_.pop_front()) bytes_ -= spares_.front().capacity();
    try {
        spares_.push_back(std::move(memory));
        bytes_ += capacity;
    } catch (const std::bad_alloc&) {
        spares_.clear();
        bytes_ = 0;
    }
}

}  // namespace tessera::executor
