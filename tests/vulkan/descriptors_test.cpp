// How descriptors get into sets, and sets to shaders.
#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

constexpr VkDescriptorType uniform_buffer = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                           storage_buffer = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                           uniform_texels = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
                           storage_texels = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
                           combined = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
constexpr VkShaderStageFlags any_stage = VK_SHADER_STAGE_ALL;
/// No driver asks for more alignment.
constexpr uint32_t slot = 256;

/// Resources whose contents say which they are.
struct Numbered : Gpu {
    /// Slot n starts with the number n.
    Buffer make_slots() {
        Words words(16 * slot / 4);
        for (uint32_t i = 0; i < words.size(); ++i) words[i] = i * 4 / slot + 100 * (i % (slot / 4));
        return buffer(words);
    }
    [[nodiscard]] Descriptor uniform_at(uint32_t n) const { return uniform(slots, n * slot, 16); }
    [[nodiscard]] Descriptor storage_at(uint32_t n) const { return storage(slots, n * slot, 16); }
    Descriptor texels_at(VkDescriptorType type, uint32_t n) { return texel_buffer(type, slots, r32, n * slot, 16); }
    /// Its two texels are n and n + 1. At 1.25, a repeating sampler finds the first and a clamping one the second.
    Image image_of(uint32_t n) {
        const Image made = image({.format = r32, .size = {2, 1, 1}, .usage = VK_IMAGE_USAGE_STORAGE_BIT});
        write(made, Words{n, n + 1});
        return made;
    }

    Buffer slots = make_slots();
    VkSampler repeating = sampler(), clamping = sampler({.addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE});
};

TEST_CASE_FIXTURE(Numbered, "every type of descriptor reaches every stage") {
    const Buffer seen = buffer(Words(6 * 10));
    const std::vector sets{set({{.type = VK_DESCRIPTOR_TYPE_SAMPLER, .image = {clamping}},
                                sampled(image_of(20), repeating),
                                sampled(image_of(30)),
                                storage(image_of(40)),
                                texels_at(uniform_texels, 1),
                                texels_at(storage_texels, 2),
                                uniform_at(3),
                                storage_at(4),
                                dynamic(uniform_at(5)),
                                dynamic(storage_at(6)),
                                storage(seen)})};
    const auto looking = [](int stage, const std::string& head, const std::string& body) {
        return head + R"(
            layout(binding = 0) uniform sampler lone;
            layout(binding = 1) uniform usampler2D a;
            layout(binding = 2) uniform utexture2D b;
            layout(binding = 3, r32ui) uniform uimage2D c;
            layout(binding = 4) uniform usamplerBuffer d;
            layout(binding = 5, r32ui) uniform uimageBuffer e;
            layout(binding = 6) uniform F { uint f; };
            layout(binding = 7) buffer G { uint g; };
            layout(binding = 8) uniform H { uint h; };
            layout(binding = 9) buffer I { uint i; };
            layout(binding = 10) buffer Seen { uint seen[6][10]; };
            void main() {
                seen[)" +
               std::to_string(stage) + R"(] = uint[](
                    textureLod(a, vec2(1.25), 0).r, textureLod(usampler2D(b, lone), vec2(1.25), 0).r, imageLoad(c, ivec2(1, 0)).r,
                    texelFetch(d, 1).r, imageLoad(e, 2).r, f, g, h, i, textureSize(d) + imageSize(e));)" +
               body + "}";
    };
    const Pass only = pass(image());
    const Pipeline graphics = pipeline(
        only, {.vertex = looking(0, "", ""),
               .control = looking(1, "layout(vertices = 1) out;", "gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = 1;"),
               .evaluation = looking(2, "layout(isolines) in;", ""),
               .geometry = looking(3, "layout(lines) in; layout(points, max_vertices = 1) out;",
                                   "gl_Position = vec4(0.1, 0.1, 0, 1); gl_PointSize = 1; EmitVertex();"),
               .fragment = looking(4, "layout(location = 0) out vec4 color;", "color = red;"),
               .sets = sets});
    const Words offsets{2 * slot, 3 * slot};
    render(only, [&] {
        graphics.bind(cmd, offsets);
        vkCmdDraw(cmd, 1, 1, 0, 0);
    });
    dispatch(compute_pipeline(looking(5, "", ""), sets), 1, offsets);
    const Words all_seen = read(seen);
    for (int stage = 0; stage < 6; ++stage) {
        CAPTURE(stage);
        CHECK(Words(&all_seen[10 * stage], &all_seen[10 * stage] + 10) == Words{20, 31, 41, 101, 202, 3, 4, 7, 9, 8});
    }
}

