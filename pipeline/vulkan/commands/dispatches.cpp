#include "pipeline/executor/dispatch.hpp"
#include "pipeline/vulkan/commands/command_buffer.hpp"

namespace tessera::vulkan {

namespace {

void add_dispatch(Recording& recording, executor::Dispatch dispatch) {
    Bindings& bindings = recording.bindings(VK_PIPELINE_BIND_POINT_COMPUTE);
    bindings.refresh(recording.arena());
    dispatch.function = bindings.executable().compute_function;
    dispatch.bindings = bindings.table();
    if (dispatch.function == nullptr) refuse("a dispatch is recorded with a graphics pipeline");
    recording.add([=](Engine& engine) { executor::run_dispatch(engine.workers, dispatch); });
}

}  // namespace

void cmd_dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
    add_dispatch(commands->recording(), {.count = {x, y, z}});
}

void cmd_dispatch_base(VkCommandBuffer commands, uint32_t base_x, uint32_t base_y, uint32_t base_z, uint32_t x,
                       uint32_t y, uint32_t z) {
    add_dispatch(commands->recording(), {.count = {x, y, z}, .base = {base_x, base_y, base_z}});
}

void cmd_dispatch_indirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset) {
    add_dispatch(commands->recording(), {.indirect = buffer->at(offset, sizeof(VkDispatchIndirectCommand))});
}

}  // namespace tessera::vulkan
