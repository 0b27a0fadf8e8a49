#pragma once

#include <exception>
#include <tessera/error.hpp>
#include <vector>

#include "scene/parallel.hpp"

namespace tessera::scene {

/// Calls `work` for each index below `count`, in parallel if the `bytes` that it goes through are worth that. Of
/// several Errors the first index's is thrown, so that a file is always refused in the same words.
inline void parallel_for_if_large(size_t count, size_t bytes, unsigned threads,
                                  const std::function<void(size_t)>& work) {
    constexpr size_t worth_threads = size_t{1} << 20;
    if (count < 2 || bytes < worth_threads) {
        for (size_t i = 0; i < count; ++i) work(i);
        return;
    }
    std::vector<std::exception_ptr> failures(count);
    parallel_for(count, threads, [&](size_t i) {
        try {
            work(i);
        } catch (const Error&) {
            failures[i] = std::current_exception();
        }
    });
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

}  // namespace tessera::scene