TEST_CASE_FIXTURE(Numbered, "arrays of descriptors take indices that are known only at run time") {
    const Set arrays = empty_set({{9, uniform_buffer, 3, any_stage},
                                  {2, combined, 3, any_stage},
                                  {70, storage_buffer, 3, any_stage},
                                  {4, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 3, any_stage},
                                  {5, VK_DESCRIPTOR_TYPE_SAMPLER, 3, any_stage},
                                  {6, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 3, any_stage},
                                  {7, uniform_texels, 3, any_stage}});
    const Image a = image_of(20), b = image_of(30), c = image_of(40);
    update(arrays, 9, 0, {uniform_at(2), uniform_at(0), uniform_at(1)});
    update(arrays, 70, 0, {storage_at(4), storage_at(5), storage_at(6)});
    update(arrays, 2, 0, {sampled(a, repeating), sampled(b, repeating), sampled(c, clamping)});
    update(arrays, 4, 0, {storage(c), storage(b), storage(a)});
    for (uint32_t i = 0; i < 3; ++i) {
        update(arrays, 5, i, {{.type = VK_DESCRIPTOR_TYPE_SAMPLER, .image = {i == 1 ? clamping : repeating}}});
    }
    update(arrays, 6, 0, {sampled(b), sampled(c), sampled(a)});
    update(arrays, 7, 2, {texels_at(uniform_texels, 9)});
    update(arrays, 7, 0, {texels_at(uniform_texels, 7), texels_at(uniform_texels, 8)});
    CHECK(evaluate(R"(
        layout(set = 1, binding = 9) uniform U { uint n; } u[3];
        layout(set = 1, binding = 70) buffer S { uint n; } s[3];
        layout(set = 1, binding = 2) uniform usampler2D both[3];
        layout(set = 1, binding = 4, r32ui) uniform uimage2D images[3];
        layout(set = 1, binding = 5) uniform sampler samplers[3];
        layout(set = 1, binding = 6) uniform utexture2D textures[3];
        layout(set = 1, binding = 7) uniform usamplerBuffer texels[3];)",
                   R"(
        uint two = u[0].n, one = u[two].n;
        put(one); put(s[two].n); put(textureLod(both[two], vec2(1.25), 0).r); put(imageLoad(images[two], ivec2(0)).r);
        put(textureLod(usampler2D(textures[two], samplers[one]), vec2(1.25), 0).r); put(texelFetch(texels[2], 0).r);)",
                   {arrays}) == Words{1, 6, 41, 20, 21, 9});
}

TEST_CASE_FIXTURE(Numbered, "dynamic offsets go by set, then binding number, then element, used or not") {
    constexpr VkDescriptorType moving_uniform = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                               moving_storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
    const Set first = empty_set({{8, moving_uniform, 2, any_stage},
                                 {3, moving_storage, 1, any_stage},
                                 {5, uniform_buffer, 1, any_stage},
                                 {1, moving_uniform, 1, VK_SHADER_STAGE_VERTEX_BIT},
                                 {2, moving_uniform, 0, any_stage}});
    update(first, 1, 0, {dynamic(uniform_at(0))});
    update(first, 3, 0, {dynamic(storage_at(0))});
    update(first, 5, 0, {uniform_at(15)});
    update(first, 8, 0, {dynamic(uniform_at(0)), dynamic(uniform_at(10))});
    const Set unread = set({dynamic(storage_at(0))}), last = set({dynamic(storage(slots, slot, 2 * slot))});
    CHECK(evaluate(R"(
        layout(set = 1, binding = 3) buffer A { uint n; } a;
        layout(set = 1, binding = 5) uniform B { uint n; } b;
        layout(set = 1, binding = 8) uniform C { uint n; } c[2];
        layout(set = 3, binding = 0) buffer D { uint n[]; } d;)",
                   "put(a.n); put(b.n); put(c[0].n); put(c[1].n); put(d.n[0]); put(d.n.length());",
                   {first, unread, last}, {1 * slot, 2 * slot, 3 * slot, 4 * slot, 5 * slot, 6 * slot}) ==
          Words{2, 15, 3, 14, 7, 2 * slot / 4});
}

