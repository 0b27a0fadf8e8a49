// Bind groups, dynamic offsets, push constants and uploads reach the right draws.
#include "tests/api/rig.hpp"

namespace tessera::test {

TEST_CASE_FIXTURE(Rig, "dynamic offsets go to their entries in order of binding") {
    const Buffer values = device.create_buffer(std::array{0.0F, 0.2F, 0.4F, 1.0F}, BufferUsage::Uniform);
    const BindGroup pair = device.create_bind_group({{{3, values.slice(4, 4), true}, {2, values}, {1, values, true}}});
    const BindGroup single = group(values, true);
    render(main_pass(), [&](RenderPass& pass) {
        pass.set_bind_group(0, pair, {8, 0});
        pass.set_bind_group(2, single, {12});
        pass.set_pipeline(pipeline(three_uniforms()));
        pass.draw(3);
        column(pass, 1);
        pass.set_bind_group(0, pair, {0, 8});
        pass.draw(3);
        column(pass, 2);
        pass.set_bind_group(2, single, {4});
        pass.draw(3);
    });
    CHECK(top_row() == std::vector{0xFFFF6633U, 0xFFFF00FFU, 0xFF3300FFU, 0xFFFF6633U});
}

TEST_CASE_FIXTURE(Rig, "push constants are copied, and last across pipelines") {
    render(main_pass(), [&](RenderPass& pass) {
        Color color = red;
        pass.set_push_constants(color);
        color = green;
        pass.set_pipeline(pipeline(pushed_color()));
        pass.draw(3);
        pass.set_push_constants(color);
        for (const int x : {1, 2, 3}) {
            pass.set_pipeline(pipeline(x == 2 ? white() : pushed_color()));
            column(pass, x);
            pass.draw(3);
        }
    });
    CHECK(top_row() == std::vector{red_texel, green_texel, white_texel, green_texel});
}

TEST_CASE_FIXTURE(Rig, "an upload stays valid however much more is uploaded") {
    const std::array colors{red, green, blue, red};
    encode([&](CommandEncoder& encoder) {
        encoder.render_pass(main_pass(), [&](RenderPass& pass) {
            pass.set_pipeline(pipeline(uniform_color(), pass_position()));
            pass.set_vertex_buffer(0, encoder.upload(covering));
            pass.set_index_buffer(encoder.upload(std::array<uint16_t, 3>{0, 1, 2}));
            for (int x = 0; x < 4; ++x) {
                pass.set_bind_group(0, group(encoder.upload(colors[x])));
                for (size_t size = 0; size < 300000; size = size * 2 + 1) (void)encoder.upload(Bytes(size, 0xAB));
                column(pass, x);
                pass.draw_indexed(3);
            }
        });
    });
    CHECK(top_row() == std::vector{red_texel, green_texel, blue_texel, red_texel});
}

TEST_CASE_FIXTURE(Rig, "each of many draws keeps its own state, frame after frame") {
    constexpr uint32_t side = 64;
    const Texture canvas = texture("canvas", Format::Rgba8Unorm, {side, side});
    const RenderPipeline paint = pipeline(pushed_color());
    for (uint32_t frame = 0; frame < 3; ++frame) {
        std::vector<uint32_t> expected;
        render({{{canvas}}}, [&](RenderPass& pass) {
            pass.set_pipeline(paint);
            for (uint32_t i = 0; i < side * side; ++i) {
                const uint32_t x = i % side;
                const uint32_t y = i / side;
                pass.set_scissor_rect({int(x), int(y), 1, 1});
                pass.set_push_constants(Color{float(x) / 255, float(y) / 255, float(frame) / 255, 0});
                pass.draw(3);
                expected.push_back(x | y << 8 | frame << 16);
            }
        });
        CHECK(texels(canvas) == expected);
    }
}

TEST_CASE_FIXTURE(Rig, "a view's levels and layers count from its own first") {
    const Texture array = texture("array", Format::Rgba8Unorm, {8, 8, 5}, all_levels);
    queue.write_texture({array, 2, {0, 0, 3}}, green_texel, {}, Extent{});
    draw(main_pass(), pipeline(array_texel()), [&](RenderPass& pass) {
        pass.set_bind_group(0, group(array.create_view({.base_mip_level = 1, .base_array_layer = 2})));
    });
    CHECK(texels(target) == std::vector(16, green_texel));
}

TEST_CASE_FIXTURE(Rig, "a view can switch sRGB on") {
    const Texture grey = texture("grey");
    queue.write_texture({grey}, Bytes(64, 188));
    draw(main_pass(), pipeline(copy_texel()), [&](RenderPass& pass) {
        pass.set_bind_group(0, group(grey.create_view({.format = Format::Rgba8UnormSrgb})));
    });
    CHECK(texels(target) == std::vector(16, 0xBC808080U));
}

TEST_CASE_FIXTURE(Rig, "indirect arguments are read when the pass runs") {
    const Buffer arguments = buffer("arguments", 64, BufferUsage::Indirect);
    encode([&](CommandEncoder& encoder) {
        encoder.copy_buffer_to_buffer(encoder.upload(DrawArguments{3}), arguments);
        encoder.copy_buffer_to_buffer(encoder.upload(DrawIndexedArguments{3, 1, 1, -5}), arguments.slice(16));
        encoder.render_pass(main_pass(), [&](RenderPass& pass) {
            pass.set_pipeline(pipeline());
            pass.set_index_buffer(encoder.upload(std::array{0U, 5U, 6U, 7U}));
            column(pass, 0);
            pass.draw_indirect(arguments);
            column(pass, 1);
            pass.draw_indirect(arguments.slice(48));
            column(pass, 2);
            pass.draw_indexed_indirect(arguments.slice(16));
        });
    });
    CHECK(top_row() == std::vector{white_texel, 0U, white_texel, 0U});
}

}  // namespace tessera::test
