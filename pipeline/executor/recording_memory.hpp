// Memory for recorded draws that is used again frame after frame, so that recording allocates nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "pipeline/executor/commands.hpp"

namespace tessera::executor {

/// A recording's memory was last used a frame ago and has left the caches, so it is asked for this far ahead.
inline constexpr size_t write_ahead = 1024;

/// Hands out memory that stays where it is until reset().
class Arena {
public:
    [[nodiscard]] void* allocate(size_t size, size_t alignment) {
        if (std::align(alignment, size, next_, room_) == nullptr) start_block(size, alignment);
        void* start = next_;
        next_ = static_cast<std::byte*>(next_) + size;
        room_ -= size;
        __builtin_prefetch(static_cast<std::byte*>(next_) + std::min(room_, write_ahead), 1);
        return start;
    }
    /// The elements are not initialised.
    template <class T>
    [[nodiscard]] T* allocate(size_t count) {
        static_assert(std::is_trivially_destructible_v<T>);
        return static_cast<T*>(allocate(count * sizeof(T), alignof(T)));
    }
    [[nodiscard]] std::string_view copy(std::string_view text);

    /// Keeps the blocks.
    void reset();
    [[nodiscard]] size_t capacity() const;

private:
    void start_block(size_t size, size_t alignment);

    std::vector<std::vector<std::byte>> blocks_;
    size_t blocks_used_ = 0;
    void* next_ = nullptr;
    size_t room_ = 0;
};

inline void append(std::vector<Draw>& draws, const Draw& draw) {
    constexpr size_t ahead = write_ahead / sizeof draw, line = 64;
    if (draws.size() + ahead < draws.capacity()) {
        const auto* const later = reinterpret_cast<const std::byte*>(draws.data() + draws.size() + ahead);
        for (size_t offset = 0; offset < sizeof draw; offset += line) __builtin_prefetch(later + offset, 1);
    }
    draws.push_back(draw);
}

struct Scratch {
    /// An empty list, with the capacity of an earlier one if there is any.
    [[nodiscard]] std::vector<Draw> take_draw_list();

    Arena arena;
    std::vector<std::vector<Draw>> draw_lists;
};

/// Any thread may call it.
class ScratchPool {
public:
    ScratchPool();

    [[nodiscard]] Scratch take();
    void give_back(Scratch scratch) noexcept;
    /// Frees what it keeps.
    void release();

private:
    std::mutex mutex_;
    std::vector<Scratch> spares_;
};

}  // namespace tessera::executor
