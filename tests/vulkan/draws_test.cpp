// Vertex input, the kinds of draw, and the stages between vertices and fragments.
#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

/// A point fills the cell at (vertex index, instance index).
const PipelineDesc cell_points{
    .vertex = "void main() { gl_Position = place(vec2(gl_VertexIndex, gl_InstanceIndex) + 0.5); gl_PointSize = 17; }",
    .change = [](State& state) { state.assembly.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST; }};

GPU_TEST("draws count vertices and instances from their first ones") {
    CHECK(picture_of(cell_points, [&](const Pipeline& made) {
              use(made);
              vkCmdDraw(cmd, 2, 2, 1, 2);
              vkCmdDraw(cmd, 0, 1, 0, 0);
              vkCmdDraw(cmd, 1, 0, 0, 0);
              vkCmdDraw(cmd, 1, 1, 3, 0);
          }) == "...w .... .ww. .ww.");
}

GPU_TEST("indices of either size start at the binding's offset and the first index, and take a signed offset") {
    const Buffer shorts = buffer(std::vector<uint16_t>{9, 9, 9, 0xffff, 0xfffc, 9}),
                 longs = buffer(Words{9, 9, 0x1000001, 0x1000002, 0});
    CHECK(picture_of(cell_points, [&](const Pipeline& made) {
              use(made);
              vkCmdBindIndexBuffer(cmd, shorts.handle, 2, VK_INDEX_TYPE_UINT16);
              vkCmdDrawIndexed(cmd, 2, 1, 2, -0xfffc, 0);
              vkCmdBindIndexBuffer(cmd, longs.handle, 8, VK_INDEX_TYPE_UINT32);
              vkCmdDrawIndexed(cmd, 2, 2, 0, -0x1000000, 1);
              vkCmdDrawIndexed(cmd, 1, 1, 2, 3, 3);
          }) == "w..w .ww. .ww. ...w");
}

GPU_TEST("indirect draws read their arguments at an offset and a stride, when they run") {
    const Buffer arguments = buffer(Words(32)), indices = buffer(Words{0, 7, 5});
    const Words written{9, /**/ 1, 1,      0, 0, 9,   /**/ 0, 4, 0,      0, 9, /**/ 2, 1, 2,
                        1, 9,      /**/ 1, 2, 2, ~3U, 2,      9, /**/ 1, 1, 1, ~3U,    3};
    vkCmdUpdateBuffer(cmd, arguments.handle, 0, 4 * written.size(), written.data());
    CHECK(picture_of(cell_points, [&](const Pipeline& made) {
              use(made);
              vkCmdDrawIndirect(cmd, arguments.handle, 4, 3, 20);
              vkCmdDrawIndirect(cmd, arguments.handle, 0, 0, 16);
              vkCmdBindIndexBuffer(cmd, indices.handle, 0, VK_INDEX_TYPE_UINT32);
              vkCmdDrawIndexedIndirect(cmd, arguments.handle, 64, 2, 24);
          }) == "w... ..ww .w.. .w.w");
}

GPU_TEST("attributes come from any binding, offset, stride and rate, and lacking components are filled in") {
    const uint32_t last_binding = limits.maxVertexInputBindings - 1,
                   last_location = limits.maxVertexInputAttributes - 1;
    const Buffer columns = buffer(Floats{9, 9, 0, 9, 9, 3, 9, 9, 1}), rows = buffer(Bytes{9, 9, 0, 255, 2, 0, 3, 255}),
                 blues = buffer(Floats{1});
    const PipelineDesc desc{.vertex = "layout(location = " + std::to_string(last_location) + R"() in vec4 x;
        layout(location = 2) in uint y;
        layout(location = 0) in vec2 tint[2];
        layout(location = 0) out vec4 shade;
        void main() {
            gl_Position = place(vec2(x.x + x.y, y) * x.w + 0.5);
            gl_PointSize = 17;
            shade = vec4(tint[1], tint[0].x, 1);
        })",
                            .fragment = paint("shade", "layout(location = 0) in vec4 shade;"),
                            .change = [&](State& state) {
                                cell_points.change(state);
                                state.bindings = {
                                    {last_binding, 12}, {2, 2, VK_VERTEX_INPUT_RATE_INSTANCE}, {1, 0}, {5, 4}};
                                state.attributes = {{2, 2, VK_FORMAT_R8_UINT, 0},
                                                    {last_location, last_binding, VK_FORMAT_R32_SFLOAT, 4},
                                                    {1, 2, VK_FORMAT_R8_UNORM, 1},
                                                    {0, 1, VK_FORMAT_R32_SFLOAT, 0}};
                            }};
    CHECK(picture_of(desc, [&](const Pipeline& made) {
              const std::array buffers{blues.handle, rows.handle};
              const std::array<VkDeviceSize, 2> offsets{};
              vkCmdBindVertexBuffers(cmd, 1, 2, buffers.data(), offsets.data());
              bind_vertices(last_binding, columns, 4);
              bind_vertices(5, columns);
              use(made);
              vkCmdDraw(cmd, 2, 2, 1, 1);
              bind_vertices(2, rows, 6);
              vkCmdDraw(cmd, 1, 1, 0, 0);
          }) == ".m.m .... .b.b m...");
}