TEST_CASE_FIXTURE(Numbered, "binding some sets leaves the others and their offsets, also for another pipeline") {
    const Buffer log = buffer(Words(5));
    const Set output = set({storage(log)}), moving = set({dynamic(uniform_at(0))});
    const auto logging = [](const std::string& sign) {
        return R"(
            layout(set = 0, binding = 0) buffer Log { uint count, entries[]; };
            layout(set = 1, binding = 0) uniform A { uint a; };
            layout(set = 2, binding = 0) uniform B { uint b; };
            void main() { entries[count++] = 10 * a )" +
               sign + " b; }";
    };
    const Pipeline adding = compute_pipeline(logging("+"), {output, moving, moving});
    const Pipeline subtracting = compute_pipeline(logging("-"), {output, moving, moving, output});
    const auto rebind_and_run = [&](uint32_t index, uint32_t offset) {
        vkCmdBindDescriptorSets(cmd, VK_PIPELINE_BIND_POINT_COMPUTE, subtracting.layout, index, 1, &moving.handle, 1,
                                &offset);
        vkCmdDispatch(cmd, 1, 1, 1);
        barrier();
    };
    dispatch(adding, 1, {1 * slot, 2 * slot});
    rebind_and_run(2, 3 * slot);
    rebind_and_run(1, 4 * slot);
    vkCmdBindPipeline(cmd, VK_PIPELINE_BIND_POINT_COMPUTE, subtracting.handle);
    vkCmdDispatch(cmd, 1, 1, 1);
    CHECK(read(log) == Words{4, 12, 13, 43, 37});
}

GPU_TEST("each draw keeps the sets and dynamic offsets that it was recorded with") {
    Floats tints(4 * slot / 4);
    for (size_t i = 0; i < 3; ++i) tints[i * slot / 4 + i] = 1;
    const Buffer shades = buffer(tints);
    const Set from_red = set({dynamic(uniform(shades, 0, 16))}), from_green = set({dynamic(uniform(shades, slot, 16))});
    const PipelineDesc desc{.vertex = "void main() { gl_Position = corner() + vec4(0, gl_InstanceIndex, 0, 0) / 2; }",
                            .fragment = paint("tint", "layout(binding = 0) uniform Tint { vec4 tint; };"),
                            .sets = {from_red}};
    CHECK(picture_of(desc, [&](const Pipeline& tinted) {
              const Shape row{white, {0, 0, 4, 1}};
              vkCmdPushConstants(cmd, tinted.layout, VK_SHADER_STAGE_ALL, 0, sizeof row, &row);
              vkCmdBindPipeline(cmd, tinted.point, tinted.handle);
              uint32_t y = 0;
              for (const auto& [which, offset] :
                   {std::pair{from_red, 0U}, {from_red, 2 * slot}, {from_green, 0U}, {from_red, 0U}}) {
                  vkCmdBindDescriptorSets(cmd, tinted.point, tinted.layout, 0, 1, &which.handle, 1, &offset);
                  vkCmdDraw(cmd, 6, 1, 0, y++);
              }
          }) == "rrrr bbbb gggg rrrr");
}

