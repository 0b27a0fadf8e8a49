#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {

namespace {

constexpr VkColorComponentFlags all_channels = 0xf;

std::string plain_fragment_shader(const Subpass& subpass) {
    std::string outputs, body;
    for (size_t i = 0; i < subpass.colors.size(); ++i) {
        if (subpass.colors[i] == unused) continue;
        const std::string index = std::to_string(i);
        outputs.append("layout(location = ").append(index).append(") out vec4 color").append(index).append(";");
        body.append("color").append(index).append(" = shape.color;");
    }
    return body.empty() ? "" : outputs + "void main() {" + body + "}";
}

VkSampleCountFlagBits samples_of(const Pass& pass, const Subpass& subpass) {
    const uint32_t first = std::min(subpass.depth, subpass.colors.empty() ? unused : std::ranges::min(subpass.colors));
    return first != unused ? pass.attachments[first].image.samples : VK_SAMPLE_COUNT_1_BIT;
}

State first_state(const Pass& pass, const Subpass& subpass) {
    return {
        .assembly = {.sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                     .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .tessellation = {.sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO, .patchControlPoints = 1},
        .viewport = {0, 0, float(pass.size.width), float(pass.size.height), 0, 1},
        .scissor = {{}, pass.size},
        .viewports = {.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                      .viewportCount = 1,
                      .scissorCount = 1},
        .raster = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
        .multisample = {.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                        .rasterizationSamples = samples_of(pass, subpass)},
        .depth = {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                  .depthTestEnable = VK_TRUE,
                  .depthWriteEnable = VK_TRUE,
                  .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL},
        .targets = {subpass.colors.size(), {.colorWriteMask = all_channels}},
        .blend = {.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO}};
}

}  // namespace

VkPipelineColorBlendAttachmentState blend(VkBlendFactor source, VkBlendFactor destination) {
    return {VK_TRUE, source, destination, VK_BLEND_OP_ADD, source, destination, VK_BLEND_OP_ADD, all_channels};
}

VkStencilOpState stencil(VkCompareOp compare, uint32_t reference, VkStencilOp pass) {
    return {.passOp = pass, .compareOp = compare, .compareMask = ~0U, .writeMask = ~0U, .reference = reference};
}

void Pipeline::bind(VkCommandBuffer cmd, const Words& dynamic_offsets) const {
    vkCmdBindPipeline(cmd, point, handle);
    if (sets.empty()) return;
    std::vector<VkDescriptorSet> handles(sets.size());
    std::ranges::transform(sets, handles.begin(), &Set::handle);
    vkCmdBindDescriptorSets(cmd, point, layout, 0, count_of(handles), handles.data(), count_of(dynamic_offsets),
                            dynamic_offsets.data());
}

VkPipelineShaderStageCreateInfo Gpu::stage(VkShaderStageFlagBits bit, const std::string& glsl,
                                           const VkSpecializationInfo* constants) {
    const Words code = compile_glsl(bit, glsl);
    return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            nullptr,
            0,
            bit,
            create<VkShaderModule>({.codeSize = 4 * code.size(), .pCode = code.data()}),
            "main",
            constants};
}

