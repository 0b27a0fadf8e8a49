// Reads and writes past the end of a range. Vulkan keeps them within the buffer's memory; Tessera promises zeros.
#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

constexpr const char* far_indices = "layout(set = 1, binding = 1) buffer Indices { int indices[6]; };";
/// The last one's offset wraps round to 0 in 32 bits, which Vulkan allows.
const Words beyond{4, 5, 100, 0x3fffffff, 0xffffffff, on_tessera() ? 0x40000000U : 6U};

GPU_TEST("uniform and storage buffers give zeros past their ranges") {
    const Buffer data = buffer(counting(1024, 1));
    const Descriptor indices = storage(buffer(beyond));
    const std::string reading = "put(words[3]); put(words[4]); for (int i = 0; i < 6; ++i) put(words[indices[i]]);";
    const std::string as_uniform =
        far_indices + std::string("layout(set = 1, binding = 0, scalar) uniform U { uint words[512]; };");
    const std::string as_storage =
        far_indices + std::string("layout(set = 1, binding = 0) buffer S { uint words[]; };");
    const Words expected{68, 0, 0, 0, 0, 0, 0, 0};
    CHECK(evaluate(as_uniform, reading, {set({uniform(data, 256, 16), indices})}) == expected);
    CHECK(evaluate(as_uniform, reading, {set({dynamic(uniform(data, 0, 16)), indices})}, {256}) == expected);
    CHECK(evaluate(as_storage, reading, {set({storage(data, 256, 16), indices})}) == expected);
    CHECK(evaluate(as_storage, reading, {set({dynamic(storage(data, 0, 16)), indices})}, {256}) == expected);
}

GPU_TEST("stores and atomics past a range change nothing") {
    const Buffer data = buffer(Words(200));
    const Descriptor indices = storage(buffer(beyond));
    const std::string block = far_indices + std::string("layout(set = 1, binding = 0) buffer S { uint words[]; };");
    evaluate(block,
             "words[3] = 1; words[4] = 2; for (int i = 0; i < 6; ++i) words[indices[i]] = 3, "
             "atomicAdd(words[indices[i]], 4);",
             {set({storage(data, 256, 16), indices})});
    Words expected(200);
    expected[67] = 1;
    CHECK(read(data) == expected);
}

GPU_TEST("texel buffers give zeros past their ranges, and take no stores there") {
    const Buffer data = buffer(counting(200, 1));
    const Set texels =
        set({texel_buffer(VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, data, r32, 256, 16), storage(buffer(beyond)),
             texel_buffer(VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, data, r32, 256, 16)});
    CHECK(evaluate(far_indices + std::string(R"(
        layout(set = 1, binding = 0) uniform usamplerBuffer fetched;
        layout(set = 1, binding = 2, r32ui) uniform uimageBuffer stored;)"),
                   R"(
        put(texelFetch(fetched, 3).r);
        for (int i = 0; i < 6; ++i) {
            put(texelFetch(fetched, indices[i]).r | imageLoad(stored, indices[i]).r);
            imageStore(stored, indices[i], uvec4(0));
            imageAtomicAdd(stored, indices[i], 9);
        })",
                   {texels}) == Words{68, 0, 0, 0, 0, 0, 0});
    CHECK(read(data) == counting(200, 1));
}

/// Logs the first component of a vertex's attribute, at the sum of its vertex and instance indices modulo 8.
struct Fetches : Gpu {
    Words fetched(VkVertexInputRate rate, const std::function<void()>& commands) {
        const Buffer log = buffer(Words(8, 99));
        const Pass empty = pass(PassDesc{});
        const Pipeline logging = pipeline(empty, {.vertex = R"(
            layout(location = 0) in uvec2 pair;
            layout(binding = 0) buffer Log { uint entries[8]; };
            void main() { entries[gl_VertexIndex + gl_InstanceIndex & 7] = pair.x; gl_PointSize = 1; })",
                                                  .sets = {set({storage(log)})},
                                                  .change = [&](State& state) {
                                                      state.bindings = {{0, 8, rate}};
                                                      state.attributes = {{0, 0, VK_FORMAT_R32G32_UINT}};
                                                      state.assembly.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
                                                      state.raster.rasterizerDiscardEnable = VK_TRUE;
                                                  }});
        render(empty, [&] {
            use(logging);
            bind_vertices(0, pairs, 8);
            commands();
        });
        return read(log);
    }

    Buffer pairs = buffer(Words{9, 9, 1, 0, 2, 0, 3, 0});
};

TEST_CASE_FIXTURE(Fetches, "vertices and instances past the end of their buffer are zeros") {
    CHECK(fetched(VK_VERTEX_INPUT_RATE_VERTEX, [&] { vkCmdDraw(cmd, 6, 1, 0, 0); }) == Words{1, 2, 3, 0, 0, 0, 99, 99});
    CHECK(fetched(VK_VERTEX_INPUT_RATE_INSTANCE, [&] { vkCmdDraw(cmd, 1, 5, 0, 1); }) ==
          Words{99, 2, 3, 0, 0, 0, 99, 99});
    const Buffer indices = buffer(Words{2, 3, 0xfffffffd});
    CHECK(fetched(VK_VERTEX_INPUT_RATE_VERTEX, [&] {
              vkCmdBindIndexBuffer(cmd, indices.handle, 0, VK_INDEX_TYPE_UINT32);
              vkCmdDrawIndexed(cmd, 3, 1, 0, 0, 0);
          }) == Words{99, 99, 3, 0, 99, 0, 99, 99});
}

TEST_CASE_FIXTURE(Fetches, "an offset of vertices does not wrap round into the buffer" * doctest::skip(!on_tessera())) {
    CHECK(fetched(VK_VERTEX_INPUT_RATE_VERTEX, [&] { vkCmdDraw(cmd, 2, 1, 0x20000000, 0); }) ==
          Words{0, 0, 99, 99, 99, 99, 99, 99});
}

TEST_CASE_FIXTURE(Fetches, "an indirect draw reads no indices past the end of their buffer") {
    const Buffer indices = buffer(Words{7, 2, 1}), arguments = buffer(Words{5000, 1, 0, 0, 0, 9, 1, 0xfffffff0, 0, 0});
    Words seen = fetched(VK_VERTEX_INPUT_RATE_VERTEX, [&] {
        vkCmdBindIndexBuffer(cmd, indices.handle, 4, VK_INDEX_TYPE_UINT32);
        vkCmdDrawIndexedIndirect(cmd, arguments.handle, 0, 2, 20);
    });
    // The missing indices may be dropped, or be zeros.
    seen.erase(seen.begin());
    CHECK(seen == Words{2, 3, 99, 99, 99, 99, 99});
}

}  // namespace
}  // namespace tessera::test
