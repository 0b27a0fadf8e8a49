#include "pipeline/api/queue/submission.hpp"

#include "pipeline/api/device_object.hpp"

namespace tessera {

namespace detail {

namespace {

/// Keeps memory flat in a program whose shaders keep throwing while it never waits.
constexpr size_t most_failures_kept = 256;

class SubmissionJob final : public executor::Job {
public:
    SubmissionJob(Engine& engine, Failures& failures, std::unique_ptr<CommandList> list,
                  std::shared_ptr<Submission> submission)
        : engine_(engine), failures_(failures), list_(std::move(list)), submission_(std::move(submission)) {}

    void run() noexcept override {
        try {
            for (size_t i = 0; i < list_->commands.size(); ++i) {
                std::visit([&](auto& known) { run_at(known, i); }, list_->commands[i]);
            }
            for (Command& command : list_->commands) {
                if (auto* pass = std::get_if<PassCommand>(&command)) {
                    submission_->statistics.push_back(std::move(pass->statistics));
                }
            }
        } catch (...) {
            submission_->error = std::current_exception();
            failures_.add(submission_);
        }
        list_.reset();
        submission_->done = true;
        submission_->done.notify_all();
    }

private:
    void run_at(const auto& command, size_t /*index*/) { engine_.run(command); }
    void run_at(PassCommand& command, size_t index) {
        const bool last = index + 1 == list_->commands.size();
        engine_.run(command, last ? nullptr : std::get_if<PassCommand>(&list_->commands[index + 1]));
    }

    Engine& engine_;
    Failures& failures_;
    std::unique_ptr<CommandList> list_;
    std::shared_ptr<Submission> submission_;
};

}  // namespace

void Failures::add(std::shared_ptr<Submission> submission) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(failed_, [](const auto& earlier) { return earlier->error_thrown.load(); });
    if (failed_.size() < most_failures_kept) failed_.push_back(std::move(submission));
}

void Failures::throw_first() {
    const std::scoped_lock lock(mutex_);
    while (!failed_.empty()) {
        const std::shared_ptr<Submission> first = std::move(failed_.front());
        failed_.pop_front();
        if (!first->error_thrown.exchange(true)) std::rethrow_exception(first->error);
    }
}

std::unique_ptr<executor::Job> make_submission_job(Engine& engine, Failures& failures,
                                                   std::unique_ptr<CommandList> list,
                                                   std::shared_ptr<Submission> submission) {
    return std::make_unique<SubmissionJob>(engine, failures, std::move(list), std::move(submission));
}

}  // namespace detail

bool Fence::ready() const { return detail::object_of(*this, "Fence::ready").done; }

void Fence::wait() const {
    detail::Submission& submission = detail::object_of(*this, "Fence::wait");
    if (const auto device = submission.device.lock()) device->scheduler.wait_for(submission.ticket);
    // Another thread may be destroying the device, and finishing its work as it does.
    submission.done.wait(false);
    if (!submission.error) return;
    submission.error_thrown = true;
    std::rethrow_exception(submission.error);
}

std::vector<PassStatistics> Fence::statistics() const {
    wait();
    return detail::Access::pointer(*this)->statistics;
}

}  // namespace tessera