/// Logs, in the order of their primitives, the vertex index that each one's fragments get as a flat input.
struct Provoked : Gpu {
    Words provoking_vertices(VkPrimitiveTopology topology, VkProvokingVertexModeEXT mode,
                             const std::vector<uint16_t>& indices) {
        const Buffer log = buffer(Words(8, 99));
        const VkPipelineRasterizationProvokingVertexStateCreateInfoEXT provoking{
            VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT, nullptr, mode};
        const PipelineDesc desc{
            .vertex = R"(
            layout(location = 0) flat out uint index;
            void main() { index = gl_VertexIndex; gl_Position = vec4(cos(index * 2.4), sin(index * 2.4), 0, 1.1); })",
            .fragment =
                paint("red; entries[gl_PrimitiveID] = index",
                      "layout(location = 0) flat in uint index; layout(binding = 0) buffer Log { uint entries[]; };"),
            .sets = {set({storage(log)})},
            .change = [&](State& state) {
                state.assembly.topology = topology;
                state.assembly.primitiveRestartEnable = std::ranges::count(indices, 0xffff) > 0;
                state.raster.pNext = &provoking;
            }};
        picture_of(desc, [&](const Pipeline& made) {
            use(made);
            vkCmdBindIndexBuffer(cmd, buffer(indices).handle, 0, VK_INDEX_TYPE_UINT16);
            vkCmdDrawIndexed(cmd, count_of(indices), 1, 0, 0, 0);
        });
        Words entries = log.contents();
        std::erase(entries, 99);
        return entries;
    }
};

TEST_CASE_FIXTURE(Provoked, "each topology assembles its primitives, with the first or the last vertex provoking") {
    struct Case {
        VkPrimitiveTopology topology;
        std::vector<uint16_t> indices;
        Words first, last;
    };
    const std::vector<uint16_t> eight = counting<uint16_t>(8), restarted{0, 1, 2, 3, 0xffff, 4, 0xffff, 5, 6, 7};
    for (const Case& each :
         std::vector<Case>{{VK_PRIMITIVE_TOPOLOGY_LINE_LIST, eight, {0, 2, 4, 6}, {1, 3, 5, 7}},
                           {VK_PRIMITIVE_TOPOLOGY_LINE_STRIP, restarted, {0, 1, 2, 5, 6}, {1, 2, 3, 6, 7}},
                           {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, eight, {0, 3}, {2, 5}},
                           {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP, {0, 1, 2, 3, 4}, {0, 1, 2}, {2, 3, 4}},
                           {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP, restarted, {0, 1, 5}, {2, 3, 7}},
                           {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN, restarted, {1, 2, 6}, {2, 3, 7}},
                           {VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY, eight, {1, 5}, {2, 6}},
                           {VK_PRIMITIVE_TOPOLOGY_LINE_STRIP_WITH_ADJACENCY, {0, 1, 2, 3, 4}, {1, 2}, {2, 3}},
                           {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY, eight, {0}, {4}},
                           {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP_WITH_ADJACENCY, eight, {0, 2}, {4, 6}}}) {
        CAPTURE(each.topology);
        for (const VkProvokingVertexModeEXT mode :
             {VK_PROVOKING_VERTEX_MODE_FIRST_VERTEX_EXT, VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT}) {
            Words found = provoking_vertices(each.topology, mode, each.indices);
            CHECK(found == (mode == VK_PROVOKING_VERTEX_MODE_FIRST_VERTEX_EXT ? each.first : each.last));
        }
    }
}

