#include "scene/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <tessera/device.hpp>

namespace tessera::scene {

void parallel_for(size_t count, unsigned threads, const std::function<void(size_t)>& work) {
    // Unlike TBB's default, a device's follows the container's quota.
    static const unsigned cpus = Device().threads();
    tbb::task_arena arena(int(threads == 0 ? cpus : std::min(threads, cpus)));
    arena.execute([&] { tbb::parallel_for(size_t{0}, count, work, tbb::simple_partitioner()); });
}

}  // namespace tessera::scene
