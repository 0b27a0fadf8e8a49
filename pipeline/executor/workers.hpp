// The threads that one device works on.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace tessera::executor {

class Workers {
public:
    /// 0 threads means one for each CPU that the process may use.
    explicit Workers(unsigned threads);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    [[nodiscard]] unsigned count() const;

    /// Calls task(index, worker) for each index below `tasks`, with the calling thread as one of the workers, and with
    /// the default floating-point modes. No two running tasks share a `worker`, which is below count(). A task's
    /// exception is thrown here once the others have stopped.
    void for_each(size_t tasks, const std::function<void(size_t index, unsigned worker)>& task);

private:
    struct Arena;
    std::unique_ptr<Arena> arena_;
};

}  // namespace tessera::executor
