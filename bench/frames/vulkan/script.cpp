#include "bench/frames/vulkan/script.hpp"

#include <utility>

#include "bench/frames/vulkan/descriptors.hpp"
#include "bench/frames/vulkan/pipelines.hpp"
#include "bench/frames/vulkan/render_pass.hpp"

namespace tessera::bench::vulkan {

namespace {

VkRect2D to_rect(const Rect& rect) { return {{rect.x, rect.y}, {rect.width, rect.height}}; }

/// Vulkan's y points down, so a negative height gives Tessera's picture.
VkViewport to_viewport(const Viewport& view) {
    return {view.x, view.y + view.height, view.width, -view.height, view.min_depth, view.max_depth};
}

/// Notes `value` as current, and tells whether it was not.
template <class T>
bool changes(std::optional<T>& current, const T& value) {
    return std::exchange(current, value) != value;
}

class ScriptWriter {
public:
    ScriptWriter(LogicalDevice& device, Resources& resources, const Frame& frame)
        : device_(device), resources_(resources), frame_(frame), descriptors_(device, resources) {}

    Script write() && {
        for (const Pass& pass : frame_.passes) write_pass(pass);
        return std::move(script_);
    }

private:
    struct Bound {
        std::optional<VkPipeline> pipeline;
        std::optional<Bindings> bindings;
        std::optional<Viewport> viewport;
        std::optional<Rect> scissor;
        std::optional<std::array<float, 4>> blend_constant;
        std::optional<uint8_t> stencil_reference;
        std::optional<std::vector<VertexSource>> vertices;
        std::optional<IndexSource> indices;
    };

    void call(auto function, const auto&... arguments) {
        script_.emplace_back([=](VkCommandBuffer commands) { function(commands, arguments...); });
    }

    void write_pass(const Pass& pass) {
        const Target target = make_target(device_, resources_, frame_, pass);
        const VkRect2D area = to_rect(pass.area.value_or(bounds_of(frame_, pass)));
        script_.emplace_back([target, area](VkCommandBuffer commands) {
            const VkRenderPassBeginInfo begin{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                              .renderPass = target.pass,
                                              .framebuffer = target.framebuffer,
                                              .renderArea = area,
                                              .clearValueCount = count(target.clears),
                                              .pClearValues = target.clears.data()};
            vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
        });
        for (uint32_t index = 0; index < pass.subpasses.size(); ++index) {
            if (index > 0) call(vkCmdNextSubpass, VK_SUBPASS_CONTENTS_INLINE);
            write_subpass(pass, index, target);
        }
        call(vkCmdEndRenderPass);
        call(full_barrier);
    }

    void write_subpass(const Pass& pass, uint32_t index, const Target& target) {
        const SubpassDraws& subpass = pass.subpasses[index];
        const Rect bounds = bounds_of(frame_, pass);
        std::vector<VkImageView> inputs(subpass.attachments.inputs.size());
        for (size_t i = 0; i < inputs.size(); ++i) inputs[i] = target.views.at(subpass.attachments.inputs[i]);

        bound_ = {};
        std::map<std::pair<PipelineId, VkPipelineLayout>, VkPipeline> pipelines;
        for (const Draw& draw : subpass.draws) {
            const Bindings bindings = descriptors_.bindings(draw, inputs);
            VkPipeline& pipeline = pipelines[{draw.pipeline, bindings.layout}];
            if (pipeline == VK_NULL_HANDLE) {
                pipeline =
                    make_pipeline(device_, frame_.pipelines.at(draw.pipeline), {bindings.layout, target.pass, index});
            }
            if (changes(bound_.pipeline, pipeline)) call(vkCmdBindPipeline, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
            set_dynamic_state(draw, bounds, pass.area.value_or(bounds));
            bind_resources(bindings);
            bind_geometry(draw.geometry);
            add_draw(draw.geometry);
        }
    }

    void set_dynamic_state(const Draw& draw, const Rect& bounds, const Rect& area) {
        if (const Viewport viewport = viewport_of(draw, bounds); changes(bound_.viewport, viewport)) {
            call([value = to_viewport(viewport)](VkCommandBuffer to) { vkCmdSetViewport(to, 0, 1, &value); });
        }
        if (const Rect scissor = intersection(draw.scissor.value_or(bounds), area); changes(bound_.scissor, scissor)) {
            call([value = to_rect(scissor)](VkCommandBuffer to) { vkCmdSetScissor(to, 0, 1, &value); });
        }
        if (changes(bound_.blend_constant, draw.blend_constant)) {
            call([value = draw.blend_constant](VkCommandBuffer to) { vkCmdSetBlendConstants(to, value.data()); });
        }
        if (changes(bound_.stencil_reference, draw.stencil_reference)) {
            call(vkCmdSetStencilReference, VK_STENCIL_FACE_FRONT_AND_BACK, draw.stencil_reference);
        }
    }

    void bind_resources(const Bindings& bindings) {
        if (bindings.set == VK_NULL_HANDLE || !changes(bound_.bindings, bindings)) return;
        script_.emplace_back([bindings](VkCommandBuffer commands) {
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, bindings.layout, 0, 1, &bindings.set,
                                    count(bindings.offsets), bindings.offsets.data());
        });
    }

    void bind_geometry(const Geometry& geometry) {
        if (const auto& indices = geometry.indices; indices && changes(bound_.indices, *indices)) {
            call(vkCmdBindIndexBuffer, resources_.buffer(indices->buffer), 0, VkIndexType(indices->format));
        }
        if (geometry.vertices.empty() || !changes(bound_.vertices, geometry.vertices)) return;
        std::vector<VkBuffer> buffers;
        std::vector<VkDeviceSize> offsets;
        for (const auto& [buffer, offset] : geometry.vertices) {
            buffers.push_back(resources_.buffer(buffer));
            offsets.push_back(offset);
        }
        script_.emplace_back([buffers, offsets](VkCommandBuffer commands) {
            vkCmdBindVertexBuffers(commands, 0, count(buffers), buffers.data(), offsets.data());
        });
    }

    void add_draw(const Geometry& g) {
        if (g.indirect) {
            call(vkCmdDrawIndirect, resources_.buffer(*g.indirect), 0, 1, 0);
        } else if (g.indices) {
            call(vkCmdDrawIndexed, g.count, g.instances, g.first, g.base_vertex, g.first_instance);
        } else {
            call(vkCmdDraw, g.count, g.instances, g.first, g.first_instance);
        }
    }

    LogicalDevice& device_;
    Resources& resources_;
    const Frame& frame_;
    Descriptors descriptors_;
    Bound bound_;
    Script script_;
};

}  // namespace

Script write_script(LogicalDevice& device, Resources& resources, const Frame& frame) {
    return ScriptWriter(device, resources, frame).write();
}

}  // namespace tessera::bench::vulkan
