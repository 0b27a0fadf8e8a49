#include "pipeline/executor/executor.hpp"

#include <stdexcept>

namespace tessera::executor {

class Executor::Renderer {};
Executor::Executor(Isa, Workers&, const Tuning&) {}
Executor::~Executor() = default;
void Executor::render(const RenderPass&) { throw std::logic_error("render passes are not built yet"); }

}  // namespace tessera::executor