Pipeline Gpu::pipeline(const Pass& pass, const PipelineDesc& desc) {
    const Subpass& subpass = pass.subpasses.at(desc.subpass);
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    uint32_t bit = VK_SHADER_STAGE_VERTEX_BIT;
    for (const std::string& glsl : {desc.vertex, desc.control, desc.evaluation, desc.geometry,
                                    desc.fragment.empty() ? plain_fragment_shader(subpass) : desc.fragment}) {
        if (!glsl.empty()) stages.push_back(stage(VkShaderStageFlagBits(bit), glsl, desc.constants));
        bit <<= 1;
    }

    State state = first_state(pass, subpass);
    state.stages = stages;
    if (!desc.control.empty()) state.assembly.topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
    state.viewports.pViewports = &state.viewport;
    state.viewports.pScissors = &state.scissor;
    VkPipelineVertexInputStateCreateInfo vertices{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO};
    state.info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                  nullptr,
                  0,
                  count_of(stages),
                  state.stages.data(),
                  &vertices,
                  &state.assembly,
                  desc.control.empty() ? nullptr : &state.tessellation,
                  &state.viewports,
                  &state.raster,
                  &state.multisample,
                  &state.depth,
                  &state.blend,
                  &dynamic,
                  layout(desc.sets),
                  pass.handle,
                  desc.subpass,
                  nullptr,
                  -1};
    if (desc.change) desc.change(state);
    vertices = {
        vertices.sType,         nullptr, 0, count_of(state.bindings), state.bindings.data(), count_of(state.attributes),
        state.attributes.data()};
    dynamic = {dynamic.sType, nullptr, 0, count_of(state.dynamic), state.dynamic.data()};
    state.blend.attachmentCount = count_of(state.targets);
    state.blend.pAttachments = state.targets.data();

    VkPipeline handle = nullptr;
    must(vkCreateGraphicsPipelines(device, desc.cache, 1, &state.info, callbacks, &handle));
    for (const VkPipelineShaderStageCreateInfo& each : stages) destroy(each.module);
    return {own(handle, vkDestroyPipeline), state.info.layout, VK_PIPELINE_BIND_POINT_GRAPHICS, desc.sets};
}

Pipeline Gpu::compute_pipeline(const std::string& glsl, const std::vector<Set>& sets, VkPipelineCreateFlags flags,
                               const VkSpecializationInfo* constants, VkPipelineCache cache) {
    const VkComputePipelineCreateInfo info{VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr, flags,
                                           stage(VK_SHADER_STAGE_COMPUTE_BIT, glsl, constants), layout(sets)};
    VkPipeline handle = nullptr;
    must(vkCreateComputePipelines(device, cache, 1, &info, callbacks, &handle));
    destroy(info.stage.module);
    return {own(handle, vkDestroyPipeline), info.layout, VK_PIPELINE_BIND_POINT_COMPUTE, sets};
}

void Gpu::use(const Pipeline& pipeline, const Shape& shape) const {
    pipeline.bind(cmd);
    vkCmdPushConstants(cmd, pipeline.layout, VK_SHADER_STAGE_ALL, 0, sizeof shape, &shape);
}

void Gpu::draw(const Pipeline& pipeline, const Shape& shape, uint32_t vertices, uint32_t instances) const {
    use(pipeline, shape);
    vkCmdDraw(cmd, vertices, instances, 0, 0);
}

void Gpu::bind_vertices(uint32_t binding, const Buffer& buffer, VkDeviceSize offset) const {
    vkCmdBindVertexBuffers(cmd, binding, 1, &buffer.handle, &offset);
}

std::string Gpu::picture_of(const PipelineDesc& desc, const std::function<void(const Pipeline&)>& commands) {
    const Image target = image();
    const Pass only = pass(target);
    const Pipeline made = pipeline(only, desc);
    render(only, [&] { commands ? commands(made) : draw(made); });
    return picture(target);
}

void Gpu::dispatch(const Pipeline& pipeline, uint32_t groups, const Words& dynamic_offsets) const {
    barrier();
    pipeline.bind(cmd, dynamic_offsets);
    vkCmdDispatch(cmd, groups, 1, 1);
    barrier();
}

Words Gpu::evaluate(const std::string& declarations, const std::string& statements, std::vector<Set> sets,
                    const Words& dynamic_offsets) {
    const std::string results = R"(
        layout(set = 0, binding = 0) buffer Results { uint count, words[]; } results;
        uint result_count = 0;
        void put(uint value) { results.words[result_count++] = value; }
        void put(int value) { put(uint(value)); }
        void put(float value) { put(floatBitsToUint(value)); }
        void put(uvec4 value) { put(value.x), put(value.y), put(value.z), put(value.w); }
        void put(ivec4 value) { put(uvec4(value)); }
        void put(vec4 value) { put(floatBitsToUint(value)); }
    )";
    const Buffer output = buffer(Words(1024));
    sets.insert(sets.begin(), set({storage(output)}));
    dispatch(compute_pipeline(results + declarations + "void main() {" + statements + "results.count = result_count; }",
                              sets),
             1, dynamic_offsets);
    const Words words = read(output);
    return {words.begin() + 1, words.begin() + 1 + std::min(words[0], 1023U)};
}

}  // namespace tessera::test
