// Push constants, specialisation constants, entry points and pipeline caches.
#include <bit>
#include <thread>

#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

GPU_TEST("push constants are updated in parts, up to the limit, and each dispatch keeps its own") {
    const uint32_t size = limits.maxPushConstantsSize;
    const Buffer log = buffer(Words(7));
    const Set output = set({storage(log)});
    const VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0, size};
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = stage(VK_SHADER_STAGE_COMPUTE_BIT,
                       "layout(push_constant) uniform Words { uint words[" + std::to_string(size / 4) + R"(]; };
            layout(binding = 0) buffer Log { uint count, entries[]; };
            void main() { entries[count++] = words[0]; entries[count++] = words[words[0]]; entries[count++] = words[words.length() - 1]; })"),
        .layout = create<VkPipelineLayout>({.setLayoutCount = 1,
                                            .pSetLayouts = &output.layout,
                                            .pushConstantRangeCount = 1,
                                            .pPushConstantRanges = &range})};
    Pipeline logging{nullptr, info.layout, VK_PIPELINE_BIND_POINT_COMPUTE, {output}};
    must(vkCreateComputePipelines(device, nullptr, 1, &info, nullptr, &logging.handle));
    own(logging.handle, vkDestroyPipeline);

    vkCmdPushConstants(cmd, info.layout, range.stageFlags, 0, size, counting(size / 4, 5).data());
    dispatch(logging);
    vkCmdPushConstants(cmd, info.layout, range.stageFlags, 20, 4, Words{77}.data());
    vkCmdPushConstants(cmd, info.layout, range.stageFlags, size - 4, 4, Words{88}.data());
    dispatch(logging);
    CHECK(read(log) == Words{6, 5, 10, size / 4 + 4, 5, 77, 88});
}

GPU_TEST("stages have their own ranges of push constants") {
    const std::array<VkPushConstantRange, 2> ranges{
        {{VK_SHADER_STAGE_FRAGMENT_BIT, 16, 16}, {VK_SHADER_STAGE_VERTEX_BIT, 64, 4}}};
    VkPipelineLayout split =
        create<VkPipelineLayout>({.pushConstantRangeCount = 2, .pPushConstantRanges = ranges.data()});
    const PipelineDesc desc{
        .vertex = R"(
        layout(push_constant) uniform Row { layout(offset = 64) float row; };
        void main() { gl_Position = vec4(gl_VertexIndex == 1 ? 9 : -1, gl_VertexIndex == 2 ? 9 : row / 2 - 1, 0, 1); })",
        .fragment = paint("tint", "layout(push_constant) uniform Tint { layout(offset = 16) vec4 tint; };"),
        .change = [&](State& state) { state.info.layout = split; }};
    CHECK(picture_of(desc, [&](const Pipeline& rows) {
              rows.bind(cmd);

              vkCmdPushConstants(cmd, split, VK_SHADER_STAGE_VERTEX_BIT, 64, 4, Floats{1}.data());
              vkCmdPushConstants(cmd, split, VK_SHADER_STAGE_FRAGMENT_BIT, 16, 16, &red);

              vkCmdDraw(cmd, 3, 1, 0, 0);
              vkCmdPushConstants(cmd, split, VK_SHADER_STAGE_VERTEX_BIT, 64, 4, Floats{3}.data());
              vkCmdPushConstants(cmd, split, VK_SHADER_STAGE_FRAGMENT_BIT, 20, 4, Floats{1}.data());
              vkCmdDraw(cmd, 3, 1, 0, 0);
          }) == ".... rrrr rrrr yyyy");
}

