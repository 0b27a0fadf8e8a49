// What a pass's descriptor asks for reaches its attachments.
#include "tests/api/rig.hpp"

namespace tessera::test {

TEST_CASE_FIXTURE(Rig, "clear values keep their type") {
    const Texture unsigned_ids = texture("", Format::R32Uint);
    const Texture signed_ids = texture("", Format::R16Sint);
    const Texture depth = texture("", Format::Depth32FloatStencil8);
    render({.colors = {{unsigned_ids, Clear{4294967295.0}}, {signed_ids, Clear{-7}}, {target, Clear{0.2, 0.4, 0, 1}}},
            .depth_stencil = {.view = depth, .depth_load = ClearDepth{0.25F}, .stencil_load = ClearStencil{9}}});
    CHECK(texels(unsigned_ids) == std::vector(16, UINT32_MAX));
    CHECK(elements_of<int16_t>(device.read(signed_ids).bytes) == std::vector<int16_t>(16, -7));
    CHECK(texels(target) == std::vector(16, 0xFF006633U));
    CHECK(elements_of<float>(device.read(depth).bytes) == std::vector(16, 0.25F));
    CHECK(device.read(depth.create_view({.aspect = Aspect::Stencil})).bytes == Bytes(16, 9));
}

TEST_CASE_FIXTURE(Rig, "a DontCare load starts from zeros, within the area") {
    queue.write_texture({target}, std::vector(16, red_texel));
    render({.colors = {{target, LoadOp::DontCare}}, .area = Rect{1, 0, 2, 4}});
    CHECK(top_row() == std::vector{red_texel, 0U, 0U, red_texel});
}

TEST_CASE_FIXTURE(Rig, "a pass draws into one level and layer, or one depth slice") {
    for (const TextureDimension dimension : {TextureDimension::D2, TextureDimension::D3}) {
        const bool volume = dimension == TextureDimension::D3;
        const Texture stack = device.create_texture({{4, 2, volume ? 6U : 3U}, Format::Rgba8Unorm, dimension, 2});
        const TextureView view =
            stack.create_view({.base_mip_level = 1, .base_array_layer = volume ? 0U : 1U, .array_layer_count = 1});
        draw({{{.view = view, .depth_slice = volume ? 1U : 0U}}}, pipeline());
        const Buffer level = buffer("level", 24);
        encode([&](CommandEncoder& encoder) { encoder.copy_texture_to_buffer({stack, 1}, level, {}, stack.size(1)); });
        CHECK(elements_of<uint32_t>(device.read(level)) == std::vector{0U, 0U, white_texel, white_texel, 0U, 0U});
        CHECK(texels(stack) == std::vector(8, 0U));
    }
}

TEST_CASE_FIXTURE(Rig, "a pass may sample one level while it draws into another") {
    const Texture chain = texture("chain", Format::Rgba8Unorm, {4, 4}, 2);
    const TextureView smaller = chain.create_view({.base_mip_level = 1});
    queue.write_texture({chain}, std::vector(16, blue_texel));
    draw({{{smaller}}}, pipeline(copy_texel()),
         [&](RenderPass& pass) { pass.set_bind_group(0, group(chain.create_view({.mip_level_count = 1}))); });
    CHECK(texels(smaller) == std::vector(4, blue_texel));
}

TEST_CASE_FIXTURE(Rig, "a pass may sample a depth attachment that it only tests") {
    const Texture depth = texture("depth", Format::Depth32Float);
    queue.write_texture({depth}, std::vector(16, 0.6F));
    queue.write_texture({depth, 0, {1, 0, 0}}, 0.4F, {}, Extent{});
    RenderPipelineDescriptor state = painting(copy_texel());
    state.depth_stencil = {.format = Format::Depth32Float, .depth_write = false};
    draw({{{target}}, {depth, LoadOp::Load}}, device.create_render_pipeline(state),
         [&](RenderPass& pass) { pass.set_bind_group(0, group(depth)); });
    CHECK(top_row() == std::vector{0xFF000099U, 0U, 0xFF000099U, 0xFF000099U});
    CHECK(elements_of<float>(device.read(depth).bytes)[1] == 0.4F);
}

TEST_CASE_FIXTURE(Rig, "pipelines may leave out the pass's depth, or all its colours") {
    const Texture depth = texture("depth", Format::Depth32Float);
    const RenderPipeline depth_only =
        device.create_render_pipeline({.shaders = {cover()}, .depth_stencil = {Format::Depth32Float}});
    render({{{target}}, {depth}}, [&](RenderPass& pass) {
        pass.set_pipeline(depth_only);
        pass.set_scissor_rect({0, 0, 2, 4});
        pass.draw(3);
        pass.set_pipeline(pipeline());
        pass.set_scissor_rect({1, 0, 2, 4});
        pass.draw(3);
    });
    CHECK(top_row() == std::vector{0U, white_texel, white_texel, 0U});
    CHECK(elements_of<float>(device.read(depth).bytes)[1] == 0.5F);
    CHECK(elements_of<float>(device.read(depth).bytes)[2] == 1.0F);
}

TEST_CASE_FIXTURE(Rig, "a pass without attachments draws its area for side effects") {
    const Buffer counter = buffer("counter", 4, BufferUsage::Storage);
    draw({.area = Rect{1, 2, 5, 3}}, device.create_render_pipeline({.shaders = {cover(), count_fragments()}}),
         [&](RenderPass& pass) { pass.set_bind_group(1, group(counter)); });
    CHECK(elements_of<uint32_t>(device.read(counter)) == std::vector{15U});
}

TEST_CASE_FIXTURE(Rig, "a subpass reads what the one before it drew") {
    const RenderPassDescriptor two{.colors = {{.view = texture("transient"), .store = StoreOp::DontCare}, {target}},
                                   .subpasses = {{{0}}, {{1}, {0}}}};
    draw(two, pipeline(pushed_color()), [&](RenderPass& pass) {
        pass.set_push_constants(green);
        pass.draw(3);
        pass.next_subpass();
        pass.set_pipeline(pipeline(copy_input()));
    });
    CHECK(texels(target) == std::vector(16, green_texel));
}

TEST_CASE_FIXTURE(Rig, "a resolve target is written although its samples are discarded") {
    const Texture many = texture("many", Format::Rgba8Unorm, {4, 4}, 1, 4);
    render({{{.view = target, .store = StoreOp::DontCare}}});
    render({{{many, Clear{0, 0, 1, 1}, StoreOp::DontCare, target}}});
    CHECK(texels(target) == std::vector(16, blue_texel));
}

TEST_CASE_FIXTURE(Rig, "the caller's memory is drawn into and sampled in place") {
    constexpr uint32_t untouched = 0x12345678;
    std::vector<uint32_t> memory(1 + 3 * 5 + 4 + 1, untouched);
    const Texture external = device.create_texture({{4, 4}, Format::Rgba8Unorm},
                                                   {std::as_writable_bytes(std::span(memory).subspan(1, 19)), 20});
    render({{{external, Clear{1, 0, 0, 1}}}}).wait();
    for (size_t i = 0; i < memory.size(); ++i) CHECK(memory[i] == (i % 5 == 0 ? untouched : red_texel));

    memory[1 + 3 * 5 + 2] = green_texel;
    draw(main_pass(), pipeline(copy_texel()), [&](RenderPass& pass) { pass.set_bind_group(0, group(external)); });
    std::vector expected(16, red_texel);
    expected[3 * 4 + 2] = green_texel;
    CHECK(texels(target) == expected);
    CHECK(texels(external) == expected);
}

TEST_CASE_FIXTURE(Rig, "occlusion queries count samples, and start from zero in each pass") {
    RenderPassDescriptor descriptor = main_pass();
    descriptor.occlusion_queries = device.create_query_set(4);
    draw(descriptor, pipeline(), [](RenderPass& pass) {
        for (const uint32_t index : {0, 1, 2}) pass.occlusion_query(index, [&] { pass.draw(3); });
    });
    CHECK(device.read(descriptor.occlusion_queries) == std::vector<uint64_t>{16, 16, 16, 0});
    draw(descriptor, pipeline(), [](RenderPass& pass) {
        column(pass, 1);
        pass.occlusion_query(0, [&] { pass.draw(3, 3); });
        pass.occlusion_query(2, [] {});
    });
    CHECK(device.read(descriptor.occlusion_queries) == std::vector<uint64_t>{12, 16, 0, 0});
}

TEST_CASE_FIXTURE(Rig, "a pass whose callback throws is left out, and a refused draw changes nothing") {
    encode([&](CommandEncoder& encoder) {
        encoder.render_pass(main_pass(), [&](RenderPass& pass) {
            pass.set_pipeline(pipeline(pushed_color()));
            CHECK_THROWS_AS(pass.draw(3), ValidationError);
            pass.set_push_constants(green);
            pass.draw(3);
        });
        const RenderPassDescriptor discarding{{{.view = target, .store = StoreOp::DontCare}}};
        CHECK_THROWS_AS(encoder.render_pass(discarding, [](RenderPass&) { throw std::domain_error("no"); }),
                        std::domain_error);
    });
    CHECK(texels(target) == std::vector(16, green_texel));
}

}  // namespace tessera::test
