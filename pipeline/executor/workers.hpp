// The threads that one device works on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

namespace tessera::executor {

/// One thread at a time may call it, and then the tasks that it runs. Idle workers soon go to sleep.
class Workers {
public:
    static constexpr unsigned most_threads = 1024;

    /// 0 threads means one for each CPU that the process's affinity and CPU quota allow.
    explicit Workers(unsigned threads);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    [[nodiscard]] unsigned count() const;

    /// Calls task(index, worker) for each index below `tasks`, with the calling thread as one of the workers, and with
    /// the default floating-point modes. No two of its running tasks share a `worker`, which is below count(). A task's
    /// exception is thrown here once the others have stopped. A task that calls this too must not throw.
    void for_each(size_t tasks, const std::function<void(size_t index, unsigned worker)>& task);

    /// How long it has spent on work that came as several tasks, ever.
    [[nodiscard]] double shared_milliseconds() const { return shared_milliseconds_; }

private:
    void run(size_t tasks, const std::function<void(size_t index, unsigned worker)>& task);

    struct Arena;
    std::unique_ptr<Arena> arena_;
    bool sharing_ = false;
    double shared_milliseconds_ = 0;
};

/// Calls work(first, count) on stretches of `total` items, in parallel if there are several.
void for_each_stretch(Workers& workers, size_t total, size_t stretch, const auto& work) {
    if (total == 0) return;
    if (total <= stretch) return work(0, total);
    workers.for_each((total + stretch - 1) / stretch, [&](size_t task, unsigned /*worker*/) {
        work(task * stretch, std::min(stretch, total - task * stretch));
    });
}

/// Something for each worker, which that worker makes when it first needs it.
template <class T>
class PerWorker {
public:
    explicit PerWorker(const Workers& workers) : each_(workers.count()) {}

    T& operator[](unsigned worker) {
        if (!each_[worker]) each_[worker] = std::make_unique_for_overwrite<T>();
        return *each_[worker];
    }
    /// Visits those that have been made. No worker may be using them.
    void for_each(auto visit) {
        for (const std::unique_ptr<T>& one : each_) {
            if (one) visit(*one);
        }
    }

private:
    std::vector<std::unique_ptr<T>> each_;
};

}  // namespace tessera::executor
