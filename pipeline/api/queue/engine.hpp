// Runs recorded commands on a device's workers. One thread at a time may use it.
#pragma once

#include <tessera/device.hpp>

#include "pipeline/api/recording/command_list.hpp"
#include "pipeline/executor/executor.hpp"

namespace tessera::detail {

class Engine {
public:
    Engine(Isa isa, unsigned threads, const Tuning& tuning)
        : kernels_(executor::kernels_for(isa)), workers_(threads), executor_(isa, workers_, tuning) {}

    [[nodiscard]] const executor::Kernels& kernels() const { return kernels_; }
    [[nodiscard]] unsigned threads() const { return workers_.count(); }

    /// Throws what a shader threw. `next` is the pass that follows at once, if there is one.
    void run(PassCommand& command, const PassCommand* next);
    void run(const ComputeCommand& command);
    void run(const ByteCopy& copy);
    void run(const ByteClear& clear);
    void run(const TextureCopy& copy);
    void run(const executor::Blit& blit);
    void run(const MipGeneration& generation);

private:
    const executor::Kernels& kernels_;
    executor::Workers workers_;
    executor::Executor executor_;
};

}  // namespace tessera::detail
