#pragma once

#include <atomic>

#include "scene/import/failure.hpp"

namespace tessera::scene {

/// Keeps what an importer makes in proportion to what it is given: a few bytes can ask for billions of zeros, or for
/// one array a million times. Memory that is given back stays counted, which bounds the time too.
class Allowance {
public:
    explicit Allowance(size_t source_bytes) : source_bytes_(source_bytes) {}

    /// For a further file that is part of the model.
    void add_source(size_t bytes) { source_bytes_ += bytes; }

    /// To be called before `count` things of `size` bytes are made, on any thread. Throws Error once the sum is too
    /// much.
    void claim(size_t count, size_t size = 1) {
        const double bytes = double(count) * double(size);
        const double claimed = claimed_bytes_.fetch_add(bytes) + bytes;
        const size_t limit = (size_t{1} << 30) + 64 * source_bytes_;
        if (claimed <= double(limit)) return;
        fail("it unpacks to {:.0f} MiB or more, and the limit for a model of {} bytes is {} MiB", claimed / 0x1p20,
             source_bytes_, limit >> 20);
    }

private:
    size_t source_bytes_;
    std::atomic<double> claimed_bytes_ = 0;
};

}  // namespace tessera::scene