TEST_CASE_FIXTURE(Numbered, "immutable samplers need no write, and writes and copies leave them") {
    const std::array fixed{clamping, repeating};
    const Set immutable = empty_set({{0, VK_DESCRIPTOR_TYPE_SAMPLER, 2, any_stage, fixed.data()},
                                     {1, combined, 2, any_stage, fixed.data()},
                                     {2, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, any_stage, fixed.data()}});
    // lavapipe copies the sampler too.
    const Set source = set({sampled(image_of(30), on_tessera() ? clamping : repeating)});
    const Image a = image_of(20);
    update(immutable, 1, 0, {{.type = combined, .image = {nullptr, a.view, VK_IMAGE_LAYOUT_GENERAL}}});
    update(immutable, 2, 0, {sampled(a)});
    const VkCopyDescriptorSet one{
        VK_STRUCTURE_TYPE_COPY_DESCRIPTOR_SET, nullptr, source.handle, 0, 0, immutable.handle, 1, 1, 1};
    vkUpdateDescriptorSets(device, 0, nullptr, 1, &one);
    CHECK(evaluate(R"(
        layout(set = 1, binding = 0) uniform sampler samplers[2];
        layout(set = 1, binding = 1) uniform usampler2D both[2];
        layout(set = 1, binding = 2) uniform utexture2D lone;)",
                   R"(
        for (int i = 0; i < 2; ++i) put(textureLod(usampler2D(lone, samplers[i]), vec2(1.25), 0).r), put(textureLod(both[i], vec2(1.25), 0).r);)",
                   {immutable}) == Words{21, 21, 20, 30});
}

TEST_CASE_FIXTURE(Numbered, "writes and copies run on into the next bindings, over an empty one") {
    const auto uniforms = [&](const Words& counts) {
        std::vector<VkDescriptorSetLayoutBinding> bindings;
        for (const uint32_t count : counts) bindings.push_back({count_of(bindings), uniform_buffer, count, any_stage});
        return empty_set(bindings);
    };
    const Set source = uniforms({2, 0, 1, 3}), target = uniforms({1, 4});
    update(source, 0, 1, {uniform_at(1), uniform_at(2), uniform_at(3), uniform_at(4)});
    // Copies come after the writes of the same call, and in order.
    const VkDescriptorBufferInfo fifth = uniform_at(5).buffer;
    const VkWriteDescriptorSet last{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, source.handle, 3, 2, 1, uniform_buffer, nullptr, &fifth};
    const std::array<VkCopyDescriptorSet, 2> copies{
        {{VK_STRUCTURE_TYPE_COPY_DESCRIPTOR_SET, nullptr, source.handle, 2, 0, target.handle, 0, 0, 4},
         {VK_STRUCTURE_TYPE_COPY_DESCRIPTOR_SET, nullptr, target.handle, 0, 0, target.handle, 1, 3, 1}}};
    vkUpdateDescriptorSets(device, 1, &last, 2, copies.data());
    update(source, 2, 0, {uniform_at(9)});
    CHECK(evaluate("layout(set = 1, binding = 0) uniform A { uint n; } a; layout(set = 1, binding = 1) uniform B { "
                   "uint n; } b[4];",
                   "put(a.n); for (int i = 0; i < 4; ++i) put(b[i].n);", {target}) == Words{2, 3, 4, 5, 2});
}

TEST_CASE_FIXTURE(Numbered, "a template gathers descriptors at any offsets and strides") {
    struct Row {
        uint64_t padding;
        VkDescriptorImageInfo image;
        VkDescriptorBufferInfo buffer;
        VkBufferView texels;
    };
    const std::array<Row, 2> rows{
        {{0, sampled(image_of(20), clamping).image, storage_at(1).buffer, texels_at(uniform_texels, 3).texels},
         {0, sampled(image_of(30), repeating).image, storage_at(2).buffer, texels_at(uniform_texels, 4).texels}}};
    const Set filled_in = empty_set({{0, combined, 2, any_stage},
                                     {1, storage_buffer, 1, any_stage},
                                     {2, storage_buffer, 1, any_stage},
                                     {3, uniform_texels, 3, any_stage}});
    const std::array<VkDescriptorUpdateTemplateEntry, 4> entries{
        {{0, 0, 2, combined, offsetof(Row, image), sizeof(Row)},
         {1, 0, 2, storage_buffer, offsetof(Row, buffer), sizeof(Row)},
         {3, 0, 1, uniform_texels, offsetof(Row, texels), 0},
         {3, 1, 2, uniform_texels, sizeof(Row) + offsetof(Row, texels), 0}}};
    vkUpdateDescriptorSetWithTemplate(
        device, filled_in.handle,
        create<VkDescriptorUpdateTemplate>({.descriptorUpdateEntryCount = count_of(entries),
                                            .pDescriptorUpdateEntries = entries.data(),
                                            .descriptorSetLayout = filled_in.layout}),
        rows.data());
    CHECK(evaluate(R"(
        layout(set = 1, binding = 0) uniform usampler2D both[2];
        layout(set = 1, binding = 1) buffer A { uint a; };
        layout(set = 1, binding = 2) buffer B { uint b; };
        layout(set = 1, binding = 3) uniform usamplerBuffer texels[3];)",
                   R"(
        put(textureLod(both[0], vec2(1.25), 0).r); put(textureLod(both[1], vec2(1.25), 0).r); put(a); put(b);
        put(texelFetch(texels[0], 0).r); put(texelFetch(texels[1], 0).r); put(texelFetch(texels[2], 0).r);)",
                   {filled_in}) == Words{21, 30, 1, 2, 3, 4, 4});
}

