// Mistakes that Vulkan leaves undefined, and that Tessera reports rather than crash on.
#include "tests/vulkan/rig/gpu.hpp"
#include "tests/vulkan/rig/process.hpp"

namespace tessera::test {
namespace {

struct Mistakes : Gpu {
    Mistakes() : Gpu({.validate = false}) {}

    /// The mistake's own call, or else the end of its command buffer, must fail, and one line must name the cause.
    void refused(const std::string& cause, const std::function<void()>& mistake, VkResult expected = VK_ERROR_UNKNOWN) {
        finish();
        VkResult result = VK_SUCCESS;
        const std::string printed = errors_printed_by([&] {
            try {
                mistake();
                result = vkEndCommandBuffer(cmd);
            } catch (const VulkanError& error) {
                result = error.result;
            }
        });
        INFO("expected \"", cause, "\" in \"", printed, "\"");
        CHECK(result == expected);
        CHECK(printed.starts_with("Tessera: "));
        CHECK(printed.find(cause) < printed.find('\n'));
        CHECK(std::ranges::count(printed, '\n') == 1);
        cmd = begin();
    }
    void begin_pass(const Pass& begun) const {
        const VkRenderPassBeginInfo info{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, begun.handle,
                                         begun.framebuffer, cells(0, 0, 4, 4)};
        vkCmdBeginRenderPass(cmd, &info, VK_SUBPASS_CONTENTS_INLINE);
    }

