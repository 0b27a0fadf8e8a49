// Storage images, combined textures, arrays of bindings, and the origin at the bottom.
#include <bit>

#include "tests/api/plain_shaders.hpp"

namespace tessera::test {

namespace {

constexpr ShaderResource written_image{.kind = ResourceKind::WritableTexture};

/// Writes green to the first four texels of the top row.
void write_green(const Binding* bindings, const Workgroup& /*group*/) {
    const std::array<Register, 2> coords{{{{0, 1, 2, 3}}}};
    std::array<Register, 4> color{};
    for (const int c : {1, 3}) std::ranges::fill(color[c].lane, std::bit_cast<uint32_t>(1.0F));
    const SampledImage& image = image_of(bindings[0]);
    image.write(image, {.op = SampleOp::Fetch, .coords = coords.data()}, color.data(), 0xF);
}
Shader green_writer(std::vector<ShaderResource> resources = {written_image}) {
    return compute_shader<write_green>(std::move(resources));
}

/// Its vertices all lie at one point.
Shader green_writing_vertex() {
    const auto function = [](const ShaderBatch& batch) {
        write_green(batch.bindings, {});
        std::fill_n(batch.outputs, 4 * batch.packets, Register{});
    };
    Shader shader = plain_shader(ShaderStage::Vertex, function, {written_image});
    shader.outputs = {{.semantic = Semantic::Position, .components = 4}};
    shader.output_registers = 4;
    shader.traits.has_side_effects = true;
    return shader;
}

/// Copies the colour at (1.5, 0) of a texture and a sampler to a buffer.
void sample_outside(const Binding* bindings, const Workgroup& /*group*/) {
    const std::array<Register, 2> coords{{{{std::bit_cast<uint32_t>(1.5F)}}}};
    std::array<Register, 4> color{};
    const SampledImage& image = image_of(bindings[0]);
    image.sample(image, *static_cast<const SamplerState*>(bindings[1].data),
                 {.op = SampleOp::Level, .coords = coords.data()}, color.data());
    for (size_t c = 0; c < 4; ++c) words_of(bindings[2])[c] = color[c].lane[0];
}
Shader outside_sampler(uint32_t element, ResourceKind sampler = ResourceKind::Sampler) {
    return compute_shader<sample_outside>({{.kind = ResourceKind::Texture, .element = element},
                                           {.kind = sampler, .element = element},
                                           {.kind = ResourceKind::WritableStorageBuffer, .binding = 1}});
}

}  // namespace

TEST_CASE_FIXTURE(ComputeRig, "bindings: each element of an array has its own texture and sampler") {
    queue.write_texture({target}, std::vector(16, red_texel));
    const Texture other = texture("other");
    queue.write_texture({other}, std::vector(16, blue_texel));
    const Sampler edge = device.create_sampler({}, "edge");
    const Sampler border = device.create_sampler({.address_u = AddressMode::ClampToBorder});
    const Buffer result = buffer("result", sizeof(Color), BufferUsage::Storage);
    const std::vector<BindGroupEntry> entries{{.resource = CombinedTexture{other, border}, .element = 2},
                                              {1, result},
                                              {.resource = CombinedTexture{target, edge}},
                                              {.resource = CombinedTexture{other, edge}, .element = 1}};
    const auto color_of = [&](uint32_t element) {
        compute_once(outside_sampler(element), entries);
        return elements_of<Color>(device.read(result))[0];
    };
    CHECK(color_of(0) == red);
    CHECK(color_of(1) == blue);
    CHECK(color_of(2) == Color{});

    expect(REFUSAL(color_of(3)), {"element 3 of binding 0 of group 0", "no such binding"});
    expect(REFUSAL(compute_once(outside_sampler(0, ResourceKind::ComparisonSampler), entries)),
           {"\"edge\"", "does not compare"});
    expect(REFUSAL(compute_once(outside_sampler(0), {{0, target}, {1, result}})),
           {"as a sampler", "\"target\"", "CombinedTexture"});
    expect(REFUSAL(device.create_bind_group({{entries[0], entries[0]}})), {"element 2 of binding 0 appears twice"});
    expect(REFUSAL(group(CombinedTexture{target})), {"binding 0", "sampler handle is empty"});
}

TEST_CASE_FIXTURE(ComputeRig, "storage images: a dispatch writes the view's first level") {
    const Texture levels = texture("levels", Format::Rgba8Unorm, {8, 2}, 3);
    compute_once(green_writer(), {{0, levels.create_view({.base_mip_level = 1})}});
    CHECK(texels(levels.create_view({.base_mip_level = 1})) == std::vector(4, green_texel));
    CHECK(texels(levels) == std::vector(16, 0U));
}

TEST_CASE_FIXTURE(ComputeRig, "storage images: a vertex shader writes after the pass before, and ahead of the next") {
    const Texture stored = texture("stored", Format::Rgba8Unorm, {256, 256});
    const auto draw_with = [&](const RenderPipeline& painter) {
        return [&, painter](RenderPass& pass) {
            pass.set_pipeline(painter);
            pass.set_bind_group(0, group(stored));
            pass.draw(3);
        };
    };
    encode([&](CommandEncoder& encoder) {
        encoder.render_pass({{{stored}}}, draw_with(pipeline()));
        encoder.render_pass(main_pass(), draw_with(pipeline(white(), green_writing_vertex())));
        encoder.render_pass(main_pass(), draw_with(pipeline(copy_texel())));
    });
    CHECK(top_row() == std::vector(4, green_texel));
    CHECK(texels(target)[4] == white_texel);
}

TEST_CASE_FIXTURE(ComputeRig, "storage images: discarded contents may be written by a dispatch, but not read") {
    render({.colors = {{.view = target, .store = StoreOp::DontCare}}, .label = "main"});
    const Buffer result = buffer("result", sizeof(Color), BufferUsage::Storage);
    expect(
        REFUSAL(compute_once(outside_sampler(0), {{0, CombinedTexture{target, device.create_sampler()}}, {1, result}})),
        {"compute pass \"work\" samples", "\"target\"", "render pass \"main\" discarded"});
    compute_once(green_writer(), {{0, target}});
    CHECK(top_row() == std::vector(4, green_texel));
}

TEST_CASE_FIXTURE(ComputeRig, "refused: storage images") {
    expect(REFUSAL(compute_once(green_writer(), {{0, texture("deep", Format::Depth32Float)}})),
           {"writes binding 0", "\"deep\" is Depth32Float", "colour"});
    expect(REFUSAL(compute_once(green_writer(), {{0, texture("blocks", Format::Bc1RgbaUnorm)}})),
           {"writes binding 0", "\"blocks\" is Bc1RgbaUnorm", "compressed"});
    expect(REFUSAL(compute_once(green_writer(), {{0, target.create_view({.swizzle = {Component::One}})}})),
           {"writes binding 0", "\"target\"", "swizzle"});
    const Shader atomic =
        green_writer({{.kind = ResourceKind::WritableTexture, .type = ScalarType::Uint, .atomic = true}});
    expect(REFUSAL(compute_once(atomic, {{0, texture("narrow", Format::R16Uint)}})), {"atomics", "R16Uint", "R32Uint"});
    CHECK(REFUSAL(compute_once(atomic, {{0, texture("wide", Format::R32Uint)}})) == "not refused");
    expect(REFUSAL(draw(main_pass(), pipeline(white(), green_writing_vertex()),
                        [&](RenderPass& pass) { pass.set_bind_group(0, group(target)); })),
           {"draw 0", "can write texture \"target\"", "colour attachment 0"});
}

TEST_CASE_FIXTURE(ComputeRig, "refused: reading the texels that a shader of the same dispatch or render pass writes") {
    const Texture levels = texture("levels", Format::Rgba8Unorm, {4, 4}, 2);
    const TextureView first = levels.create_view({.mip_level_count = 1}),
                      second = levels.create_view({.base_mip_level = 1});
    const Shader reducer = green_writer({written_image, {.kind = ResourceKind::Texture, .binding = 1}});
    expect(REFUSAL(compute_once(reducer, {{0, second}, {1, levels}})), {"dispatch 0", "\"levels\" is read", "level 1"});
    CHECK(REFUSAL(compute(reducer, {{0, second}, {1, first}}, [&](ComputePass& pass) {
              pass.dispatch(1);
              pass.set_bind_group(0, device.create_bind_group({{{0, levels}, {1, second}}}));
              pass.dispatch(1);
          })) == "not refused");
    expect(REFUSAL(draw(main_pass(), pipeline(white(), green_writing_vertex()),
                        [&](RenderPass& pass) {
                            pass.set_bind_group(0, group(levels));
                            pass.draw(3);
                            pass.set_pipeline(pipeline(copy_texel()));
                        })),
           {"draw 1", "\"levels\" is read", "level 0"});
}

TEST_CASE_FIXTURE(Rig, "with the origin at the bottom, FragCoord's y runs up from the attachment's lower edge") {
    const auto copy_y = [](const ShaderBatch& batch) {
        for (size_t p = 0; p < batch.packets; ++p) batch.outputs[p] = batch.inputs[4 * p + 1];
    };
    Shader shader = plain_shader(ShaderStage::Fragment, copy_y);
    shader.inputs = {{.semantic = Semantic::FragCoord, .components = 4}};
    shader.outputs = {{}};
    shader.input_registers = 4, shader.output_registers = 1;
    shader.traits.origin_at_bottom = true;
    const Texture heights = texture("heights", Format::R32Float, {1, 70});
    draw({.colors = {{heights}}, .area = Rect{0, 0, 1, 67}},
         device.create_render_pipeline({.shaders = {cover(), shader}, .targets = {{heights.format()}}}));
    const std::vector<float> read = elements_of<float>(device.read(heights).bytes);
    for (size_t y = 0; y < 67; ++y) CHECK(read[y] == 69.5F - float(y));
}

}  // namespace tessera::test
