#include "pipeline/executor/workers.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <tessera/simd/float_environment.hpp>

#include "pipeline/executor/cpu_quota.hpp"
#include "pipeline/executor/thread_sanitizer.hpp"

namespace tessera::executor {

namespace {

/// Lets TBB start more threads than there are CPUs. It obeys the lowest of all such limits, so devices share one.
struct ThreadLimit {
    int threads = 0;
    std::unique_ptr<tbb::global_control> control;
};

std::shared_ptr<ThreadLimit> allow_threads(int threads) {
    if (threads <= tbb::info::default_concurrency()) return nullptr;
    static std::mutex mutex;
    static std::weak_ptr<ThreadLimit> current;
    const std::lock_guard lock(mutex);
    std::shared_ptr<ThreadLimit> limit = current.lock();
    if (!limit) current = limit = std::make_shared<ThreadLimit>();
    if (threads > limit->threads) {
        *limit = {threads,
                  std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads)};
    }
    return limit;
}

/// TBB follows the affinity, but only its latest versions follow quotas.
int default_threads() {
    const auto cpus = unsigned(tbb::info::default_concurrency());
    static const std::optional<unsigned> quota = cpu_quota();
    return int(std::min(cpus, quota.value_or(cpus)));
}

}  // namespace

struct Workers::Arena {
    explicit Arena(int threads) : limit(allow_threads(threads)), tasks(threads) {}

    std::shared_ptr<ThreadLimit> limit;
    tbb::task_arena tasks;
};

Workers::Workers(unsigned threads) : arena_(std::make_unique<Arena>(threads == 0 ? default_threads() : int(threads))) {}

Workers::~Workers() = default;

unsigned Workers::count() const { return unsigned(arena_->tasks.max_concurrency()); }

void Workers::for_each(size_t tasks, const std::function<void(size_t index, unsigned worker)>& task) {
    if (tasks <= 1 || sharing_) return run(tasks, task);
    const auto start = std::chrono::steady_clock::now();
    sharing_ = true;
    try {
        run(tasks, task);
    } catch (...) {
        sharing_ = false;
        throw;
    }
    sharing_ = false;
    shared_milliseconds_ += std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void Workers::run(size_t tasks, const std::function<void(size_t index, unsigned worker)>& task) {
    if (tasks <= 1 || count() == 1) {
        const DefaultFloatEnvironment environment;
        for (size_t index = 0; index < tasks; ++index) task(index, 0);
        return;
    }
    Handover handover(count());
    const auto run_range = [&](const tbb::blocked_range<size_t>& range) {
        const DefaultFloatEnvironment environment;
        const auto worker = unsigned(tbb::this_task_arena::current_thread_index());
        const Handover::Turn turn(handover, worker);
        for (size_t index = range.begin(); index != range.end(); ++index) task(index, worker);
    };
    arena_->tasks.execute(
        [&] { tbb::parallel_for(tbb::blocked_range<size_t>(0, tasks), run_range, tbb::simple_partitioner()); });
}

}  // namespace tessera::executor