TEST_CASE_FIXTURE(Numbered, "pipelines and sets outlive their layouts, and unused descriptors their resources") {
    const Buffer doomed = buffer(Words(4)), result = buffer(Words{0});
    const Image lost = image();
    const Set own_set = empty_set({{0, storage_buffer, 2, any_stage},
                                   {1, uniform_buffer, 1, any_stage},
                                   {2, combined, 1, any_stage},
                                   {3, uniform_buffer, 1, any_stage}});
    update(own_set, 0, 0, {storage_at(7), storage(result)});
    update(own_set, 1, 0, {uniform(doomed)});
    update(own_set, 2, 0, {sampled(lost, clamping)});
    const Pipeline copying =
        compute_pipeline("layout(binding = 0) buffer B { uint n; } b[2]; void main() { b[1].n = b[0].n; }", {own_set});
    Pipeline with_twin = copying;
    with_twin.layout = layout({own_set});
    for (const void* const gone :
         std::array<const void*, 5>{copying.layout, own_set.layout, doomed.handle, lost.view, clamping}) {
        destroy(gone);
    }
    dispatch(with_twin);
    CHECK(read(result) == Words{7});
}

TEST_CASE_FIXTURE(Numbered, "a pool has room again once its sets are freed or it is reset") {
    VkDescriptorSetLayout shape = set({uniform_at(0)}).layout;
    const VkDescriptorPoolSize size{uniform_buffer, 2};
    VkDescriptorPool small = create<VkDescriptorPool>({.flags = VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT,
                                                       .maxSets = 2,
                                                       .poolSizeCount = 1,
                                                       .pPoolSizes = &size});
    const std::array shapes{shape, shape};
    const VkDescriptorSetAllocateInfo two{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, small, 2,
                                          shapes.data()};
    std::array<VkDescriptorSet, 3> sets{};
    for (int round = 0; round < 4; ++round) {
        must(vkAllocateDescriptorSets(device, &two, sets.data()));
        must(round % 2 == 0 ? vkFreeDescriptorSets(device, small, 3, sets.data())
                            : vkResetDescriptorPool(device, small, 0));
    }
    must(vkAllocateDescriptorSets(device, &two, sets.data()));
    update({sets[1]}, 0, 0, {uniform_at(6)});
    CHECK(evaluate("layout(set = 1, binding = 0) uniform A { uint a; };", "put(a);", {{sets[1], shape}}) == Words{6});
}

TEST_CASE_FIXTURE(Numbered, "the last set that the limit allows is read, after empty ones") {
    std::vector<Set> sets(limits.maxBoundDescriptorSets - 2, empty_set({}));
    sets.push_back(set({uniform_at(5)}));
    CHECK(evaluate("layout(set = " + std::to_string(sets.size()) + ", binding = 0) uniform A { uint a; };", "put(a);",
                   sets) == Words{5});
}

GPU_TEST("a whole range ends where the buffer does, and a texel buffer's at its last whole texel") {
    const Buffer data = buffer(Words(slot / 4 + 7));
    CHECK(evaluate(R"(
        layout(set = 1, binding = 0) buffer A { uint head; uvec2 pairs[]; };
        layout(set = 1, binding = 1) uniform usamplerBuffer texels;)",
                   "put(pairs.length()); put(textureSize(texels));",
                   {set({storage(data, slot), texel_buffer(uniform_texels, data, VK_FORMAT_R32G32_UINT, slot)})}) ==
          Words{2, 3});
}

}  // namespace
}  // namespace tessera::test
