// Memory for data that is handed over anew each frame. Fresh pages cost several times as much as copying into them.
#pragma once

#include <deque>
#include <mutex>

#include "pipeline/executor/transfer/memory.hpp"

namespace tessera::executor {

/// Any thread may call it.
class MemoryPool {
public:
    /// It keeps no more than this, and lets the longest unused go first.
    static constexpr size_t most_bytes = size_t{128} << 20;

    /// The bytes may have any values. Gives nothing if the system has no room.
    [[nodiscard]] std::optional<Memory> take(size_t size);
    /// `memory` came from take().
    void give_back(Memory memory) noexcept;

private:
    std::mutex mutex_;
    std::deque<Memory> spares_;
    size_t bytes_ = 0;
};

}  // namespace tessera::executor
