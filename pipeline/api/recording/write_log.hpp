// Notes the buffer writes that are made between a recording's draws, for check_overwrites().
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <set>
#include <vector>

#include "pipeline/api/recording/byte_ranges.hpp"

namespace tessera::detail {

struct BufferWrite {
    uint64_t draws_before = 0;
    ByteRange bytes;

    auto operator<=>(const BufferWrite&) const = default;
};

/// The writer does the work, so a draw costs one plain store.
struct WriteLog {
    /// Only the recording's thread may call it.
    void count_draw() { draws.store(draws.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed); }

    std::atomic<uint64_t> draws{0};
    std::set<BufferWrite> writes;  ///< May be read once the log is closed.
};

/// The logs of a device's unfinished recordings. Any thread may call it.
class OpenLogs {
public:
    void open(WriteLog& log) {
        const std::scoped_lock lock(mutex_);
        logs_.push_back(&log);
    }
    void close(WriteLog& log) {
        const std::scoped_lock lock(mutex_);
        std::erase(logs_, &log);
    }
    void note_write(const ByteRange& bytes) {
        const std::scoped_lock lock(mutex_);
        for (WriteLog* log : logs_) {
            if (const uint64_t draws = log->draws.load(std::memory_order_relaxed); draws > 0) {
                log->writes.insert({draws, bytes});
            }
        }
    }

private:
    std::mutex mutex_;
    std::vector<WriteLog*> logs_;
};

}  // namespace tessera::detail
