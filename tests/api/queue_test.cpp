// Order, asynchrony and exceptions in the queue.
#include <stdexcept>
#include <thread>

#include "tests/api/rig.hpp"

namespace tessera::test {

TEST_CASE_FIXTURE(Rig, "submit returns at once, and the work runs although nobody waits") {
    const Fence blocked = close_gate();
    const Fence next = draw(main_pass(), pipeline());
    CHECK(!blocked.ready());
    CHECK(!next.ready());
    open_gate();
    while (!next.ready()) std::this_thread::yield();
    CHECK(blocked.ready());
    CHECK(texels(target) == std::vector(16, white_texel));
}

TEST_CASE_FIXTURE(Rig, "work that a waiter leaves behind still runs") {
    for (int round = 0; round < 200; ++round) {
        const Fence first = render(main_pass());
        const Fence second = render(main_pass());
        first.wait();
        CHECK(first.ready());
        while (!second.ready()) std::this_thread::yield();
    }
}

TEST_CASE_FIXTURE(Rig, "writes take their turn among submissions, with the bytes that they were given") {
    const Buffer color = buffer("color", sizeof(Color), BufferUsage::Uniform);
    const Texture source = texture("source");
    const auto paint = [&](int x, const Shader& shader, const BindGroup& bound) {
        draw({{{target, LoadOp::Load}}}, pipeline(shader), [&](RenderPass& pass) {
            pass.set_bind_group(0, bound);
            column(pass, x);
        });
    };
    close_gate();
    for (const int x : {0, 1}) {
        Color value = x == 0 ? red : green;
        queue.write_buffer(color, 0, value);
        value = {};
        paint(x, uniform_color(), group(color));
        queue.write_texture({source}, std::vector(16, x == 0 ? blue_texel : white_texel));
        paint(2 + x, copy_texel(), group(source));
    }
    open_gate();
    CHECK(top_row() == std::vector{red_texel, green_texel, blue_texel, white_texel});
}

TEST_CASE_FIXTURE(Rig, "each pass sees the whole of those before it") {
    const Texture first = texture("first", Format::Rgba8Unorm, {300, 200});
    const Texture second = texture("second", Format::Rgba8Unorm, {300, 200});
    encode([&](CommandEncoder& encoder) {
        encoder.render_pass({{{first, Clear{1, 0, 0, 1}}}});
        encoder.render_pass({{{second}}}, [&](RenderPass& pass) {
            pass.set_pipeline(pipeline(copy_texel()));
            pass.set_bind_group(0, group(first));
            pass.draw(3);
        });
        encoder.render_pass({{{first, Clear{0, 1, 0, 1}}}});
    });
    CHECK(texels(second) == std::vector(60000, red_texel));
    CHECK(texels(first) == std::vector(60000, green_texel));
}

TEST_CASE_FIXTURE(Rig, "crowded tiles, which are taken out of turn, are drawn once like the rest") {
    constexpr uint32_t crowd = 10000;
    RenderPassDescriptor descriptor{{{texture("large", Format::Rgba8Unorm, {512, 512})}}};
    descriptor.occlusion_queries = device.create_query_set(1);
    render(descriptor, [&](RenderPass& pass) {
        pass.set_pipeline(pipeline());
        pass.occlusion_query(0, [&] {
            pass.draw(3);
            for (const int32_t corner : {0, 200, 511}) {
                pass.set_scissor_rect({corner, corner, 1, 1});
                pass.draw(3, crowd);
            }
        });
    });
    CHECK(device.read(descriptor.occlusion_queries).at(0) == 512 * 512 + 3 * crowd);
}

TEST_CASE_FIXTURE(Rig, "a shader's exception reaches its fence, and the device goes on") {
    const Texture large = texture("large", Format::Rgba8Unorm, {300, 200});
    const Fence vertex = draw({{{large}}}, pipeline(white(), throwing_cover()));
    const Fence fragment = draw({{{large}}}, pipeline(throwing_color()));
    const Fence good = draw({{{large}}}, pipeline());
    CHECK_NOTHROW(good.wait());
    CHECK_THROWS_WITH_AS(fragment.wait(), "from a fragment shader", std::domain_error);
    CHECK_THROWS_WITH_AS(vertex.wait(), "from a vertex shader", std::domain_error);
    CHECK_THROWS_AS((void)vertex.statistics(), std::domain_error);
    CHECK(texels(large) == std::vector(60000, white_texel));
}

TEST_CASE_FIXTURE(Rig, "an exception that no fence has thrown comes from the next wait or read, once") {
    draw(main_pass(), pipeline(white(), throwing_cover()));
    draw(main_pass(), pipeline(throwing_color()));
    CHECK_THROWS_WITH(queue.wait_idle(), "from a vertex shader");
    CHECK_THROWS_WITH((void)device.read(target), "from a fragment shader");
    CHECK_NOTHROW(queue.wait_idle());
}

TEST_CASE_FIXTURE(Rig, "threads record, write, submit and read at once") {
    const RenderPipeline shared = pipeline(uniform_color());
    std::atomic<int> right{0};
    const auto work = [&](uint32_t id) {
        const Texture own = texture("own");
        const Buffer color = buffer("color", sizeof(Color), BufferUsage::Uniform);
        const BindGroup bound = group(color);
        for (uint32_t frame = 0; frame < 200; ++frame) {
            queue.write_buffer(color, 0, Color{float(id) / 255, float(frame) / 255, 0, 0});
            const Fence fence = draw({{{own}}}, shared, [&](RenderPass& pass) { pass.set_bind_group(0, bound); });
            if (frame % 3 == 0) fence.wait();
            if (frame % 10 == 0 && texels(own) == std::vector(16, id | frame << 8)) ++right;
        }
    };
    {
        std::array<std::jthread, 4> threads;
        for (uint32_t id = 0; id < threads.size(); ++id) threads[id] = std::jthread(work, id);
    }
    CHECK(right == 4 * 20);
}

TEST_CASE("devices of different sizes are made, used and destroyed at once") {
    std::atomic<int> right{0};
    const auto work = [&](unsigned threads) {
        for (uint32_t round = 0; round < 10; ++round) {
            const Rig rig(threads);
            const Texture tiles = rig.texture("tiles", Format::Rgba8Unorm, {256, 192});
            const BindGroup color = rig.group(
                rig.device.create_buffer(Color{float(threads) / 255, float(round) / 255, 0, 0}, BufferUsage::Uniform));
            rig.draw({{{tiles}}}, rig.pipeline(uniform_color()),
                     [&](RenderPass& pass) { pass.set_bind_group(0, color); });
            if (rig.texels(tiles) == std::vector(256 * 192, threads | round << 8)) ++right;
        }
    };
    {
        const std::array threads{std::jthread(work, 1), std::jthread(work, 2), std::jthread(work, 3),
                                 std::jthread(work, 7)};
    }
    CHECK(right == 4 * 10);
}

}  // namespace tessera::test