constexpr const char* whole_patch = R"(
    layout(vertices = 1) out;
    void main() { gl_TessLevelOuter = float[](2, 2, 2, 2); gl_TessLevelInner = float[](2, 2); })";

GPU_TEST("the tessellation domain's origin decides which way its triangles wind") {
    const auto facing = [&](const std::string& layout, std::optional<VkTessellationDomainOrigin> origin) {
        const VkPipelineTessellationDomainOriginStateCreateInfo domain{
            VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_DOMAIN_ORIGIN_STATE_CREATE_INFO, nullptr,
            origin.value_or(VK_TESSELLATION_DOMAIN_ORIGIN_UPPER_LEFT)};
        return picture_of(
            {.vertex = "void main() {}",
             .control = whole_patch,
             .evaluation = "layout(" + layout + ") in; void main() { gl_Position = place(9 * gl_TessCoord.xy); }",
             .fragment = paint("gl_FrontFacing ? green : red"),
             .change = [&](State& state) { state.tessellation.pNext = origin ? &domain : nullptr; }});
    };
    for (const std::string domain : {"quads", "triangles"}) {
        CHECK(facing(domain + ", ccw", {}) == all('g'));
        CHECK(facing(domain + ", cw", VK_TESSELLATION_DOMAIN_ORIGIN_UPPER_LEFT) == all('r'));
        CHECK(facing(domain + ", ccw", VK_TESSELLATION_DOMAIN_ORIGIN_LOWER_LEFT) == all('r'));
    }
}

GPU_TEST("patches have the pipeline's number of points, and the control shader's number after it") {
    const PipelineDesc desc{.vertex = "layout(location = 0) out int index; void main() { index = gl_VertexIndex; }",
                            .control = R"(
        layout(vertices = 2) out;
        layout(location = 0) in int index[];
        layout(location = 0) out int kept[];
        void main() {
            kept[gl_InvocationID] = index[gl_PatchVerticesIn - 1 - gl_InvocationID] - 5 * gl_PrimitiveID;
            gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = 1;
        })",
                            .evaluation = R"(
        layout(isolines, point_mode) in;
        layout(location = 0) in int kept[];
        void main() {
            gl_Position = place(vec2(kept[int(gl_TessCoord.x)] - gl_PatchVerticesIn, 2 * gl_PrimitiveID) + 0.5);
            gl_PointSize = 17;
        })",
                            .change = [](State& state) { state.tessellation.patchControlPoints = 5; }};
    CHECK(picture_of(desc, [&](const Pipeline& made) { draw(made, {red}, 14); }) == ".rr. .... .rr. ....");
}

GPU_TEST("a geometry shader sees adjacent vertices, and may emit another kind of primitive") {
    const PipelineDesc desc{
        .vertex = "layout(location = 0) out int index; void main() { index = gl_VertexIndex; }",
        .geometry = R"(
        layout(lines_adjacency) in;
        layout(points, max_vertices = 2) out;
        layout(location = 0) in int index[];
        void main() {
            for (int i = 0; i < 4; i += 3) {
                gl_Position = place(vec2(index[i] % 4, gl_PrimitiveIDIn) + 0.5);
                gl_PointSize = 17;
                gl_PrimitiveID = i;
                EmitVertex();
            }
        })",
        .fragment = paint("colors[gl_PrimitiveID]"),
        .change = [](State& state) { state.assembly.topology = VK_PRIMITIVE_TOPOLOGY_LINE_STRIP_WITH_ADJACENCY; }};
    CHECK(picture_of(desc) == "r..w wr.. .wr. ....");
}

/// Logs, for each workgroup, its id and the number of groups as decimal digits.
struct Groups : Gpu {
    Words sorted_log() {
        Words entries = read(log);
        entries = Words(entries.begin() + 1, entries.begin() + 1 + std::min(entries[0], 15U));
        std::ranges::sort(entries);
        return entries;
    }

