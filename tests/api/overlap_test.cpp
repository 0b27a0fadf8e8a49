// The geometry of a pass may run alongside the tiles of the one before, and nothing but the time may show it.
#include <stdexcept>
#include <thread>

#include "tests/api/rig.hpp"

namespace tessera::test {

namespace {

struct OverlapRig : Rig {
    static constexpr size_t pixels = size_t{256} * 256;

    struct Step {
        Texture picture;
        RenderPipeline pipeline;
        uint32_t instances = 1;
    };

    /// Draws a pass for each step. Group 0 has the first picture, and group 1 the counter.
    Fence draw_in_turn(const std::vector<Step>& steps) const {
        return encode([&](CommandEncoder& encoder) {
            for (const Step& step : steps) {
                encoder.render_pass({{{step.picture}}}, [&](RenderPass& pass) {
                    pass.set_pipeline(step.pipeline);
                    pass.set_bind_group(0, group(first));
                    pass.set_bind_group(1, group(counter));
                    pass.draw(3, step.instances);
                });
            }
        });
    }
    [[nodiscard]] bool is_all(const Texture& picture, uint32_t texel) const {
        return texels(picture) == std::vector(pixels, texel);
    }

    Texture first = texture("first", Format::Rgba8Unorm, {256, 256});
    Texture second = texture("second", Format::Rgba8Unorm, {256, 256});
    Texture third = texture("third", Format::Rgba8Unorm, {256, 256});
    Buffer counter = buffer("counter", 4, BufferUsage::Storage | BufferUsage::Uniform);
};

}  // namespace

TEST_CASE_FIXTURE(OverlapRig, "overlap: the next pass's vertices are shaded before this pass's tiles are done") {
    gate_open = false;
    const Fence fence =
        draw_in_turn({{first, pipeline(gated_white())}, {second, pipeline(copy_texel(), opening_cover())}});
    // The limit is only there to end a test that fails.
    for (int tries = 0; tries < 30000 && !gate_open; ++tries) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    CHECK(gate_open);
    open_gate();
    CHECK(is_all(second, white_texel));
}

TEST_CASE_FIXTURE(OverlapRig, "overlap: a vertex shader sees all that the pass before wrote") {
    for (int round = 0; round < 20; ++round) {
        render({{{first}}});
        draw_in_turn({{first, pipeline()}, {second, pipeline(white(), cover_if_texel())}});
        CHECK(is_all(second, white_texel));
        queue.write_buffer(counter, 0, 0U);
        draw_in_turn({{first, pipeline(count_fragments())}, {third, pipeline(white(), cover_if_counted())}});
        CHECK(is_all(third, white_texel));
    }
}

TEST_CASE_FIXTURE(OverlapRig, "overlap: an exception ends its own pass, and leaves the one before whole") {
    const Fence late =
        draw_in_turn({{first, pipeline(), 50}, {second, pipeline(white(), throwing_cover())}, {third, pipeline()}});
    CHECK_THROWS_WITH_AS(late.wait(), "from a vertex shader", std::domain_error);
    CHECK(is_all(first, white_texel));
    CHECK(is_all(third, 0));

    const Fence both =
        draw_in_turn({{first, pipeline(throwing_color())}, {second, pipeline(white(), throwing_cover())}});
    CHECK_THROWS_WITH_AS(both.wait(), "from a fragment shader", std::domain_error);
    const Fence early = draw_in_turn({{first, pipeline(throwing_color())}, {second, pipeline()}});
    CHECK_THROWS_WITH_AS(early.wait(), "from a fragment shader", std::domain_error);
    draw_in_turn({{third, pipeline()}});
    CHECK(is_all(second, 0));
    CHECK(is_all(third, white_texel));
}

TEST_CASE("overlap: passes of many draws, states and waves each draw what they were given") {
    constexpr int32_t side = 130;
    for (const uint64_t bin_memory : {0, 1}) {
        const Device device({.threads = 7, .tuning = {.bin_memory = bin_memory}});
        const std::array pipelines{device.create_render_pipeline(Rig::painting(pushed_color())),
                                   device.create_render_pipeline(Rig::painting(white()))};
        const Texture picture = device.create_texture({{side, side}, Format::Rgba8Unorm});
        std::vector<uint32_t> expected(size_t{side} * side);
        CommandEncoder encoder = device.create_command_encoder();
        for (int32_t number = 0; number < 5; ++number) {
            encoder.render_pass({{{picture, LoadOp::Load}}}, [&](RenderPass& pass) {
                for (int32_t pixel = number; pixel < side * side; pixel += 5 + number) {
                    pass.set_scissor_rect({pixel % side, pixel / side, 1, 1});
                    pass.set_push_constants(Color{float(number) / 255, float(pixel % 256) / 255, 0, 0});
                    const int32_t draws = 1 + pixel % 3;
                    for (int32_t draw = 0; draw < draws; ++draw) {
                        pass.set_pipeline(pipelines[draw % 2]);
                        pass.draw(3);
                    }
                    expected[pixel] = draws == 2 ? white_texel : number | pixel % 256 << 8;
                }
            });
        }
        device.queue().submit(encoder.finish());
        CHECK((elements_of<uint32_t>(device.read(picture).bytes) == expected));
    }
}

}  // namespace tessera::test
