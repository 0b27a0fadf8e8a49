// What a command buffer comes down to, and how the queue runs it.
#pragma once

#include <variant>

#include "pipeline/vulkan/commands/captures.hpp"
#include "pipeline/vulkan/objects/fixed_state.hpp"

namespace tessera::vulkan {

struct PassCommand {
    executor::RenderPass pass;
    std::vector<Capture*> captures;
    Uses uses = 0;
};

using Command = std::variant<Task, PassCommand>;

/// In order. Of two passes in a row, the second's geometry may start early where that cannot be seen.
void run_commands(Engine& engine, std::span<Command> commands);

}  // namespace tessera::vulkan
