// From buffers and draw arguments to the vertex shader's parameters.
#include <algorithm>
#include <numeric>

#include "tests/rules/checks.hpp"
#include "tests/rules/shaders.hpp"

namespace tessera::test {

namespace {

using Recorder = std::function<void(CommandEncoder&, RenderPass&)>;

Image draw_on_grid(const Shaders& stages, const std::vector<VertexBufferLayout>& buffers, const Recorder& record,
                   Format format = Format::Rgba32Float) {
    const Texture target = create_texture(shaders::grid, format);
    run_pass({.colors = {{.view = target}}}, [&](CommandEncoder& encoder, RenderPass& pass) {
        pass.set_pipeline(shared_device().create_render_pipeline(
            {.shaders = stages, .buffers = buffers, .targets = {{.format = format}}, .primitive = point_list}));
        record(encoder, pass);
    });
    return shared_device().read(target);
}

/// Element i is (i, i + 100).
std::vector<glm::vec2> numbered_pairs(int count) {
    std::vector<glm::vec2> pairs(count);
    for (int i = 0; i < count; ++i) pairs[i] = {i, i + 100};
    return pairs;
}

/// Draws with one buffer of numbered pairs for the vertices and one for the instances.
Image draw_pairs(int vertices, int instances, const Recorder& record) {
    const std::vector<VertexBufferLayout> buffers{{8, StepMode::Vertex, {{VertexFormat::Float32x2}}},
                                                  {8, StepMode::Instance, {{VertexFormat::Float32x2}}}};
    return draw_on_grid(shaders::show_first_components(), buffers, [&](CommandEncoder& encoder, RenderPass& pass) {
        pass.set_vertex_buffer(0, encoder.upload(numbered_pairs(vertices)));
        pass.set_vertex_buffer(1, encoder.upload(numbered_pairs(instances)));
        record(encoder, pass);
    });
}

Prediction pairs_in(const Rect& drawn) {
    return [=](int x, int y) { return either(contains(drawn, x, y), {x, x + 100, y, y + 100}); };
}

/// The layouts in WebGPU's table of vertex formats.
std::vector<std::pair<VertexFormat, FormatInfo>> vertex_formats() {
    using enum VertexFormat;
    std::vector<std::pair<VertexFormat, FormatInfo>> formats;
    const auto add = [&](Encoding encoding, uint8_t bits, const std::vector<VertexFormat>& by_length) {
        for (size_t i = 0; i < by_length.size(); ++i) {
            const auto length = uint8_t(i + 1 == by_length.size() ? 4 : i + 1);
            FormatInfo info{{}, {}, encoding, uint8_t(length * bits / 8), length};
            for (int c = 0; c < length; ++c) info.channels[c] = {uint8_t(c * bits), bits};
            formats.emplace_back(by_length[i], info);
        }
    };
    add(Encoding::Uint, 8, {Uint8, Uint8x2, Uint8x4});
    add(Encoding::Sint, 8, {Sint8, Sint8x2, Sint8x4});
    add(Encoding::Unorm, 8, {Unorm8, Unorm8x2, Unorm8x4});
    add(Encoding::Snorm, 8, {Snorm8, Snorm8x2, Snorm8x4});
    add(Encoding::Uint, 16, {Uint16, Uint16x2, Uint16x4});
    add(Encoding::Sint, 16, {Sint16, Sint16x2, Sint16x4});
    add(Encoding::Unorm, 16, {Unorm16, Unorm16x2, Unorm16x4});
    add(Encoding::Snorm, 16, {Snorm16, Snorm16x2, Snorm16x4});
    add(Encoding::Float, 16, {Float16, Float16x2, Float16x4});
    add(Encoding::Uint, 32, {Uint32, Uint32x2, Uint32x3, Uint32x4});
    add(Encoding::Sint, 32, {Sint32, Sint32x2, Sint32x3, Sint32x4});
    add(Encoding::Float, 32, {Float32, Float32x2, Float32x3, Float32x4});
    formats.emplace_back(Unorm10_10_10_2,
                         FormatInfo{{}, {}, Encoding::Unorm, 4, 4, {{{0, 10}, {10, 10}, {20, 10}, {30, 2}}}});
    formats.emplace_back(Unorm8x4Bgra, FormatInfo{{}, {}, Encoding::Unorm, 4, 4, {{{16, 8}, {8, 8}, {0, 8}, {24, 8}}}});
    return formats;
}

/// Spreads `elements` over the first row of the grid, from a buffer that ends with the last of them.
Image fetch_elements(VertexFormat format, const FormatInfo& info, const std::vector<std::byte>& elements) {
    constexpr uint32_t stride = 28, offset = 8;
    const auto count = uint32_t(elements.size() / info.bytes);
    std::vector<std::byte> spread((count - 1) * stride + offset + info.bytes, std::byte{0xEE});
    for (size_t i = 0; i < count; ++i) std::memcpy(&spread[i * stride + offset], &elements[i * info.bytes], info.bytes);
    const std::array targets{Format::Rgba32Float, Format::Rgba32Sint, Format::Rgba32Uint};
    const auto record = [&](CommandEncoder& /*encoder*/, RenderPass& pass) {
        pass.set_vertex_buffer(0, shared_device().create_buffer(spread, BufferUsage::Vertex));
        pass.draw(count);
    };
    return draw_on_grid(shaders::show_attribute(info.scalar_type()), {{stride, StepMode::Vertex, {{format, offset}}}},
                        record, targets[size_t(info.scalar_type())]);
}

}  // namespace

TEST_CASE("every vertex format is decoded, and missing components are (0, 0, 0, 1)") {
    CHECK(vertex_formats().size() == 41);
    for (const auto& entry : vertex_formats()) {
        const FormatInfo& info = entry.second;
        INFO(format_info(Format(entry.first)).name);
        const std::vector<std::byte> elements = random_texels(info, 32);
        const bool normalised = info.encoding == Encoding::Unorm || info.encoding == Encoding::Snorm;
        check_pixels(
            fetch_elements(entry.first, info, elements),
            [&](int x, int y) { return either(y == 0, decode_texel(info, &elements[size_t(x) * info.bytes])); },
            normalised ? 0x1p-23 : 0);
    }
}

TEST_CASE("the ends of a normalised range are exact, and both lowest signed codes are -1") {
    for (const auto& [format, info] : vertex_formats()) {
        if (info.encoding == Encoding::Unorm) {
            const Image image = fetch_elements(format, info, std::vector(info.bytes, std::byte{0xFF}));
            for (int c = 0; c < info.channel_count; ++c) CHECK(texel(image, 0, 0)[c] == 1);
        }
    }
    const auto signed_ends = [](VertexFormat format, const auto& ends) {
        const auto bytes = std::as_bytes(std::span(ends));
        return texel(fetch_elements(format, format_info(Format(format)), {bytes.begin(), bytes.end()}), 0, 0);
    };
    CHECK(signed_ends(VertexFormat::Snorm8x4, std::array<int8_t, 4>{-128, -127, 0, 127}) == glm::dvec4(-1, -1, 0, 1));
    CHECK(signed_ends(VertexFormat::Snorm16x4, std::array<int16_t, 4>{-32768, -32767, 0, 32767}) ==
          glm::dvec4(-1, -1, 0, 1));
}

TEST_CASE("attributes go to their locations, from a slice's offset, and spare components are dropped") {
    const VertexBufferLayout layout{
        24, StepMode::Vertex, {{VertexFormat::Float32x4, 0, 1}, {VertexFormat::Float32, 20, 0}}};
    std::vector<float> numbers(2 + 32 * 6);
    std::iota(numbers.begin(), numbers.end(), -2.0F);
    const Buffer buffer = shared_device().create_buffer(numbers, BufferUsage::Vertex);
    const Image image =
        draw_on_grid(shaders::show_first_components(), {layout}, [&](CommandEncoder&, RenderPass& pass) {
            pass.set_vertex_buffer(0, buffer.slice(8));
            pass.draw(32);
        });
    check_pixels(image, [](int x, int y) { return either(y == 0, {6 * x + 5, 0, 6 * x, 6 * x + 1}); });
}

TEST_CASE("32 attributes come from 16 buffers") {
    const VertexBufferLayout pair{8, StepMode::Vertex, {{VertexFormat::Float32, 0}, {VertexFormat::Float32, 4}}};
    const auto record = [](CommandEncoder& encoder, RenderPass& pass) {
        for (uint32_t slot = 0; slot < 16; ++slot) {
            pass.set_vertex_buffer(slot, encoder.upload(glm::vec2(2 * slot, 2 * slot + 1)));
        }
        pass.draw(1);
    };
    const Image image = draw_on_grid(shaders::show_last_attributes(), std::vector(16, pair), record);
    constexpr int sum_of_squares = 31 * 32 * 63 / 6;
    CHECK(texel(image, 0, 0) == glm::dvec4(sum_of_squares, 29, 30, 31));
}

TEST_CASE("stride 0 gives every vertex and instance the first element") {
    for (const StepMode step : {StepMode::Vertex, StepMode::Instance}) {
        const auto record = [](CommandEncoder& encoder, RenderPass& pass) {
            pass.set_vertex_buffer(0, encoder.upload(glm::vec3(5, 6, 7)));
            pass.draw(29, 6, 3, 2);
        };
        check_pixels(
            draw_on_grid(shaders::show_attribute(ScalarType::Float), {{0, step, {{VertexFormat::Float32x3}}}}, record),
            [](int x, int y) { return either(x >= 3 && y >= 2, {5, 6, 7, 1}); });
    }
}

TEST_CASE("a draw needs no buffers, and its indices count from the first vertex and instance") {
    const Image image = draw_on_grid(shaders::show_indices(), {},
                                     [](CommandEncoder&, RenderPass& pass) { pass.draw(19, 3, 65541, 4); });
    check_pixels(image, [](int x, int y) { return either(contains({5, 4, 19, 3}, x, y), {65536 + x, y, 0, 1}); });
}

TEST_CASE("buffers are read from the first vertex and the first instance") {
    check_pixels(draw_pairs(24, 7, [](CommandEncoder&, RenderPass& pass) { pass.draw(19, 5, 5, 2); }),
                 pairs_in({5, 2, 19, 5}));
}

TEST_CASE("indices are read from the first index, and the base vertex is added to them") {
    for (const int base : {0, 9, -3}) {
        const auto check = [&](const auto& indices) {
            const auto record = [&](CommandEncoder& encoder, RenderPass& pass) {
                pass.set_index_buffer(encoder.upload(indices));
                pass.draw_indexed(4, 2, 1, base, 3);
            };
            check_pixels(draw_pairs(32, 8, record), pairs_in({4 + base, 3, 4, 2}));
        };
        check(std::array<uint16_t, 6>{20, 7, 4, 6, 5, 21});
        check(std::array<uint32_t, 6>{20, 7, 4, 6, 5, 21});
    }
}

TEST_CASE("the base vertex takes 16-bit indices beyond 65535") {
    const Image image = draw_on_grid(shaders::show_indices(), {}, [](CommandEncoder& encoder, RenderPass& pass) {
        pass.set_index_buffer(encoder.upload(std::array<uint16_t, 2>{65534, 65535}));
        pass.draw_indexed(2, 1, 0, 2);
    });
    check_pixels(image, [](int x, int y) { return either(x < 2 && y == 0, {65536 + x, 0, 0, 1}); });
}

TEST_CASE("an index beyond the vertex buffer reads zeros, and leaves the others alone") {
    const Image image = draw_pairs(3, 1, [](CommandEncoder& encoder, RenderPass& pass) {
        pass.set_index_buffer(encoder.upload(std::array<uint32_t, 6>{0, 1, 2, 3, 0x20000004, 0xFFFFFFE5}));
        pass.draw_indexed(6);
    });
    check_pixels(image, [](int x, int y) {
        return either(x < 6 && y == 0, either(x < 3, {x, x + 100, 0, 100}, {0, 0, 0, 100}));
    });
}

TEST_CASE("indirect draws take all their arguments from a buffer") {
    const auto plain = [](CommandEncoder& /*encoder*/, RenderPass& pass) {
        const std::array<DrawArguments, 3> list{{{0, 8, 0, 0}, {19, 5, 5, 2}, {32, 0, 0, 0}}};
        const Buffer arguments = shared_device().create_buffer(list, BufferUsage::Indirect);
        for (size_t i = 0; i < list.size(); ++i) pass.draw_indirect(arguments.slice(i * sizeof(DrawArguments)));
    };
    check_pixels(draw_pairs(32, 8, plain), pairs_in({5, 2, 19, 5}));

    const auto indexed = [](CommandEncoder& encoder, RenderPass& pass) {
        pass.set_index_buffer(encoder.upload(std::array<uint16_t, 6>{20, 7, 4, 6, 5, 21}));
        pass.draw_indexed_indirect(encoder.upload(DrawIndexedArguments{4, 2, 1, -3, 3}));
    };
    check_pixels(draw_pairs(32, 8, indexed), pairs_in({1, 3, 4, 2}));
}

TEST_CASE("an indirect draw reads zeros beyond its buffers") {
    const auto plain = [](CommandEncoder& encoder, RenderPass& pass) {
        pass.draw_indirect(encoder.upload(DrawArguments{32, 8}));
    };
    check_pixels(draw_pairs(5, 3, plain),
                 [](int x, int y) { return either(x < 5, {x, x + 100, 0, 0}) + either(y < 3, {0, 0, y, y + 100}); });

    const auto indexed = [](CommandEncoder& encoder, RenderPass& pass) {
        pass.set_index_buffer(encoder.upload(std::array<uint32_t, 2>{1, 2}));
        pass.draw_indexed_indirect(encoder.upload(DrawIndexedArguments{40}));
    };
    check_pixels(draw_pairs(5, 3, indexed), pairs_in({0, 0, 3, 1}));
}

TEST_CASE("primitive restart looks at all ones of the index's own size, before the base vertex") {
    // A line strip along the top row: each vertex is a pixel to the right of the one before it.
    const auto drawn = [](const auto& indices, int base, bool restart, Topology topology = Topology::LineStrip) {
        Vertices vertices(65544);
        for (int i = 0; i < 8; ++i) vertices[i] = vertices[65532 + i] = {Pixels{8, 1}(float(i), 0.5F)};
        const Texture target = create_texture({8, 1}, Format::Rgba8Unorm);
        run_pass({.colors = {{.view = target}}}, [&](CommandEncoder& encoder, RenderPass& pass) {
            pass.set_pipeline(shared_device().create_render_pipeline(
                {.shaders = {shaders::place(), shaders::color()},
                 .buffers = {vertex_layout()},
                 .targets = {{.format = target.format()}},
                 .primitive = {.topology = topology, .primitive_restart = restart}}));
            pass.set_vertex_buffer(0, encoder.upload(vertices));
            pass.set_index_buffer(encoder.upload(indices));
            pass.draw_indexed(uint32_t(indices.size()), 1, 0, base);
        });
        return shared_device().read(target);
    };
    using Narrow = std::vector<uint16_t>;
    using Wide = std::vector<uint32_t>;
    check_picture(drawn(Narrow{0, 2, 0xFFFF, 4, 6}, 0, true), {"ww..ww.."});
    check_picture(drawn(Wide{0, 2, 0xFFFFFFFF, 4, 6}, 0, true), {"ww..ww.."});
    check_picture(drawn(Narrow{0, 2, 0xFFFF, 4, 6}, 1, true), {".ww..ww."});
    check_picture(drawn(Narrow{0, 2, 0xFFFF, 4, 6}, 0, false), {"wwwwww.."});
    check_picture(drawn(Wide{0, 2, 0xFFFF, 4, 6}, 0, true), {"wwwwww.."});
    check_picture(drawn(Narrow{0, 0xFFFE, 4}, 1, true), {".wwww..."});
    check_picture(drawn(Narrow{0, 0xFFFF, 5, 6}, 0, true, Topology::LineList), {"www..w.."});
}

}  // namespace tessera::test