GPU_TEST("specialisation sets constants of each type, array lengths and the workgroup's size") {
    const std::string glsl = R"(
        layout(local_size_x_id = 9) in;
        layout(constant_id = 3) const bool flag = false;
        layout(constant_id = 700) const int size = 1;
        layout(constant_id = 1) const float scale = 1;
        layout(constant_id = 2) const uint untouched = 42;
        const int twice = 2 * size - 1;
        shared uint cells[twice];
        layout(binding = 0) buffer Results { uint invocations, rest[4]; };
        void main() { atomicAdd(invocations, 1); rest = uint[](uint(flag), cells.length(), uint(scale * 10), untouched); })";
    const Words data{0, std::bit_cast<uint32_t>(2.5F), 7, VK_TRUE, 24};
    const std::array<VkSpecializationMapEntry, 5> entries{{{700, 8, 4}, {1, 4, 4}, {55, 0, 1}, {3, 12, 4}, {9, 16, 4}}};
    const VkSpecializationInfo constants{count_of(entries), entries.data(), 4 * data.size(), data.data()};
    const Buffer special = buffer(Words(5)), plain = buffer(Words(5));
    dispatch(compute_pipeline(glsl, {set({storage(special)})}, 0, &constants));
    dispatch(compute_pipeline(glsl, {set({storage(plain)})}));
    CHECK(read(special) == Words{24, 1, 13, 25, 42});
    CHECK(read(plain) == Words{1, 0, 1, 10, 42});
}

GPU_TEST("each stage of a graphics pipeline has its own specialisation") {
    const VkSpecializationMapEntry entry{0, 0, 4};
    const std::array<int, 2> values{1, 2};
    const VkSpecializationInfo one{1, &entry, 4, values.data()}, two{1, &entry, 4, &values[1]};
    const std::string constant = "layout(constant_id = 0) const int n = 0;";
    const PipelineDesc desc{.vertex = constant + "void main() { gl_Position = corner() + vec4(n, 0, 0, 0) / 2; }",
                            .fragment = paint("colors[n]", constant),
                            .constants = &one,
                            .change = [&](State& state) { state.stages[1].pSpecializationInfo = &two; }};
    CHECK(picture_of(desc) == ".bbb .bbb .bbb .bbb");
}

GPU_TEST("one call makes several pipelines, from an entry point of any name and in any order of stages") {
    Words code = compile_glsl(VK_SHADER_STAGE_FRAGMENT_BIT, paint("green"));
    std::ranges::replace(code, std::bit_cast<uint32_t>(std::array{'m', 'a', 'i', 'n'}),
                         std::bit_cast<uint32_t>(std::array{'t', 'i', 'n', 't'}));
    VkShaderModule renamed = create<VkShaderModule>({.codeSize = 4 * code.size(), .pCode = code.data()});
    CHECK(picture_of({.change = [&](State& state) {
              state.stages[1].module = renamed;
              state.stages[1].pName = "tint";
              std::swap(state.stages[0], state.stages[1]);
          }}) == all('g'));

    const Buffer number = buffer(Words{1});
    const std::vector sets{set({storage(number)})};
    const std::string block = "layout(binding = 0) buffer N { uint n; };";
    const std::array<VkComputePipelineCreateInfo, 2> infos{
        {{VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr, VK_PIPELINE_CREATE_ALLOW_DERIVATIVES_BIT,
          stage(VK_SHADER_STAGE_COMPUTE_BIT, block + "void main() { n += 2; }"), layout(sets), nullptr, -1},
         {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr, VK_PIPELINE_CREATE_DERIVATIVE_BIT,
          stage(VK_SHADER_STAGE_COMPUTE_BIT, block + "void main() { n *= 5; }"), layout(sets), nullptr, 0}}};
    std::array<VkPipeline, 2> handles{};
    must(vkCreateComputePipelines(device, nullptr, 2, infos.data(), nullptr, handles.data()));
    for (VkPipeline handle : handles) {
        dispatch({own(handle, vkDestroyPipeline), infos[0].layout, VK_PIPELINE_BIND_POINT_COMPUTE, sets});
    }
    CHECK(read(number) == Words{15});
}

struct Caches : Gpu {
    VkPipelineCache cache_from(const Bytes& data) {
        return create<VkPipelineCache>({.initialDataSize = data.size(), .pInitialData = data.data()});
    }
    Bytes saved(VkPipelineCache cache) const {
        size_t size = 0;
        must(vkGetPipelineCacheData(device, cache, &size, nullptr));
        Bytes data(size);
        must(vkGetPipelineCacheData(device, cache, &size, data.data()));
        data.resize(size);
        return data;
    }
    void check_draws(VkPipelineCache cache, const std::string& color) {
        CHECK(picture_of({.fragment = paint(color), .cache = cache}) == all(color[0]));
    }
};

