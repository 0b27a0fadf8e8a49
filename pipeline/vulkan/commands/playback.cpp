#include "pipeline/vulkan/commands/playback.hpp"

namespace tessera::vulkan {

namespace {

/// Whether the geometry of `next` may run while the tiles of `pass` do. Besides images, it reads only buffers.
bool may_overlap(const PassCommand& pass, const PassCommand& next) {
    return (pass.uses & WritesMemory) == 0 && (next.uses & (WritesMemory | GeometryReadsImages)) == 0;
}

void run_pass(Engine& engine, PassCommand& command, const PassCommand* next) {
    command.pass.stream_targets.clear();
    for (Capture* capture : command.captures) command.pass.stream_targets.push_back(capture->target());
    engine.executor.render(command.pass, next != nullptr && may_overlap(command, *next) ? &next->pass : nullptr);
    for (Capture* capture : command.captures) capture->advance();
}

}  // namespace

void run_commands(Engine& engine, std::span<Command> commands) {
    for (size_t i = 0; i < commands.size(); ++i) {
        if (auto* const pass = std::get_if<PassCommand>(&commands[i])) {
            run_pass(engine, *pass, i + 1 < commands.size() ? std::get_if<PassCommand>(&commands[i + 1]) : nullptr);
        } else {
            std::get<Task>(commands[i])(engine);
        }
    }
}

}  // namespace tessera::vulkan
