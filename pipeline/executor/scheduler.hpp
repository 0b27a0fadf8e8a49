// Runs jobs one at a time, in order, on whichever thread is at hand.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

namespace tessera::executor {

class Job {
public:
    Job() = default;
    virtual ~Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    virtual void run() noexcept = 0;
};

/// A thread that waits runs pending jobs itself, so that to submit and wait involves no second thread. A background
/// thread takes the jobs that nobody has come for after a moment. Any thread may call it.
class Scheduler {
public:
    /// Numbers the jobs, from 1.
    using Ticket = uint64_t;
    /// The most that unfinished jobs may cost together, in bytes.
    static constexpr size_t budget = size_t{128} << 20;

    Scheduler() = default;
    /// Finishes every job first.
    ~Scheduler();
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;

    /// Waits until a job of this cost fits in the budget, or would be the only one. Call it before each push().
    void make_room(size_t cost);
    Ticket push(std::unique_ptr<Job> job, size_t cost);

    /// Each returns once the jobs have run and been destroyed.
    void wait_for(Ticket ticket);
    void wait_for_all();
    /// Stops at the first job after which `enough` holds. That is asked under a lock, so it must not call this object.
    void wait_for_all_or(const std::function<bool()>& enough);
    /// Runs no job itself, and so keeps to the deadline. Returns whether the job has run.
    [[nodiscard]] bool wait_until(Ticket ticket, std::chrono::steady_clock::time_point deadline);
    [[nodiscard]] bool idle();

private:
    using Lock = std::unique_lock<std::mutex>;
    struct Pending {
        std::unique_ptr<Job> job;
        size_t cost = 0;
    };

    void help_until(Lock& lock, const auto& done);
    void run_next(Lock& lock);
    void call_background();
    void serve();

    std::mutex mutex_;
    std::condition_variable job_finished_;
    std::condition_variable background_called_;
    std::deque<Pending> pending_;
    Ticket pushed_ = 0;
    Ticket finished_ = 0;
    size_t cost_ = 0;
    bool running_ = false;
    bool background_awake_ = false;
    bool hurried_ = false;  ///< Someone waits who will not run the jobs.
    bool stopping_ = false;
    std::thread background_;
};

}  // namespace tessera::executor
