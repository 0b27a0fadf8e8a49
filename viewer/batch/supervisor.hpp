// Takes models through worker processes, so that one which crashes or hangs costs no other.
#pragma once

#include <span>

#include "batch/worker.hpp"

namespace tessera::viewer {

class Job {
public:
    enum class Step : uint8_t {
        Continue,  ///< There is more to come of this model.
        Next,
        Abandon  ///< On to the next model, without waiting for the rest of this one.
    };

    virtual ~Job() = default;

    /// Runs in the worker, on a copy of the job as it is when that starts. If `alone`, there is one model, which must
    /// not be touched before News::Kind::Ready is sent.
    virtual void work(std::span<const size_t> models, bool alone, const SendNews& send) const = 0;
    /// News of the first model that is not done. After a crash, a model is opened again.
    virtual Step take(const News& news) = 0;
    /// That model is to blame for the loss of a worker, and is done.
    virtual void blame(size_t model, const WorkerLost& loss) = 0;
};

/// Throws Error if a worker cannot get ready, and whatever the job throws.
void supervise(Job& job, std::span<const size_t> models, std::chrono::duration<double> patience);

}  // namespace tessera::viewer