TEST_CASE_FIXTURE(Caches, "a cache's data starts with the header that names the device") {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    VkPipelineCache cache = cache_from({});
    check_draws(cache, "red");
    const Bytes data = saved(cache);
    REQUIRE(data.size() >= 32);
    CHECK(reinterpret<uint32_t>(Bytes(data.begin(), data.begin() + 16)) ==
          Words{32, VK_PIPELINE_CACHE_HEADER_VERSION_ONE, properties.vendorID, properties.deviceID});
    CHECK(std::memcmp(&data[16], properties.pipelineCacheUUID, VK_UUID_SIZE) == 0);
}

TEST_CASE_FIXTURE(Caches, "caches are saved, loaded and merged") {
    const std::array sources{cache_from({}), cache_from({})};
    check_draws(sources[0], "red");
    check_draws(sources[1], "green");
    VkPipelineCache merged = cache_from(saved(sources[0]));
    CHECK(saved(merged).size() == saved(sources[0]).size());
    must(vkMergePipelineCaches(device, merged, 2, sources.data()));
    const Bytes data = saved(merged);
    CHECK(data.size() >= saved(sources[1]).size());
    VkPipelineCache loaded = cache_from(data);
    check_draws(loaded, "green");
    check_draws(loaded, "red");
    CHECK(saved(loaded).size() == data.size());
}

TEST_CASE_FIXTURE(Caches, "a cache that does not fit is cut to what can be loaded") {
    VkPipelineCache cache = cache_from({});
    check_draws(cache, "red");
    const size_t whole = saved(cache).size();
    for (const size_t room : {size_t{31}, whole - 1}) {
        Bytes data(whole, 0xee);
        size_t size = room;
        CHECK(vkGetPipelineCacheData(device, cache, &size, data.data()) == VK_INCOMPLETE);
        CHECK(size <= (room < 32 ? 0 : room));
        CHECK(std::all_of(data.begin() + ptrdiff_t(room), data.end(), [](uint8_t byte) { return byte == 0xee; }));
        data.resize(size);
        check_draws(cache_from(data), "red");
    }
}

TEST_CASE_FIXTURE(Caches, "a truncated or damaged cache costs only time") {
    VkPipelineCache cache = cache_from({});
    check_draws(cache, "red");
    const Bytes whole = saved(cache);
    for (const size_t at :
         {size_t{1}, size_t{20}, size_t{33}, size_t{41}, size_t{70}, whole.size() / 2, whole.size() - 1}) {
        if (at >= whole.size()) continue;
        CAPTURE(at);
        check_draws(cache_from({whole.begin(), whole.begin() + ptrdiff_t(at)}), "red");
        Bytes damaged = whole;
        damaged[at] ^= 0x80;
        check_draws(cache_from(damaged), "red");
    }
}

TEST_CASE_FIXTURE(Caches, "threads make pipelines with one cache at once") {
    const Buffer sum = buffer(Words{0});
    const std::vector sets{set({storage(sum)})};
    const VkComputePipelineCreateInfo model{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                            .stage = stage(VK_SHADER_STAGE_COMPUTE_BIT,
                                                           "layout(constant_id = 0) const uint n = 0; layout(binding = "
                                                           "0) buffer S { uint s; }; void main() { s += n; }"),
                                            .layout = layout(sets)};
    VkPipelineCache cache = cache_from({});
    std::array<VkPipeline, 6> handles{};
    std::vector<std::jthread> threads;
    threads.reserve(handles.size());
    for (uint32_t i = 0; i < handles.size(); ++i) {
        threads.emplace_back([&, i] {
            const uint32_t term = 1 + i / 2;
            const VkSpecializationMapEntry entry{0, 0, 4};
            const VkSpecializationInfo constants{1, &entry, 4, &term};
            VkComputePipelineCreateInfo info = model;
            info.stage.pSpecializationInfo = &constants;
            CHECK(vkCreateComputePipelines(device, cache, 1, &info, nullptr, &handles[i]) == VK_SUCCESS);
        });
    }
    threads.clear();
    destroy(cache);
    for (VkPipeline handle : handles) {
        dispatch({own(handle, vkDestroyPipeline), model.layout, VK_PIPELINE_BIND_POINT_COMPUTE, sets});
    }
    CHECK(read(sum) == Words{12});
}

}  // namespace
}  // namespace tessera::test
