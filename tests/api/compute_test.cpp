#include <stdexcept>

#include "tests/api/plain_shaders.hpp"

namespace tessera::test {

namespace {

using Words = std::vector<uint32_t>;

constexpr ShaderResource written_words{.kind = ResourceKind::WritableStorageBuffer, .min_size = 4, .alignment = 4};

void count_visit(const Binding* bindings, const Workgroup& group) {
    const size_t index = (size_t{group.id[2]} * group.count[1] + group.id[1]) * group.count[0] + group.id[0];
    if (index < bindings[0].size / 4) ++words_of(bindings[0])[index];
}
Shader visit_counter() { return compute_shader<count_visit>({written_words}); }

/// Each word of binding 0 becomes its mirror image in binding 1, plus the push constant.
void mirror_and_add(const Binding* bindings, const Workgroup& group) {
    words_of(bindings[0])[group.id[0]] =
        words_of(bindings[1])[group.count[0] - 1 - group.id[0]] + *words_of(bindings[2]);
}
Shader mirror_adder() {
    return compute_shader<mirror_and_add>({written_words,
                                           {.kind = ResourceKind::StorageBuffer, .binding = 1},
                                           {.kind = ResourceKind::PushConstants, .min_size = 4}});
}

void throw_domain_error(const Binding* /*bindings*/, const Workgroup& /*group*/) { throw std::domain_error("kernel"); }

}  // namespace

TEST_CASE_FIXTURE(ComputeRig, "compute: each workgroup runs once") {
    for (const DispatchArguments count :
         {DispatchArguments{1, 1, 1}, {7, 1, 1}, {1, 1, 65}, {13, 7, 41}, {65535, 2, 1}, {5, 0, 5}}) {
        const size_t total = size_t{count.x} * count.y * count.z;
        const Buffer visits = buffer("visits", 4 * total + 4, BufferUsage::Storage);
        compute(visit_counter(), {{0, visits}}, [&](ComputePass& pass) { pass.dispatch(count.x, count.y, count.z); });
        Words expected(total, 1);
        expected.push_back(0);
        CHECK(words(visits) == expected);
    }
}

TEST_CASE_FIXTURE(ComputeRig, "compute: a dispatch sees what earlier ones wrote, with its own offsets and constants") {
    constexpr uint32_t count = 1000, half = 4 * count;
    Words start(2 * count);
    for (uint32_t i = 0; i < count; ++i) start[i] = i;
    const Buffer both = device.create_buffer(start, BufferUsage::Storage);
    const BindGroup halves =
        device.create_bind_group({{{0, both.slice(0, half), true}, {1, both.slice(0, half), true}}});
    encode([&](CommandEncoder& encoder) {
        encoder.compute_pass([&](ComputePass& pass) {
            pass.set_pipeline(kernel(mirror_adder()));
            for (uint32_t step = 1; step <= 10; ++step) {
                pass.set_bind_group(0, halves, {step % 2 * half, (step + 1) % 2 * half});
                pass.set_push_constants(step);
                pass.dispatch(count);
            }
        });
    });
    const Words result = words(both);
    for (uint32_t i = 0; i < count; ++i) REQUIRE(result[i] == i + 55);
}

TEST_CASE_FIXTURE(ComputeRig, "compute: indirect counts are read as the dispatch starts, and too many run nothing") {
    const Buffer visits = buffer("visits", 16, BufferUsage::Storage);
    const Buffer counts = device.create_buffer(Words{2, 0, 0, limits::workgroups + 1, 1, 1, ~0U, ~0U, ~0U},
                                               BufferUsage::Storage | BufferUsage::Indirect);
    compute(visit_counter(), {{0, counts}}, [&](ComputePass& pass) {
        pass.dispatch(3);
        pass.set_bind_group(0, group(visits));
        for (const uint64_t offset : {0, 12, 24}) pass.dispatch_indirect(counts.slice(offset));
    });
    CHECK(words(visits) == Words{1, 1, 1, 0});
}

TEST_CASE_FIXTURE(ComputeRig, "compute: a shader's exception reaches the fence") {
    const Fence fence =
        compute(compute_shader<throw_domain_error>(), {}, [](ComputePass& pass) { pass.dispatch(500); });
    CHECK_THROWS_AS(fence.wait(), std::domain_error);
}

TEST_CASE_FIXTURE(ComputeRig, "pipelines keep their shaders' code, and take types derived from Shader") {
    struct Derived : Shader {};
    for (const bool computes : {false, true}) {
        std::weak_ptr<const void> code;
        CommandEncoder encoder = device.create_command_encoder();
        {
            Derived shader{computes ? visit_counter() : white()};
            code = shader.code = std::make_shared<int>();
            if (computes) {
                encoder.compute_pass([&](ComputePass& pass) { pass.set_pipeline(kernel(shader)); });
            } else {
                const auto painter =
                    device.create_render_pipeline({.shaders = {cover(), shader}, .targets = {{target.format()}}});
                encoder.render_pass(main_pass(), [&](RenderPass& pass) { pass.set_pipeline(painter); });
            }
        }
        CHECK(!code.expired());
        queue.submit(encoder.finish()).wait();
        CHECK(code.expired());
    }
}

TEST_CASE_FIXTURE(Rig, "a type derived from Shader goes beside a lambda") {
    draw(main_pass(),
         device.create_render_pipeline({.shaders = derived_beside_lambda(), .targets = {{target.format()}}}));
    CHECK(top_row() == std::vector(4, white_texel));
}

TEST_CASE_FIXTURE(ComputeRig, "refused: compute pipelines") {
    expect(REFUSAL(kernel({})), {"compute pipeline \"kernel\"", "no shader"});
    expect(REFUSAL(kernel(white())), {"\"kernel\"", "made for the fragment stage"});
    expect(REFUSAL(pipeline(visit_counter())), {"\"paint\"", "made for the compute stage"});
    const auto changed = [&](auto change) { return REFUSAL(kernel(with(visit_counter(), change))); };
    expect(changed([](Shader& s) { s.workgroup_size = {32, 32, 2}; }), {"32x32x2", "1 to 1024"});
    expect(changed([](Shader& s) { s.workgroup_size = {1U << 31, 1U << 31, 4}; }), {"1 to 1024"});
    expect(changed([](Shader& s) { s.workgroup_size[1] = 0; }), {"1x0x1"});
    expect(changed([](Shader& s) { s.functions.back() = nullptr; }), {"lacks a function"});
    expect(changed([](Shader& s) { s.resources[0].group = 4; }), {"compute shader", "bind group 4"});
}

TEST_CASE_FIXTURE(ComputeRig, "refused: dispatches") {
    const Buffer data = buffer("data", 32, BufferUsage::Storage), counts = buffer("counts", 16, BufferUsage::Indirect);
    const auto refused = [&](const RecordCompute& record) {
        return REFUSAL(compute(visit_counter(), {{0, data}}, record));
    };
    expect(refused([](ComputePass& pass) { pass.dispatch(1), pass.dispatch(1, 65536); }),
           {"dispatch 1 of compute pass \"work\"", "1x65536x1", "65535"});
    expect(refused([&](ComputePass& pass) { pass.dispatch_indirect(data); }),
           {"dispatch_indirect in compute pass \"work\"", "\"data\"", "Indirect"});
    expect(refused([&](ComputePass& pass) { pass.dispatch_indirect(counts.slice(8)); }),
           {"8 bytes", "12", "DispatchArguments"});
    expect(refused([&](ComputePass& pass) { pass.dispatch_indirect(counts.slice(2)); }), {"is 2", "multiple of 4"});
    expect(REFUSAL(compute_once(visit_counter(), {{1, data}})),
           {"dispatch 0", "\"kernel\"", "binding 0 of group 0", "no such"});
    expect(REFUSAL(compute_once(mirror_adder(), {{0, data}, {1, data}})), {"4 bytes of push constants"});
    expect(REFUSAL(compute(mirror_adder(), {{0, data.slice(0, 16)}, {1, data.slice(12)}},
                           [](ComputePass& pass) { pass.set_push_constants(1), pass.dispatch(1); })),
           {"dispatch 0", "bytes 12 to 16 of buffer \"data\"", "storage", "write"});

    CommandEncoder encoder = device.create_command_encoder();
    expect(REFUSAL(encoder.compute_pass([](ComputePass& pass) { pass.dispatch(1); })),
           {"unlabelled compute pass", "no pipeline"});
    expect(REFUSAL(encoder.compute_pass("work", [&](ComputePass&) { encoder.clear_buffer(data); })),
           {"compute pass \"work\" is still being recorded", "compute_pass()"});
}

TEST_CASE_FIXTURE(ComputeRig, "refused: a buffer that is rewritten between dispatches") {
    const Buffer data = buffer("data", 8, BufferUsage::Storage);
    const auto rewriting = [&](uint64_t offset) {
        return REFUSAL(compute(visit_counter(), {{0, data.slice(0, 4)}}, [&](ComputePass& pass) {
            pass.dispatch(1);
            queue.write_buffer(data, offset, 5);
            pass.dispatch(1);
        }));
    };
    expect(rewriting(0), {"bytes 0 to 4 of buffer \"data\"", "dispatch 0 of compute pass \"work\"", "dispatch 1"});
    CHECK(rewriting(4) == "not refused");
}

TEST_CASE_FIXTURE(ComputeRig, "compute: a pass whose callback throws is left out") {
    const Buffer visits = buffer("visits", 4, BufferUsage::Storage);
    const auto fail_late = [&](ComputePass& pass) {
        pass.set_pipeline(kernel(visit_counter()));
        pass.set_bind_group(0, group(visits));
        pass.dispatch(1);
        throw std::domain_error("recording");
    };
    encode([&](CommandEncoder& encoder) { CHECK_THROWS_AS(encoder.compute_pass(fail_late), std::domain_error); });
    CHECK(words(visits) == Words{0});
}

}  // namespace tessera::test
