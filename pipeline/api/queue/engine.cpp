#include "pipeline/api/queue/engine.hpp"

#include "pipeline/executor/transfer/blocks.hpp"
#include "pipeline/executor/transfer/mipmaps.hpp"

namespace tessera::detail {

namespace {

/// Whether the geometry of `next` may run while the tiles of `pass` do. Besides textures, it reads only buffers. A pass
/// that asks for statistics runs alone, so that its time is its own.
bool may_overlap(const PassCommand& pass, const PassCommand& next) {
    return !pass.writes_memory && !next.writes_memory && !next.geometry_reads_textures &&
           pass.statistics.draws.empty() && next.statistics.draws.empty();
}

}  // namespace

void Engine::run(PassCommand& command, const PassCommand* next) {
    for (uint64_t* query : command.queries) *query = 0;
    command.pass.counters = &command.statistics;
    for (size_t i = 0; i < command.statistics.draws.size(); ++i) {
        command.pass.draws[i].counters = &command.statistics.draws[i];
    }
    executor_.render(command.pass, next != nullptr && may_overlap(command, *next) ? &next->pass : nullptr);
}

void Engine::run(const ComputeCommand& command) {
    for (const executor::Dispatch& dispatch : command.dispatches) executor::run_dispatch(workers_, dispatch);
}

void Engine::run(const ByteCopy& copy) { executor::copy_bytes(workers_, copy.from, copy.to); }
void Engine::run(const ByteClear& clear) { executor::fill_bytes(workers_, clear.bytes, 0); }

void Engine::run(const TextureCopy& copy) {
    executor::copy_texels(workers_, copy);
    if (copy.written.image != nullptr) executor::decode_blocks(workers_, copy.written);
}

void Engine::run(const executor::Blit& blit) { executor::blit_image(executor_, kernels_, blit); }
void Engine::run(const MipGeneration& generation) { executor::generate_mipmaps(workers_, kernels_, *generation.image); }

}  // namespace tessera::detail
