// Runs render passes. It is bounds-safe and refuses nothing: validation is the API's job.
#pragma once

#include <memory>
#include <tessera/simd/isa.hpp>

#include "pipeline/executor/commands.hpp"
#include "pipeline/executor/workers.hpp"

namespace tessera::executor {

/// One thread at a time may call it. A call returns when its pass is done.
class Executor {
public:
    /// `isa` is one of supported_isas().
    Executor(Isa isa, Workers& workers, const Tuning& tuning);
    ~Executor();
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;

    /// A shader's exception is thrown here. The pass's attachments are then partly drawn, and the executor is usable.
    ///
    /// The geometry of `next`, if given, may run before this pass is done, so it must read nothing that this pass
    /// writes, and write nothing itself. Unless this call throws, the next one must be for that pass.
    void render(const RenderPass& pass, const RenderPass* next = nullptr);

    [[nodiscard]] Workers& workers() const;

private:
    class Renderer;
    std::unique_ptr<Renderer> renderer_;
};

}  // namespace tessera::executor