    Buffer log = buffer(Words(16));
    Pipeline logging = compute_pipeline(R"(
        layout(local_size_x = 2, local_size_y = 3, local_size_z = 4) in;
        layout(binding = 0) buffer Log { uint count, entries[]; };
        uint digits(uvec3 v) { return 100 * v.x + 10 * v.y + v.z; }
        void main() {
            if (gl_GlobalInvocationID == gl_WorkGroupID * uvec3(2, 3, 4) + uvec3(1, 2, 3))
                entries[atomicAdd(count, 1)] = 1000 * digits(gl_NumWorkGroups) + digits(gl_WorkGroupID);
        })",
                                        {set({storage(log)})}, VK_PIPELINE_CREATE_DISPATCH_BASE_BIT);
};

TEST_CASE_FIXTURE(Groups, "a dispatch's base moves its ids, but not its count") {
    logging.bind(cmd);
    vkCmdDispatchBase(cmd, 3, 5, 7, 2, 1, 2);
    vkCmdDispatch(cmd, 1, 2, 1);
    vkCmdDispatch(cmd, 4, 0, 4);
    CHECK(sorted_log() == Words{121000, 121010, 212357, 212358, 212457, 212458});
}

TEST_CASE_FIXTURE(Groups, "an indirect dispatch reads what an earlier one wrote") {
    const Buffer arguments = buffer(Words(7));
    dispatch(compute_pipeline(
        "layout(binding = 0) buffer A { uint a[7]; }; void main() { a = uint[](9, 1, 1, 3, 5, 5, 0); }",
        {set({storage(arguments)})}));
    logging.bind(cmd);
    vkCmdDispatchIndirect(cmd, arguments.handle, 4);
    vkCmdDispatchIndirect(cmd, arguments.handle, 16);
    CHECK(sorted_log() == Words{113000, 113001, 113002});
}

GPU_TEST("subgroups part a workgroup as the properties say, and each elects its lowest active invocation") {
    VkPhysicalDeviceSubgroupProperties subgroups{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroups};
    vkGetPhysicalDeviceProperties2(physical, &properties);
    REQUIRE((subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0);
    REQUIRE((subgroups.supportedOperations & VK_SUBGROUP_FEATURE_BASIC_BIT) != 0);
    const uint32_t size = subgroups.subgroupSize, count = (70 + size - 1) / size;
    const Buffer results = buffer(Words(4 + 70));
    dispatch(compute_pipeline(R"(
        layout(local_size_x = 70) in;
        layout(binding = 0) buffer Results { uint size, count, elected, elected_ids, places[70]; };
        void main() {
            size = gl_SubgroupSize;
            count = gl_NumSubgroups;
            subgroupMemoryBarrier();
            subgroupBarrier();
            if (gl_SubgroupInvocationID > 1 && subgroupElect()) atomicAdd(elected, 1), atomicAdd(elected_ids, gl_SubgroupInvocationID);
            atomicAdd(places[gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID], 1);
        })",
                              {set({storage(results)})}));
    Words expected{size, count, count, 2 * count};
    expected.resize(4 + 70, 1);
    CHECK(read(results) == expected);
}

GPU_TEST("the largest workgroup shares the most memory") {
    const uint32_t words = limits.maxComputeSharedMemorySize / 4, size = limits.maxComputeWorkGroupInvocations;
    const Buffer sum = buffer(Words{0});
    dispatch(compute_pipeline("const uint words = " + std::to_string(words) +
                                  "; layout(local_size_x = " + std::to_string(size) + R"() in;
        layout(binding = 0) buffer Sum { uint sum; };
        shared uint cells[words];
        void main() {
            for (uint i = gl_LocalInvocationIndex; i < words; i += gl_WorkGroupSize.x) cells[i] = i;
            barrier();
            atomicAdd(sum, cells[words - 1 - gl_LocalInvocationIndex]);
        })",
                              {set({storage(sum)})}),
             2);
    CHECK(read(sum) == Words{size * (2 * words - 1 - size)});
}

}  // namespace
}  // namespace tessera::test
