// Clears of rectangles in the middle of a pass, and what a pass leaves alone.
#include "tests/rules/checks.hpp"

namespace tessera::test {

namespace {

/// It crosses from one tile to others, and starts and ends within strips of pixels.
constexpr Rect patch{13, 59, 70, 8};
constexpr Extent patched{100, 70};

}  // namespace

TEST_CASE("a rectangle of any colour format is cleared as a whole attachment is") {
    for (const Format format : target_formats()) {
        INFO(format_info(format).name);
        const Clear value =
            format_info(format).scalar_type() == ScalarType::Float ? Clear{0.3, 1.5, -0.2, 0.6} : Clear{100, 7, 0, 2};
        const Texture whole = create_texture({1, 1}, format), texture = create_texture(patched, format);
        run_pass({.colors = {{whole, value}}}, [](auto&, auto&) {});
        shared_device().queue().write_texture({texture}, random_texels(format_info(format), size_t{100} * 70));
        const Image before = shared_device().read(texture), cleared = shared_device().read(whole);
        run_pass({.colors = {{texture, LoadOp::Load}}},
                 [&](auto&, RenderPass& pass) { pass.clear_rect(patch, value); });
        check_pixels(shared_device().read(texture),
                     [&](int x, int y) { return contains(patch, x, y) ? texel(cleared, 0, 0) : texel(before, x, y); });
    }
}

TEST_CASE("a clear keeps its place among the draws, ignores their state, and is counted by no query") {
    for (const Device& device : varied_devices()) {
        for (const uint32_t samples : {1, 4}) {
            const auto create = [&](Format format, uint32_t count) {
                return device.create_texture({.size = {4, 1}, .format = format, .sample_count = count});
            };
            const Texture picture = create(Format::Rgba8Unorm, 1);
            const ColorAttachment color =
                samples == 1 ? ColorAttachment{picture}
                             : ColorAttachment{.view = create(Format::Rgba8Unorm, samples), .resolve_target = picture};
            const QuerySet queries = device.create_query_set(1);
            const auto record = [&](CommandEncoder& encoder, RenderPass& pass) {
                const auto cover = [&](glm::vec4 paint, float depth) {
                    draw_with({.shaders = {shaders::place(), shaders::color()},
                               .targets = {{picture.format()}},
                               .depth_stencil = {Format::Depth32Float},
                               .multisample = {samples}},
                              full_screen(paint, depth), encoder, pass, device);
                };
                cover(red, 0.25F);
                pass.set_scissor_rect({2, 0, 2, 1});
                pass.occlusion_query(0, [&] {
                    pass.clear_rect({1, 0, 2, 1}, Clear{0, 1, 0, 1});
                    pass.clear_rect({1, 0, 2, 1}, ClearDepth{});
                    pass.clear_rect({0, 0, 0, 1}, Clear{});
                    cover(blue, 0.5F);
                });
            };
            const Fence fence = run_pass({.colors = {color},
                                          .depth_stencil = {create(Format::Depth32Float, samples)},
                                          .occlusion_queries = queries,
                                          .statistics = samples == 4},
                                         record, device);
            check_picture(device.read(picture), {"rgbr"});
            CHECK(device.read(queries)[0] == samples);
            CHECK(explain(fence.statistics()).empty());
        }
    }
}

TEST_CASE("a clear takes its target from the subpass, and reaches every layer") {
    const Texture first = create_texture({2, 1, 2}, Format::Rgba8Unorm),
                  second = create_texture({2, 1, 2}, Format::R32Uint);
    run_pass({.colors = {{first}, {second}}, .layers = 2, .subpasses = {{.colors = {1, 0}}, {.colors = {1}}}},
             [](auto&, RenderPass& pass) {
                 pass.clear_rect({0, 0, 1, 1}, Clear{1, 0, 0, 1}, 1);
                 pass.next_subpass();
                 // As a float, these bits would be a signalling NaN.
                 pass.clear_rect({1, 0, 1, 1}, Clear{0x7F800001});
             });
    for (const uint32_t layer : {0, 1}) {
        check_picture(shared_device().read(first.create_view({.base_array_layer = layer})), {"r."});
        check_pixels(shared_device().read(second.create_view({.base_array_layer = layer})),
                     [](int x, int) { return single(x * 0x7F800001); });
    }
}

TEST_CASE("depth and stencil are cleared, loaded and stored each without the other") {
    const Device& device = shared_device();
    for (int choice = 0; choice < 16; ++choice) {
        INFO("choice ", choice);
        const bool loads_depth = (choice & 1) != 0, loads_stencil = (choice & 2) != 0;
        const bool stores_depth = (choice & 4) != 0, stores_stencil = (choice & 8) != 0;
        const Texture texture = create_texture(patched, Format::Depth32FloatStencil8);
        run_pass({.depth_stencil = {texture, ClearDepth{0.25F}, StoreOp::Store, ClearStencil{1}}}, [](auto&, auto&) {});
        DepthStencilAttachment attachment{texture, ClearDepth{0.5F}, stores_depth ? StoreOp::Store : StoreOp::DontCare,
                                          ClearStencil{2}, stores_stencil ? StoreOp::Store : StoreOp::DontCare};
        if (loads_depth) attachment.depth_load = LoadOp::Load;
        if (loads_stencil) attachment.stencil_load = LoadOp::Load;
        constexpr Rect area{3, 1, 95, 68}, other{20, 50, 9, 12};
        run_pass({.depth_stencil = attachment, .area = area}, [&](auto&, RenderPass& pass) {
            pass.clear_rect(patch, ClearDepth{0.1F});
            pass.clear_rect(other, ClearStencil{200});
        });
        // Writing a texel lets what was discarded be read.
        device.queue().write_texture({.texture = texture, .aspect = Aspect::Depth}, 0.25F, {}, Extent{});
        device.queue().write_texture({.texture = texture, .aspect = Aspect::Stencil}, uint8_t{1}, {}, Extent{});
        check_pixels(device.read(texture), [&](int x, int y) {
            if (stores_depth && contains(patch, x, y)) return single(0.1F);
            return single(stores_depth && !loads_depth && contains(area, x, y) ? 0.5 : 0.25);
        });
        check_pixels(device.read(texture.create_view({.aspect = Aspect::Stencil})), [&](int x, int y) {
            if (stores_stencil && contains(other, x, y)) return single(200);
            return single(stores_stencil && !loads_stencil && contains(area, x, y) ? 2 : 1);
        });
    }
}

TEST_CASE("a rectangle of 16-bit depth is cleared to the nearest code") {
    const Texture texture = create_texture(patched, Format::Depth16Unorm);
    run_pass({.depth_stencil = {texture}}, [](auto&, RenderPass& pass) { pass.clear_rect(patch, ClearDepth{0.2F}); });
    check_pixels(
        shared_device().read(texture), [](int x, int y) { return single(contains(patch, x, y) ? 0.2 : 1); }, 1e-9);
}

TEST_CASE("the 16-bit packed formats have Vulkan's bits, and blend") {
    // Red 1, green 1/3 and blue 0, with an alpha of 1.
    for (const auto& [format, bits] : {std::pair{Format::B5g6r5Unorm, 0b11111'010101'00000},
                                       {Format::Bgr5a1Unorm, 0b1'11111'01010'00000},
                                       {Format::Argb4Unorm, 0b0000'0101'1111'1111}}) {
        const BlendComponent add{.src_factor = BlendFactor::One, .dst_factor = BlendFactor::One};
        const Image image =
            render({.formats = {format},
                    .load = Clear{1, 0, 0, 0},
                    .draws = {{.vertices = full_screen({0, 1 / 3.0F, 0, 1}), .blend = BlendState{add, add}}}})
                .color();
        CHECK((image.bytes[0] | image.bytes[1] << 8) == bits);
    }
}

TEST_CASE("a shader whose origin is at the bottom counts rows the way that y grows in clip space") {
    Shader upwards = shaders::frag_coord();
    upwards.traits.origin_at_bottom = true;
    for (const bool negative : {false, true}) {
        const Viewport viewport = negative ? Viewport{0, 64, 64, -64} : Viewport{0, 0, 64, 64};
        // The half of clip space where y is negative.
        const Draw draw{.vertices = Pixels().rectangle({0, 32}, {64, 64}),
                        .fragment = upwards,
                        .parameters = {0, 1, 0, 0},
                        .viewport = viewport};
        check_pixels(render({.formats = {Format::Rgba32Float}, .draws = {draw}}).color(), [&](int, int y) {
            const double height = negative ? y + 0.5 : 63.5 - y;
            return glm::dvec4(0, height < 32 ? height : 0, 0, 0);
        });
    }
}

}  // namespace tessera::test
