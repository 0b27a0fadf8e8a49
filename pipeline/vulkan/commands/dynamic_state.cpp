#include "pipeline/vulkan/commands/command_buffer.hpp"

namespace tessera::vulkan {

namespace {

/// Calls set(face, side) for the front, the back or both.
void for_each_face(DrawRecorder& draws, VkStencilFaceFlags faces, auto set) {
    if ((faces & VK_STENCIL_FACE_FRONT_BIT) != 0) set(draws.dynamic.depth_stencil.stencil_front, 0);
    if ((faces & VK_STENCIL_FACE_BACK_BIT) != 0) set(draws.dynamic.depth_stencil.stencil_back, 1);
}

}  // namespace

void cmd_set_viewport(VkCommandBuffer commands, uint32_t, uint32_t, const VkViewport* viewport) {
    DrawRecorder& draws = commands->recording().draws;
    draws.set(draws.dynamic.viewport, viewport_of(*viewport));
}

void cmd_set_scissor(VkCommandBuffer commands, uint32_t, uint32_t, const VkRect2D* scissor) {
    DrawRecorder& draws = commands->recording().draws;
    draws.set(draws.dynamic.scissor, rect_of(*scissor));
}

/// No pipeline can turn stippling on, so nothing reads the pattern.
void cmd_set_line_stipple_ext(VkCommandBuffer, uint32_t, uint16_t) {}

void cmd_set_line_width(VkCommandBuffer commands, float width) {
    DrawRecorder& draws = commands->recording().draws;
    draws.set(draws.dynamic.primitive.line_width, width);
}

void cmd_set_depth_bias(VkCommandBuffer commands, float constant, float clamp, float slope_scale) {
    DrawRecorder& draws = commands->recording().draws;
    DepthBias& bias = draws.dynamic.depth_stencil.bias;
    draws.set(bias.constant, constant);
    draws.set(bias.clamp, clamp);
    draws.set(bias.slope_scale, slope_scale);
}

void cmd_set_blend_constants(VkCommandBuffer commands, const float color[4]) {
    DrawRecorder& draws = commands->recording().draws;
    draws.set(draws.dynamic.blend_constant, {color[0], color[1], color[2], color[3]});
}

/// Without the feature depthBounds, no pipeline can turn on the test that these are for.
void cmd_set_depth_bounds(VkCommandBuffer, float, float) {}

void cmd_set_stencil_compare_mask(VkCommandBuffer commands, VkStencilFaceFlags faces, uint32_t mask) {
    DrawRecorder& draws = commands->recording().draws;
    for_each_face(draws, faces, [&](StencilFace& face, size_t) { draws.set(face.read_mask, uint8_t(mask)); });
}

void cmd_set_stencil_write_mask(VkCommandBuffer commands, VkStencilFaceFlags faces, uint32_t mask) {
    DrawRecorder& draws = commands->recording().draws;
    for_each_face(draws, faces, [&](StencilFace& face, size_t) { draws.set(face.write_mask, uint8_t(mask)); });
}

void cmd_set_stencil_reference(VkCommandBuffer commands, VkStencilFaceFlags faces, uint32_t reference) {
    DrawRecorder& draws = commands->recording().draws;
    for_each_face(draws, faces, [&](StencilFace&, size_t side) {
        draws.set(draws.dynamic.stencil_reference[side], uint8_t(reference));
    });
}

/// The group has one device, so every valid mask is the same.
void cmd_set_device_mask(VkCommandBuffer, uint32_t) {}

}  // namespace tessera::vulkan
