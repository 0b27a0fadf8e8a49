#include "pipeline/executor/scheduler.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace tessera::executor {

namespace {

/// How long the background thread leaves a job for its submitter to claim. Each time that it wakes it takes a core from
/// the workers, so it waits ever longer while submitters claim all their jobs.
constexpr std::chrono::microseconds shortest_grace{100}, longest_grace{1600};

}  // namespace

Scheduler::~Scheduler() {
    Lock lock(mutex_);
    help_until(lock, [&] { return finished_ == pushed_; });
    stopping_ = true;
    lock.unlock();
    background_called_.notify_one();
    if (background_.joinable()) background_.join();
}

void Scheduler::help_until(Lock& lock, const auto& done) {
    while (!done()) {
        if (running_) {
            job_finished_.wait(lock);
        } else {
            run_next(lock);
        }
    }
    if (!pending_.empty()) call_background();
}

void Scheduler::run_next(Lock& lock) {
    Pending next = std::move(pending_.front());
    pending_.pop_front();
    running_ = true;
    lock.unlock();
    next.job->run();
    next.job.reset();
    lock.lock();
    running_ = false;
    cost_ -= next.cost;
    ++finished_;
    job_finished_.notify_all();
}

void Scheduler::call_background() {
    if (!std::exchange(background_awake_, true)) background_called_.notify_one();
}

void Scheduler::serve() {
    Lock lock(mutex_);
    for (std::chrono::microseconds grace = shortest_grace; !stopping_;) {
        background_called_.wait(lock, [&] { return background_awake_ || stopping_; });
        const Ticket seen = pushed_;
        background_called_.wait_for(lock, grace, [&] { return stopping_ || hurried_; });
        hurried_ = false;
        const bool unclaimed = finished_ < seen && !running_;
        grace = unclaimed ? shortest_grace : std::min(2 * grace, longest_grace);
        while (unclaimed && !running_ && !pending_.empty()) run_next(lock);
        // While jobs keep coming it stays awake, which spares push() a system call. Otherwise, a thread that is running
        // a job calls again if it leaves any behind.
        background_awake_ = pushed_ != seen || (!running_ && !pending_.empty());
    }
}

void Scheduler::make_room(size_t cost) {
    Lock lock(mutex_);
    if (!background_.joinable()) background_ = std::thread([this] { serve(); });
    help_until(lock, [&] { return finished_ == pushed_ || cost_ + cost <= budget; });
}

Scheduler::Ticket Scheduler::push(std::unique_ptr<Job> job, size_t cost) {
    const Lock lock(mutex_);
    pending_.push_back({std::move(job), cost});
    cost_ += cost;
    call_background();
    return ++pushed_;
}

void Scheduler::wait_for(Ticket ticket) {
    Lock lock(mutex_);
    help_until(lock, [&] { return finished_ >= ticket; });
}

void Scheduler::wait_for_all() {
    Lock lock(mutex_);
    help_until(lock, [&, last = pushed_] { return finished_ >= last; });
}

void Scheduler::wait_for_all_or(const std::function<bool()>& enough) {
    Lock lock(mutex_);
    help_until(lock, [&, last = pushed_] { return finished_ >= last || enough(); });
}

bool Scheduler::wait_until(Ticket ticket, std::chrono::steady_clock::time_point deadline) {
    Lock lock(mutex_);
    if (finished_ < ticket && !running_ && !std::exchange(hurried_, true)) background_called_.notify_one();
    return job_finished_.wait_until(lock, deadline, [&] { return finished_ >= ticket; });
}

bool Scheduler::idle() {
    const Lock lock(mutex_);
    return finished_ == pushed_;
}

}  // namespace tessera::executor