    Image color = image();
    Pass only = pass({.attachments = {{color, load}}});
    Buffer words = buffer(Words(4));
};

#define MISTAKE_TEST(name) TEST_CASE_FIXTURE(Mistakes, "mistakes are named: " name* doctest::skip(!on_tessera()))

MISTAKE_TEST("what is not supported") {
    refused("format ASTC_4x4_UNORM_BLOCK is not supported", [&] { image({VK_FORMAT_ASTC_4x4_UNORM_BLOCK}); });
    refused("has 8 samples", [&] { image({.samples = VK_SAMPLE_COUNT_8_BIT}); });
    refused("pipelineStatisticsQuery",
            [&] { create<VkQueryPool>({.queryType = VK_QUERY_TYPE_PIPELINE_STATISTICS, .queryCount = 1}); });
    refused("samplerYcbcrConversion", [&] {
        const VkSamplerYcbcrConversionCreateInfo info{VK_STRUCTURE_TYPE_SAMPLER_YCBCR_CONVERSION_CREATE_INFO};
        VkSamplerYcbcrConversion conversion = nullptr;
        must(vkCreateSamplerYcbcrConversion(device, &info, nullptr, &conversion));
    });
    refused("sparse", [&] { must(vkQueueBindSparse(queue, 0, nullptr, nullptr)); });
    refused("VkFilter 1000015000", [&] { sampler({.magFilter = VK_FILTER_CUBIC_EXT}); });
    refused("dynamic state 1000267000",
            [&] { pipeline(only, {.change = [](State& state) { state.dynamic = {VK_DYNAMIC_STATE_CULL_MODE}; }}); });
    refused("Float64", [&] { evaluate("", "put(float(double(results.count) / 3));"); });
}

MISTAKE_TEST("the environment") {
    for (const auto& [name, value] :
         {std::pair{"TESSERA_THREADS", "3x"}, {"TESSERA_THREADS", "99999"}, {"TESSERA_ISA", "mmx"}}) {
        const Variable wrong(name, value);
        refused(name, [] { Device({.validate = false}); }, VK_ERROR_INITIALIZATION_FAILED);
    }
}

MISTAKE_TEST("memory and its ranges") {
    refused("bound at offset 256 of memory that has 512",
            [&] { must(vkBindBufferMemory(device, unbound_buffer(300), memory(512).handle, 256)); });
    refused("16 bytes at offset 4 of a buffer that has 16", [&] { vkCmdFillBuffer(cmd, words.handle, 4, 16, 0); });
    refused("that has 0 bound", [&] { vkCmdUpdateBuffer(cmd, unbound_buffer(4), 0, 4, &red); });
    refused("of a buffer that has 16",
            [&] { copy(color, words, {{.imageSubresource = color_layers(), .imageExtent = {4, 2, 1}}}); });
    refused("of a buffer that has 16",
            [&] { render(only, [&] { use(pipeline(only)), vkCmdDrawIndirect(cmd, words.handle, 0, 2, 16); }); });
    refused("before memory is bound", [&] { clear(unbound_image({}), clear_to(red)); });
    refused("level 1 and layer 0", [&] { view(color, {.level = 1}); });
    refused("reaches 69 along axis 1",
            [&] { copy(words, color, {{0, 0, 0, color_layers(), {0, side - 1, 0}, {1, 2, 1}}}); });
    refused("but their pool has 2", [&] { vkCmdResetQueryPool(cmd, create<VkQueryPool>({.queryCount = 2}), 1, 2); });
}

MISTAKE_TEST("layouts and descriptors") {
    const Set one = set({storage(words)}), moving = set({dynamic(storage(words))});
    const std::string writing = "layout(binding = 0) buffer B { uint n; }; void main() { n = 1; }";
    refused("a pipeline layout has 99 sets", [&] { layout(std::vector(99, one)); });
    refused("uses descriptor set 0, but its pipeline's layout has 0", [&] { compute_pipeline(writing, {}); });
    refused("a buffer at set 0, binding 0", [&] { compute_pipeline(writing, {set({sampled(color)})}); });
    refused("takes 1 dynamic offsets", [&] { compute_pipeline(writing, {moving}).bind(cmd); });
    refused("uses descriptor set 0, but none", [&] {
        vkCmdBindPipeline(cmd, VK_PIPELINE_BIND_POINT_COMPUTE, compute_pipeline(writing, {one}).handle);
        vkCmdDispatch(cmd, 1, 1, 1);
    });
    refused("push constants end at byte 1028",
            [&] { vkCmdPushConstants(cmd, layout({}), VK_SHADER_STAGE_ALL, 1024, 4, &red); });
    refused("bytes of push constants",
            [&] { evaluate("layout(push_constant) uniform P { uint many[999]; };", "put(many[998]);"); });
    // An update has no result to give.
    refused("binding 5 is used", [&] { update(one, 5, 0, {storage(words)}); }, VK_SUCCESS);
    refused("run past the end", [&] { update(one, 0, 0, {storage(words), storage(words)}); }, VK_SUCCESS);
}

MISTAKE_TEST("pipelines") {
    refused("no vertex shader", [&] { pipeline(only, {.vertex = ""}); });
    refused("vertex binding 99", [&] { pipeline(only, {.change = [](State& state) { state.bindings = {{99}}; }}); });
    refused("\"absent\"", [&] { pipeline(only, {.change = [](State& state) { state.stages[0].pName = "absent"; }}); });
    refused("SPIR-V", [&] {
        const Words noise = counting(20);
        VkShaderModule module = create<VkShaderModule>({.codeSize = 80, .pCode = noise.data()});
        pipeline(only, {.change = [&](State& state) { state.stages[0].module = module; }});
    });
    refused("before its pipeline is bound", [&] { vkCmdDispatch(cmd, 1, 1, 1); });
    refused("before its pipeline is bound", [&] { render(only, [&] { vkCmdDraw(cmd, 3, 1, 0, 0); }); });
    refused("with a graphics pipeline", [&] {
        vkCmdBindPipeline(cmd, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline(only).handle);
        vkCmdDispatch(cmd, 1, 1, 1);
    });
}

MISTAKE_TEST("render passes") {
    const Pass two = pass({.attachments = {{color, load}}, .subpasses = {{.colors = {0}}, {.colors = {0}}}});
    refused("of 1 and of 4 samples", [&] { pass({.attachments = {{color}, {image({.samples = four_samples})}}}); });
    refused("smaller than its framebuffer", [&] { pass({.attachments = {{color}}, .layers = 2}); });
    refused("with a framebuffer of 0", [&] { begin_pass({only, only.handle, pass(PassDesc{}).framebuffer}); });
    refused("outside one", [&] { draw(pipeline(only)); });
    refused("within another", [&] { begin_pass(only), begin_pass(only); });
    refused("subpass 1 begins", [&] { render(only, [&] { next(); }); });
    refused("before its last subpass", [&] { render(two, {}); });
    refused("ends within a render pass", [&] { begin_pass(only); });
    refused("is not active",
            [&] { render(only, [&] { EXTENSION(vkCmdEndTransformFeedbackEXT)(cmd, 0, 0, nullptr, nullptr); }); });
}

MISTAKE_TEST("command buffers") {
    refused("vkEndCommandBuffer has not succeeded", [&] { submit({cmd}); });
    refused("outside vkBeginCommandBuffer", [&] { vkCmdFillBuffer(record([] {}), words.handle, 0, 4, 0); }, VK_SUCCESS);
    CHECK(picture_of({}) == all('w'));
}

#undef MISTAKE_TEST

}  // namespace
}  // namespace tessera::test
