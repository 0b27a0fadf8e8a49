// Dispatches that start anywhere, and waits with a deadline.
#include <doctest/doctest.h>

#include <future>
#include <set>

#include "pipeline/executor/dispatch.hpp"
#include "pipeline/executor/scheduler.hpp"

namespace tessera::executor {
namespace {

using Triple = std::array<uint32_t, 3>;

struct SeenGroups {
    std::mutex mutex;
    std::multiset<Triple> ids;
    std::set<Triple> counts;
};

void note_groups(const ShaderBatch& batch) {
    auto& seen = *static_cast<SeenGroups*>(batch.bindings[0].data);
    const std::scoped_lock lock(seen.mutex);
    for (size_t p = 0; p < batch.packets; ++p) {
        const auto& group = *reinterpret_cast<const Workgroup*>(batch.inputs[p].lane);
        seen.ids.insert(group.id);
        seen.counts.insert(group.count);
    }
}

TEST_CASE("a dispatch's base moves the workgroups' ids, and not their count") {
    Workers workers(2);
    SeenGroups seen;
    const Binding binding{&seen, sizeof seen};
    run_dispatch(workers, {.function = note_groups, .bindings = &binding, .count = {50, 3, 2}, .base = {7, 0, 100}});
    std::multiset<Triple> expected;
    for (uint32_t i = 0; i < 300; ++i) expected.insert({7 + i % 50, i / 50 % 3, 100 + i / 150});
    CHECK(seen.ids == expected);
    CHECK(seen.counts == std::set{Triple{50, 3, 2}});
}

class GatedJob final : public Job {
public:
    GatedJob(std::shared_future<void> gate, std::thread::id& runner) : gate_(std::move(gate)), runner_(runner) {}
    void run() noexcept override {
        gate_.wait();
        runner_ = std::this_thread::get_id();
    }

private:
    std::shared_future<void> gate_;
    std::thread::id& runner_;
};

TEST_CASE("a wait with a deadline gives up while the job is held, and leaves the work to another thread") {
    using Clock = std::chrono::steady_clock;
    std::thread::id runner;
    Scheduler scheduler;
    CHECK(scheduler.wait_until(0, Clock::now()));
    for (int round = 0; round < 20; ++round) {
        std::promise<void> gate;
        scheduler.make_room(1);
        const Scheduler::Ticket ticket = scheduler.push(std::make_unique<GatedJob>(gate.get_future(), runner), 1);
        CHECK_FALSE(scheduler.wait_until(ticket, Clock::now() + std::chrono::microseconds(20 * round)));
        gate.set_value();
        CHECK(scheduler.wait_until(ticket, Clock::time_point::max()));
        CHECK(runner != std::this_thread::get_id());
        CHECK(scheduler.wait_until(ticket, Clock::time_point::min()));
    }
}

}  // namespace
}  // namespace tessera::executor
