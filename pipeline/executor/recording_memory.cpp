#include "pipeline/executor/recording_memory.hpp"

#include <algorithm>

namespace tessera::executor {

namespace {

constexpr size_t first_block_size = size_t{4} << 10;
constexpr size_t most_doublings = 6;
/// Enough for one frame being recorded, one waiting and one running.
constexpr size_t most_spares = 3;
/// So that one huge recording does not pin its memory for good.
constexpr size_t largest_spare = size_t{64} << 20;

template <class T>
T take_last(std::vector<T>& spares) {
    if (spares.empty()) return {};
    T last = std::move(spares.back());
    spares.pop_back();
    return last;
}

}  // namespace

void Arena::start_block(size_t size, size_t alignment) {
    if (blocks_used_ == blocks_.size()) blocks_.emplace_back();
    std::vector<std::byte>& block = blocks_[blocks_used_];
    const size_t wanted = std::max(first_block_size << std::min(blocks_used_, most_doublings), size + alignment);
    if (block.size() < wanted) block.resize(wanted);
    ++blocks_used_;
    next_ = block.data();
    room_ = block.size();
    std::align(alignment, size, next_, room_);
}

std::string_view Arena::copy(std::string_view text) {
    if (text.empty()) return {};
    char* start = allocate<char>(text.size());
    std::ranges::copy(text, start);
    return {start, text.size()};
}

void Arena::reset() {
    blocks_used_ = 0;
    next_ = nullptr;
    room_ = 0;
}

size_t Arena::capacity() const {
    size_t total = 0;
    for (const auto& block : blocks_) total += block.size();
    return total;
}

std::vector<Draw> Scratch::take_draw_list() {
    std::vector<Draw> list = take_last(draw_lists);
    list.clear();
    return list;
}

ScratchPool::ScratchPool() { spares_.reserve(most_spares); }

Scratch ScratchPool::take() {
    const std::scoped_lock lock(mutex_);
    return take_last(spares_);
}

void ScratchPool::release() {
    const std::scoped_lock lock(mutex_);
    spares_.clear();
}

void ScratchPool::give_back(Scratch scratch) noexcept {
    size_t bytes = scratch.arena.capacity();
    for (const auto& list : scratch.draw_lists) bytes += list.capacity() * sizeof(Draw);
    scratch.arena.reset();
    const std::scoped_lock lock(mutex_);
    if (bytes <= largest_spare && spares_.size() < most_spares) spares_.push_back(std::move(scratch));
}

}  // namespace tessera::executor
