#pragma once

#include <cstddef>
#include <functional>

namespace tessera::scene {

/// Calls `work` for each index below `count`, on at most `threads` threads; 0 means one for each CPU.
void parallel_for(size_t count, unsigned threads, const std::function<void(size_t)>& work);

}  // namespace tessera::scene
