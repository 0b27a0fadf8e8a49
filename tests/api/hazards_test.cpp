// The write-draw-write-draw trap, buffers that a pass both writes and reads, and discarded contents.
#include "tests/api/rig.hpp"

namespace tessera::test {

namespace {

struct TrapRig : Rig {
    /// Draws with the colour at `offset` in `colors`, into one column.
    void draw_color(RenderPass& pass, int x, uint32_t offset) const {
        pass.set_pipeline(from_uniform);
        pass.set_bind_group(0, color_group, {offset});
        column(pass, x);
        pass.draw(3);
    }
    /// The message for two draws from `mesh` with a write of one of its vertices between them.
    std::string around_vertex_write(uint32_t vertex, const Record& first, const Record& second) const {
        return REFUSAL(render(main_pass(), [&](RenderPass& pass) {
            pass.set_pipeline(pipeline(white(), pass_position()));
            pass.set_vertex_buffer(0, mesh);
            pass.set_index_buffer(indices);
            first(pass);
            queue.write_buffer(mesh, vertex * sizeof(Color), red);
            second(pass);
        }));
    }

    Buffer colors = buffer("colors", 64, BufferUsage::Uniform);
    BindGroup color_group = group(colors, true);
    RenderPipeline from_uniform = pipeline(uniform_color());
    Buffer mesh = buffer("mesh", 8 * sizeof(Color), BufferUsage::Vertex);
    Buffer indices = device.create_buffer(std::array<uint16_t, 6>{0, 1, 7, 2, 3, 4}, BufferUsage::Index, "indices");
};

}  // namespace

TEST_CASE_FIXTURE(TrapRig, "refused: write, draw, write the same bytes, draw") {
    queue.write_texture({target}, std::vector(16, blue_texel));
    expect(REFUSAL(render(main_pass(),
                          [&](RenderPass& pass) {
                              queue.write_buffer(colors, 16, red);
                              pass.set_draw_label("left");
                              draw_color(pass, 0, 16);
                              draw_color(pass, 1, 32);
                              queue.write_buffer(colors, 20, 1.0F);
                              pass.set_draw_label("right");
                              draw_color(pass, 2, 16);
                          })),
           {"\"frame\"", "bytes 20 to 24 of buffer \"colors\"", "draw 0 \"left\"", "draw 2 \"right\"", "upload()"});
    CHECK(top_row() == std::vector(4, blue_texel));
}

TEST_CASE_FIXTURE(TrapRig, "refused: the trap across passes") {
    expect(REFUSAL(encode([&](CommandEncoder& encoder) {
               for (const char* label : {"shadow", "main"}) {
                   queue.write_buffer(colors, 0, red);
                   encoder.render_pass({.colors = {{target}}, .label = label},
                                       [&](RenderPass& pass) { draw_color(pass, 0, 0); });
               }
           })),
           {"bytes 0 to 16", "draw 0 of render pass \"shadow\"", "draw 0 of render pass \"main\""});
}

TEST_CASE_FIXTURE(TrapRig, "each draw may have its own range written while recording") {
    render(main_pass(), [&](RenderPass& pass) {
        int x = 0;
        for (const Color& color : {red, green, blue}) {
            queue.write_buffer(colors, x * sizeof(Color), color);
            draw_color(pass, x, x * sizeof(Color));
            ++x;
        }
    });
    CHECK(top_row() == std::vector{red_texel, green_texel, blue_texel, 0U});
}

TEST_CASE_FIXTURE(TrapRig, "draws see a write that follows them all, before the submit") {
    render(main_pass(), [&](RenderPass& pass) {
        queue.write_buffer(colors, 0, red);
        draw_color(pass, 0, 0);
        draw_color(pass, 1, 0);
        queue.write_buffer(colors, 0, green);
    });
    CHECK(top_row() == std::vector{green_texel, green_texel, 0U, 0U});
}

TEST_CASE_FIXTURE(TrapRig, "the trap needs both draws to read the written vertex") {
    const auto plain = [](uint32_t first) { return [=](RenderPass& pass) { pass.draw(3, 1, first); }; };
    const auto indexed = [](uint32_t first, int base) {
        return [=](RenderPass& pass) { pass.draw_indexed(3, 1, first, base); };
    };
    const auto indirect = [&](uint32_t first) {
        return [=, this](RenderPass& pass) {
            pass.draw_indirect(device.create_buffer(DrawArguments{3, 1, first}, BufferUsage::Indirect));
        };
    };
    // Each pair of draws shares vertex 2 alone.
    const std::vector<std::pair<Record, Record>> pairs{{plain(0), plain(2)},
                                                       {indirect(0), indirect(2)},
                                                       {indexed(3, 0), indexed(3, -2)},
                                                       {indexed(0, 1), indexed(3, 0)}};
    for (const auto& [first, second] : pairs) {
        for (const uint32_t vertex : {0, 1, 3, 4, 5, 6, 7}) {
            CHECK(around_vertex_write(vertex, first, second) == "not refused");
        }
        expect(around_vertex_write(2, first, second), {"bytes 32 to 48 of buffer \"mesh\"", "draw 0", "draw 1"});
    }
}

TEST_CASE_FIXTURE(TrapRig, "an index of all ones names a vertex in a list, and none in a strip") {
    queue.write_buffer(indices, 0, uint16_t{0xFFFF});
    const auto drawing = [&](Topology topology) {
        const RenderPipeline paint = device.create_render_pipeline(
            with(painting(white(), pass_position()), [&](auto& state) { state.primitive.topology = topology; }));
        const Record record = [&](RenderPass& pass) {
            pass.set_pipeline(paint);
            pass.draw_indexed(1, 1, 0, 2 - 0xFFFF);
        };
        return around_vertex_write(2, record, record);
    };
    expect(drawing(Topology::PointList), {"bytes 32 to 48"});
    CHECK(drawing(Topology::LineStrip) == "not refused");
}

TEST_CASE_FIXTURE(TrapRig, "refused: the trap in indices and in indirect arguments") {
    const Buffer arguments = buffer("arguments", sizeof(DrawArguments), BufferUsage::Indirect);
    const auto twice = [&](const Record& record) { return around_vertex_write(6, record, record); };
    expect(twice([&](RenderPass& pass) {
               queue.write_buffer(indices, 6, uint16_t{2});
               pass.draw_indexed(3, 1, 3);
           }),
           {"bytes 6 to 8 of buffer \"indices\""});
    expect(twice([&](RenderPass& pass) {
               queue.write_buffer(arguments, 0, DrawArguments{3});
               pass.draw_indirect(arguments);
           }),
           {"bytes 0 to 16 of buffer \"arguments\""});
}

TEST_CASE_FIXTURE(Rig, "refused: a pass that writes a buffer and reads it another way") {
    const Buffer shared = buffer("shared", 128, BufferUsage::Storage | BufferUsage::Vertex | BufferUsage::Uniform);
    const auto counting_after = [&](const Record& read) {
        return REFUSAL(render(main_pass(), [&](RenderPass& pass) {
            read(pass);
            pass.draw(3);
            pass.set_pipeline(pipeline(count_fragments()));
            pass.set_bind_group(1, group(shared.slice(40, 8)));
            pass.draw(3);
        }));
    };
    const auto as_uniform = [&](uint64_t offset) {
        return counting_after([&](RenderPass& pass) {
            pass.set_pipeline(pipeline(uniform_color()));
            pass.set_bind_group(0, group(shared.slice(offset)));
        });
    };
    expect(counting_after([&](RenderPass& pass) {
               pass.set_pipeline(pipeline(white(), pass_position()));
               pass.set_vertex_buffer(0, shared);
           }),
           {"draw 0", "bytes 40 to 48 of buffer \"shared\" as vertices", "draw 1"});
    expect(as_uniform(28), {"bytes 40 to 44 of buffer \"shared\" as a uniform"});
    CHECK(as_uniform(24) == "not refused");
    CHECK(elements_of<uint32_t>(device.read(shared.slice(40, 4))) == std::vector{16U});
}

TEST_CASE_FIXTURE(Rig, "refused: reading what a DontCare store discarded") {
    const Texture lost = texture("lost", Format::Rgba8Unorm, {4, 4}, 2);
    const TextureView top = lost.create_view({.mip_level_count = 1});
    render({.colors = {{.view = top, .store = StoreOp::DontCare}}, .label = "careless"});
    const std::string_view what =
        "the colour of level 0, layer 0 of texture \"lost\", which render pass \"careless\" discarded with "
        "StoreOp::DontCare";

    expect(REFUSAL(device.read(lost)), {"read: it reads", what});
    expect(REFUSAL(render({.colors = {{top, LoadOp::Load}}, .label = "next"})), {"\"frame\"", "\"next\" loads", what});
    expect(REFUSAL(draw(main_pass(), pipeline(copy_texel()),
                        [&](RenderPass& pass) { pass.set_bind_group(0, group(lost)); })),
           {"\"main\" samples", what});
    expect(REFUSAL(encode([&](CommandEncoder& encoder) { encoder.copy_texture_to_texture({lost}, {target}, {1, 1}); })),
           {"copy_texture_to_texture reads", what});
    expect(REFUSAL(encode([&](CommandEncoder& encoder) { encoder.generate_mipmaps(lost); })),
           {"generate_mipmaps reads", what});

    CHECK(texels(lost.create_view({.base_mip_level = 1})) == std::vector(4, 0U));
    queue.write_texture({lost}, std::vector(16, red_texel));
    CHECK(texels(lost) == std::vector(16, red_texel));
}

TEST_CASE_FIXTURE(Rig, "discarding is tracked for each layer and aspect") {
    const Texture depth = texture("depth", Format::Depth32FloatStencil8, {4, 4, 2});
    const auto layer = [&](uint32_t index, Aspect aspect) {
        return depth.create_view({.aspect = aspect, .base_array_layer = index, .array_layer_count = 1});
    };
    render({.depth_stencil = {.view = layer(1, Aspect::All), .stencil_store = StoreOp::DontCare}});
    expect(REFUSAL(device.read(layer(1, Aspect::Stencil))), {"the stencil of level 0, layer 1", "\"depth\""});
    CHECK(device.read(layer(0, Aspect::Stencil)).bytes == Bytes(16));
    CHECK(elements_of<float>(device.read(layer(1, Aspect::Depth)).bytes) == std::vector(16, 1.0F));
}

TEST_CASE_FIXTURE(Rig, "discarding follows the order of the queue, and a refused submit changes nothing") {
    const Texture other = texture("other");
    CommandEncoder encoder = device.create_command_encoder();
    encoder.render_pass({{{.view = other, .store = StoreOp::DontCare}}});
    encoder.render_pass({{{target, LoadOp::Load}}});
    const CommandBuffer recorded_first = encoder.finish();

    render({{{.view = target, .store = StoreOp::DontCare}}});
    expect(REFUSAL(queue.submit(recorded_first)), {"loads", "\"target\""});
    CHECK(texels(other) == std::vector(16, 0U));

    render({{{target, Clear{1, 0, 0, 1}}}});
    queue.submit(recorded_first);
    CHECK(texels(target) == std::vector(16, red_texel));
    expect(REFUSAL(device.read(other)), {"\"other\""});
}

}  // namespace tessera::test
