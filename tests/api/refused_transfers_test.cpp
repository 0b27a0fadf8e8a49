// The messages for compressed textures, swizzles, blits and clears of rectangles.
#include "tests/api/rig.hpp"

namespace tessera::test {

TEST_CASE_FIXTURE(Rig, "refused: what a compressed texture cannot be") {
    constexpr Format format = Format::Bc7RgbaUnorm;
    Bytes memory(4096);
    expect(REFUSAL(texture("t", format, {4, 4}, 1, 4)), {"\"t\"", "sample_count is 4", "Bc7RgbaUnorm"});
    expect(REFUSAL(device.create_texture({{4}, format, TextureDimension::D1})), {"1D", "Bc7RgbaUnorm"});
    expect(REFUSAL(device.create_texture({{4, 4}, format}, {std::as_writable_bytes(std::span(memory))})),
           {"Bc7RgbaUnorm", "external memory"});

    const Texture blocks = texture("blocks", format);
    expect(REFUSAL(blocks.create_view({.format = Format::Rgba8Unorm})), {"Rgba8Unorm", "Bc7RgbaUnorm"});
    expect(REFUSAL(render({.colors = {{blocks}}})), {"\"blocks\"", "Bc7RgbaUnorm", "cannot be drawn to"});
    expect(REFUSAL(render({.depth_stencil = {blocks}})), {"\"blocks\"", "no depth"});
    expect(REFUSAL(encode([&](CommandEncoder& encoder) { encoder.generate_mipmaps(blocks); })),
           {"\"blocks\"", "Bc7RgbaUnorm"});

    RenderPipelineDescriptor descriptor = painting(white(), pass_position());
    descriptor.buffers[0].attributes[0].format = VertexFormat(format);
    expect(REFUSAL(device.create_render_pipeline(descriptor)), {"Bc7RgbaUnorm", "not a VertexFormat"});
    descriptor = painting();
    descriptor.targets[0].format = format;
    expect(REFUSAL(device.create_render_pipeline(descriptor)), {"target 0", "Bc7RgbaUnorm"});
}

TEST_CASE_FIXTURE(Rig, "refused: copies that do not fit a compressed texture's blocks") {
    const Texture blocks = texture("blocks", Format::Bc1RgbaUnorm, {10, 8});
    const auto write = [&](Origin origin, Extent size, TexelLayout layout = {}, size_t bytes = 48) {
        return REFUSAL(queue.write_texture({blocks, 0, origin}, Bytes(bytes), layout, size));
    };
    expect(write({2, 0}, {4, 4}), {"4x4x1 texels at (2, 0, 0)", "4x4 blocks", "\"blocks\""});
    expect(write({}, {4, 6}), {"4x6x1 texels", "4x4 blocks", "10x8x1"});
    expect(write({8, 0}, {3, 4}), {"3x4x1 texels", "4x4 blocks"});
    expect(write({8, 0}, {8, 4}), {"8x4x1 texels", "do not fit"});
    expect(write({12, 0}, {0, 4}), {"(12, 0, 0)", "do not fit"});
    expect(write({}, {10, 8}, {16}), {"bytes_per_row is 16", "3 blocks", "24"});
    expect(write({}, {10, 8}, {0, 1}), {"rows_per_image is 1", "2 rows"});
    expect(write({}, {10, 8}, {}, 47), {"48 bytes", "are 47"});
    CHECK(write({}, {12, 8}, {24, 2}) == "not refused");
    expect(
        REFUSAL(encode([&](CommandEncoder& encoder) { encoder.copy_texture_to_texture({blocks}, {target}, {4, 4}); })),
        {"Bc1RgbaUnorm", "Rgba8Unorm", "blit_texture()"});
}

TEST_CASE_FIXTURE(Rig, "refused: swizzles, and coordinates in texels") {
    using enum Component;
    expect(REFUSAL(target.create_view({.swizzle = {Red, Component(6)}})), {"swizzle is 6"});
    expect(REFUSAL(render({.colors = {{target.create_view({.swizzle = {Blue, Green, Red, One}})}}})),
           {"\"target\"", "swizzle"});
    expect(REFUSAL(device.create_sampler({.mag_filter = Filter::Linear, .unnormalized_coordinates = true}, "s")),
           {"\"s\"", "unnormalized_coordinates", "min_filter"});
    expect(REFUSAL(device.create_sampler({.max_anisotropy = 2, .unnormalized_coordinates = true})), {"max_anisotropy"});
    const Texture volume = device.create_texture({{2, 2, 2}, Format::R8Unorm, TextureDimension::D3});
    expect(REFUSAL(group(CombinedTexture{volume, device.create_sampler({.unnormalized_coordinates = true})})),
           {"\"group\"", "unnormalized_coordinates", "D3"});
}

TEST_CASE_FIXTURE(Rig, "refused: blits") {
    CommandEncoder encoder = device.create_command_encoder("frame");
    const auto blit = [&](const TextureLocation& from, const TextureLocation& to, Filter filter = Filter::Nearest,
                          Extent size = {2, 2}) {
        return REFUSAL(encoder.blit_texture(from, size, to, {1, 1}, {filter}));
    };
    const Texture ids = texture("ids", Format::R32Uint), both = texture("both", Format::Depth32FloatStencil8);
    expect(blit({target, 0, {3, 0}}, {target}), {"blit_texture", "\"frame\"", "(3, 0, 0) do not fit"});
    expect(blit({target}, {texture("t", Format::Bc1RgbaUnorm)}), {"\"t\"", "cannot compress"});
    expect(blit({texture("t", Format::Rgba8Unorm, {4, 4}, 1, 4)}, {target}), {"\"t\" has 4 samples"});
    expect(blit({ids}, {target}), {"\"ids\"", "R32Uint", "\"target\"", "Rgba8Unorm"});
    expect(blit({ids}, {ids, 0, {3, 3}}, Filter::Linear), {"\"ids\"", "Filter::Nearest"});
    expect(blit({both}, {both, 0, {3, 3}}, Filter::Linear), {"\"both\"", "Filter::Nearest"});
    expect(blit({both}, {texture("t", Format::Depth32Float)}), {"\"both\"", "\"t\"", "not converted"});
    expect(blit({both}, {both, 0, {3, 3}, Aspect::Stencil}), {"All", "Stencil"});
    expect(blit({texture("t", Format::R8Unorm, {2, 2, 2})}, {target}, Filter::Nearest, {2, 2, 2}), {"2 layers", "3D"});
    expect(blit({target}, {target, 0, {3, 3}}, Filter::Nearest, {0, 2}), {"0x2x1", "cannot fill"});
    expect(blit({target}, {target, 0, {3, 3}}, Filter(2)), {"filter is 2"});
    expect(blit({target}, {target, 0, {1, 1}}), {"overlap", "\"target\""});
    expect(blit({target}, {target, 0, {2, 2}}, Filter::Linear), {"that the filter reads", "overlap"});
    expect(blit({target, 0, {1, 1}}, {target}, Filter::Linear), {"that the filter reads", "overlap"});
    CHECK(blit({target}, {target, 0, {2, 2}}) == "not refused");
    CHECK(blit({target}, {target, 0, {3, 0}}, Filter::Linear) == "not refused");
}

TEST_CASE_FIXTURE(Rig, "a blit cannot read discarded contents, and mends them by writing") {
    const Texture other = texture("other");
    const auto blit = [&](const Texture& from, const Texture& to) {
        return REFUSAL(encode([&](CommandEncoder& encoder) { encoder.blit_texture({from}, {4, 4}, {to}, {4, 4}); }));
    };
    render({.colors = {{.view = target, .store = StoreOp::DontCare}}, .label = "main"});
    expect(blit(target, other), {"blit_texture reads", "\"target\"", "\"main\" discarded"});
    CHECK(blit(other, target) == "not refused");
    CHECK(blit(target, other) == "not refused");
}

TEST_CASE_FIXTURE(Rig, "refused: clears of rectangles") {
    constexpr Rect all{0, 0, 4, 4};
    const auto clear = [&](const RenderPassDescriptor& descriptor, auto... arguments) {
        return REFUSAL(render(descriptor, [&](RenderPass& pass) { pass.clear_rect(arguments...); }));
    };
    const Texture depth = texture("depth", Format::Depth32Float);
    expect(clear(main_pass(), Rect{1, 0, 4, 4}, Clear{}), {"clear_rect", "\"main\"", "area"});
    expect(clear(main_pass(), Rect{-1, 0, 2, 2}, Clear{}), {"area"});
    expect(clear(main_pass(), all, Clear{}, 1U), {"target is 1", "1 colour attachments"});
    expect(clear(main_pass(), all, ClearDepth{}), {"no attachment with a Depth aspect"});
    expect(clear({.colors = {{texture("ids", Format::R8Uint)}}}, all, Clear{256}), {"\"ids\"", "256", "255"});
    expect(clear({.depth_stencil = {depth}}, all, ClearStencil{}), {"no attachment with a Stencil aspect"});
    expect(clear({.depth_stencil = {depth}}, all, ClearDepth{2}), {"\"depth\"", "cleared to 2"});
    expect(clear({.depth_stencil = {depth}, .subpasses = {{.inputs = {Subpass::depth}}}}, all, ClearDepth{}),
           {"as an input"});

    const RenderPassDescriptor loading{.colors = {{target}}, .depth_stencil = {depth, LoadOp::Load}};
    const auto sample_depth = [&](RenderPass& pass) {
        pass.set_pipeline(pipeline(copy_texel()));
        pass.set_bind_group(0, group(depth));
        pass.draw(3);
    };
    expect(REFUSAL(render(loading, [&](RenderPass& pass) { sample_depth(pass), pass.clear_rect(all, ClearDepth{}); })),
           {"clear_rect", "samples it", "\"depth\""});
    expect(REFUSAL(render(loading, [&](RenderPass& pass) { pass.clear_rect(all, ClearDepth{}), sample_depth(pass); })),
           {"draw 1", "samples", "\"depth\""});
}

TEST_CASE_FIXTURE(Rig, "the searches for hazards pass over a clear") {
    const Buffer color = device.create_buffer(red, BufferUsage::Uniform);
    const auto draw_twice = [&](RenderPass& pass) {
        pass.clear_rect({0, 0, 1, 1}, Clear{});
        pass.set_pipeline(pipeline(uniform_color()));
        pass.set_bind_group(0, group(color));
        pass.draw(3);
        queue.write_buffer(color, 0, green);
        pass.draw(3);
    };
    expect(REFUSAL(render(main_pass(), draw_twice)), {"between draw 1", "and draw 2"});

    const Buffer count = buffer("count", 4, BufferUsage::Storage);
    draw(main_pass(), pipeline(count_fragments()), [&](RenderPass& pass) {
        pass.set_bind_group(1, group(count));
        pass.clear_rect({0, 0, 1, 1}, Clear{});
    });
    CHECK(elements_of<uint32_t>(device.read(count))[0] == 16);
}

}  // namespace tessera::test
