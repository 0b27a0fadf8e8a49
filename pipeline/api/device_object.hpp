// The object behind a Device and its Queue.
#pragma once

#include <memory>
#include <mutex>

#include "pipeline/api/queue/engine.hpp"
#include "pipeline/api/queue/submission.hpp"
#include "pipeline/api/recording/write_log.hpp"
#include "pipeline/executor/scheduler.hpp"

namespace tessera::detail {

/// Only the user's handles own it, so it is never destroyed by a job, on the thread that it has to join.
struct DeviceObject {
    static constexpr std::string_view noun = "device or queue";

    DeviceObject(Isa its_isa, const DeviceDescriptor& descriptor)
        : isa(its_isa), engine(its_isa, descriptor.threads, descriptor.tuning) {}

    const Id id = new_id();
    const Isa isa;
    /// Shared with recordings, which may outlive the device.
    const std::shared_ptr<executor::ScratchPool> scratch_pool = std::make_shared<executor::ScratchPool>();
    const std::shared_ptr<executor::MemoryPool> upload_pool = std::make_shared<executor::MemoryPool>();
    const std::shared_ptr<OpenLogs> open_logs = std::make_shared<OpenLogs>();

    /// Held while work takes its place in the queue. Whoever holds it and finds the scheduler idle has the engine and
    /// all resources to itself.
    std::mutex order;
    Engine engine;
    Failures failures;
    executor::Scheduler scheduler;  ///< Last, because its destructor runs jobs that use the rest.
};

}  // namespace tessera::detail
