#include "pipeline/executor/workers.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <optional>
#include <tessera/simd/float_environment.hpp>

namespace tessera::executor {

struct Workers::Arena {
    explicit Arena(int threads) : tasks(threads) {
        // TBB otherwise starts no more threads than there are CPUs.
        if (threads > tbb::info::default_concurrency())
            limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }

    std::optional<tbb::global_control> limit;
    tbb::task_arena tasks;
};

Workers::Workers(unsigned threads)
    : arena_(std::make_unique<Arena>(threads == 0 ? tbb::info::default_concurrency() : int(threads))) {}

Workers::~Workers() = default;

unsigned Workers::count() const { return unsigned(arena_->tasks.max_concurrency()); }

void Workers::for_each(size_t tasks, const std::function<void(size_t index, unsigned worker)>& task) {
    if (tasks <= 1 || count() == 1) {
        const DefaultFloatEnvironment environment;
        for (size_t index = 0; index < tasks; ++index) task(index, 0);
        return;
    }
    const auto run_range = [&](const tbb::blocked_range<size_t>& range) {
        const DefaultFloatEnvironment environment;
        const auto worker = unsigned(tbb::this_task_arena::current_thread_index());
        for (size_t index = range.begin(); index != range.end(); ++index) task(index, worker);
    };
    arena_->tasks.execute(
        [&] { tbb::parallel_for(tbb::blocked_range<size_t>(0, tasks), run_range, tbb::simple_partitioner()); });
}

}  // namespace tessera::executor
