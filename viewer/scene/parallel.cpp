#include "scene/parallel.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace tessera::scene {

void parallel_for(size_t count, unsigned threads, const std::function<void(size_t)>& work) {
    const auto cpus = unsigned(tbb::info::default_concurrency());
    tbb::task_arena arena(int(threads == 0 ? cpus : std::min(threads, cpus)));
    arena.execute([&] { tbb::parallel_for(size_t{0}, count, work, tbb::simple_partitioner()); });
}

}  // namespace tessera::scene
