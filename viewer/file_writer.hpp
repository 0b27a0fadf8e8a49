// Encodes and writes files while the next frame is drawn.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <future>
#include <span>
#include <vector>

namespace tessera::viewer {

/// Atomically, and with the folders on the way; or to standard output if the path is "-". Throws Error.
void write_output(const std::filesystem::path& path, std::span<const uint8_t> bytes);

struct OutputFile {
    std::filesystem::path path;
    std::function<std::vector<uint8_t>()> encode;
};

class FileWriter {
public:
    using Failure = std::function<void(const std::exception&)>;

    /// With one thread, add() does all the work itself.
    explicit FileWriter(unsigned threads) : most_pending_(threads / 2) {}

    /// Files are written in the order of the calls, and none of these unless all can be encoded. `failed` is called
    /// from this or a later call, on the caller's thread.
    void add(std::vector<OutputFile> files, Failure failed);
    /// Waits until all are written.
    void finish() { retire_down_to(0); }

private:
    struct Job {
        std::shared_future<void> written;
        Failure failed;
    };

    void retire_down_to(size_t count);

    size_t most_pending_;
    std::deque<Job> jobs_;
};

}  // namespace tessera::viewer
