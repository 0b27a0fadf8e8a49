// Objects live as long as their work, and memory stays flat.
#include <unistd.h>
#include <fstream>
#include <optional>

#include "tests/api/rig.hpp"

namespace tessera::test {

namespace {

constexpr int64_t megabyte = 1 << 20;

int64_t resident_bytes() {
    int64_t mapped = 0;
    int64_t resident = 0;
    std::ifstream("/proc/self/statm") >> mapped >> resident;
    REQUIRE(resident > 0);
    return resident * sysconf(_SC_PAGESIZE);
}

/// Submits a triangle over half of `picture`, from resources that only the work holds.
Fence draw_half(const Rig& rig, const RenderPipeline& pipeline, const Texture& picture) {
    constexpr Corners half{{{-1, -1, 0, 1}, {1, -1, 0, 1}, {-1, 1, 0, 1}}};
    return rig.draw({{{picture}}}, pipeline, [&](RenderPass& pass) {
        pass.set_vertex_buffer(0, rig.device.create_buffer(half, BufferUsage::Vertex));
        pass.set_bind_group(0, rig.group(rig.device.create_buffer(green, BufferUsage::Uniform)));
    });
}

Image half_on_a_new_device() {
    const Rig rig;
    draw_half(rig, rig.pipeline(uniform_color(), pass_position()), rig.target);
    return rig.device.read(rig.target);
}

}  // namespace

TEST_CASE_FIXTURE(Rig, "work keeps what it needs after every handle has gone") {
    close_gate();
    {
        const Texture between = texture("between", Format::Rgba8Unorm, {512, 512});
        draw_half(*this, pipeline(uniform_color(), pass_position()), between);
        queue.write_buffer(buffer("gone", 1000000), 0, Bytes(1000000, 1));
        encode([&](CommandEncoder& encoder) {
            encoder.copy_texture_to_texture({between, 0, {0, 508, 0}}, {target}, {4, 4});
        });
    }
    open_gate();
    CHECK(texels(target) == std::vector(16, green_texel));
}

TEST_CASE("a device finishes its work as it goes, and its objects outlive it") {
    std::array<uint32_t, 16> memory{};
    std::optional<Rig> rig(std::in_place);
    const Texture external =
        rig->device.create_texture({{4, 4}, Format::Rgba8Unorm}, {std::as_writable_bytes(std::span(memory))});
    CommandEncoder unfinished = rig->device.create_command_encoder();
    rig->close_gate();
    const Fence fence = rig->draw({{{external}}}, rig->pipeline());
    rig.reset();

    CHECK(fence.ready());
    CHECK(memory[15] == white_texel);
    CHECK(fence.statistics().size() == 1);
    unfinished.render_pass({{{external.create_view()}}});
    CHECK(unfinished.finish());
}

TEST_CASE_FIXTURE(Rig, "finished work lets go of its resources, even while its fence and commands are held" *
                           doctest::skip(sanitized)) {
    const int64_t before = resident_bytes();
    CommandEncoder encoder = device.create_command_encoder();
    encoder.clear_buffer(buffer("large", 64 * megabyte));
    const CommandBuffer commands = encoder.finish();
    const Fence fence = queue.submit(commands);
    fence.wait();
    CHECK(resident_bytes() - before < 8 * megabyte);
}

TEST_CASE_FIXTURE(Rig, "attachments that are never stored take no memory" * doctest::skip(sanitized)) {
    const Extent size{2048, 2048};
    const int64_t before = resident_bytes();
    const RenderPassDescriptor transient{
        {{.view = texture("color", Format::Rgba8Unorm, size, 1, 4), .store = StoreOp::DontCare}},
        {.view = texture("depth", Format::Depth32Float, size, 1, 4), .depth_store = StoreOp::DontCare}};
    render(transient).wait();
    CHECK(resident_bytes() - before < 8 * megabyte);
}

TEST_CASE_FIXTURE(Rig, "a draw whose bins would take 100 MB is drawn in waves that take far less" *
                           doctest::skip(sanitized)) {
    constexpr uint32_t triangles = 1'500'000;
    RenderPassDescriptor descriptor = main_pass();
    descriptor.occlusion_queries = device.create_query_set(1);
    const int64_t before = resident_bytes();
    render(descriptor, [&](RenderPass& pass) {
        pass.set_pipeline(pipeline());
        pass.occlusion_query(0, [&] { pass.draw(3, triangles); });
    }).wait();
    // Bins are kept for the next pass, so this is their peak.
    CHECK(resident_bytes() - before < 40 * megabyte);
    CHECK(device.read(descriptor.occlusion_queries).at(0) == 16 * triangles);
}

TEST_CASE_FIXTURE(Rig, "200,000 frames that nobody waits for keep memory flat, and the last equals the first" *
                           doctest::skip(sanitized)) {
    const Texture picture = texture("picture", Format::Rgba8Unorm, {8, 8});
    const RenderPipeline paint = pipeline(uniform_color(), pass_position());
    draw_half(*this, paint, picture);
    const Image first = device.read(picture);
    REQUIRE(elements_of<uint32_t>(first.bytes)[7 * 8] == green_texel);
    const int64_t before = resident_bytes();
    for (int frame = 1; frame < 200000; ++frame) draw_half(*this, paint, picture);
    CHECK(resident_bytes() - before < 8 * megabyte);
    queue.write_texture({picture}, std::vector(64, red_texel));
    draw_half(*this, paint, picture);
    CHECK(device.read(picture) == first);
}

TEST_CASE("1,000 devices in turn keep memory flat, and the last draws what the first did" * doctest::skip(sanitized)) {
    const Image first = half_on_a_new_device();
    REQUIRE(elements_of<uint32_t>(first.bytes)[3 * 4] == green_texel);
    const int64_t before = resident_bytes();
    for (int cycle = 1; cycle < 1000; ++cycle) REQUIRE(half_on_a_new_device() == first);
    CHECK(resident_bytes() - before < 8 * megabyte);
}

}  // namespace tessera::test
