// What becomes of one submitted command buffer.
#pragma once

#include <atomic>
#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <tessera/statistics.hpp>
#include <vector>

#include "pipeline/api/queue/engine.hpp"
#include "pipeline/executor/scheduler.hpp"

namespace tessera::detail {

/// The object behind a Fence. `error` and `statistics` may be read once it is done.
struct Submission {
    static constexpr std::string_view noun = "fence";

    std::weak_ptr<DeviceObject> device;
    executor::Scheduler::Ticket ticket = 0;
    std::atomic<bool> done{false};
    std::atomic<bool> error_thrown{false};
    std::exception_ptr error;
    std::vector<PassStatistics> statistics;
};

/// The submissions that a shader's exception ended, oldest first. Any thread may call it.
class Failures {
public:
    void add(std::shared_ptr<Submission> submission);
    /// Throws the first exception that has not been thrown yet, if there is one.
    void throw_first();

private:
    std::mutex mutex_;
    std::deque<std::shared_ptr<Submission>> failed_;
};

/// Runs the commands up to the first that throws, and lets go of their resources before the submission counts as done.
std::unique_ptr<executor::Job> make_submission_job(Engine& engine, Failures& failures,
                                                   std::unique_ptr<CommandList> list,
                                                   std::shared_ptr<Submission> submission);

}  // namespace tessera::detail
