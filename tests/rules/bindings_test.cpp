// Bind groups, push constants, and uniform and storage buffers, as shaders see them.
#include <algorithm>
#include <bit>

#include "tests/rules/checks.hpp"
#include "tests/rules/shaders.hpp"

namespace tessera::test {

namespace {

using shaders::Record;

Buffer storage_of(const auto& data) { return shared_device().create_buffer(data, BufferUsage::Storage); }

Image draw_floats(const Draw& draw, uint32_t width, uint32_t height) {
    return render({.width = width, .height = height, .formats = {Format::Rgba32Float}, .draws = {draw}}).color();
}

/// The words that `draw` leaves in a buffer with one for each pixel of a 64x64 target, and the target.
std::pair<Image, Image> words_after(Draw draw) {
    const Buffer words = storage_of(std::vector<uint32_t>(size_t{64} * 64));
    draw.bindings = {{0, words}};
    const Image color = draw_floats(draw, 64, 64);
    return {{64, 64, Format::R32Uint, shared_device().read(words)}, color};
}

/// Its edges cut through quads of pixels, which leaves helper lanes on all sides.
constexpr Rect odd_rectangle{3, 5, 32, 18};
Vertices odd_rectangle_vertices() { return Pixels().rectangle({3, 5}, {35, 23}); }

}  // namespace

TEST_CASE("both stages read uniforms from all four groups, and a group stays until it is set again") {
    const Device& device = shared_device();
    const Buffer numbers = device.create_buffer(std::array<float, 8>{1, 2, 3, 4, 10, 20, 30, 40}, BufferUsage::Uniform);
    const auto group = [&](uint64_t first, uint64_t second) {
        return device.create_bind_group(
            {.entries = {{7, numbers.slice(4 * second, 4)}, {0, numbers.slice(4 * first, 4)}}});
    };
    const BindGroup moving =
        device.create_bind_group({.entries = {{7, numbers.slice(16, 4), true}, {0, numbers.slice(0, 4), true}}});
    const Texture target = create_texture({3, 1}, Format::Rgba32Float);
    run_pass({.colors = {{.view = target}}}, [&](CommandEncoder& encoder, RenderPass& pass) {
        const auto draw_pixel = [&](float x) {
            draw_with({.shaders = shaders::read_four_groups(), .targets = {{target.format()}}},
                      Pixels{3, 1}.rectangle({x, 0}, {x + 1, 1}), encoder, pass);
        };
        for (uint32_t i = 0; i < 4; ++i) pass.set_bind_group(i, group(i, 4 + i));
        draw_pixel(0);
        pass.set_bind_group(2, group(0, 7));
        draw_pixel(1);
        pass.set_bind_group(0, moving, {12, 4});
        draw_pixel(2);
    });
    const std::array<glm::dvec4, 3> expected{{{11, 22, 33, 44}, {11, 22, 41, 44}, {24, 22, 41, 44}}};
    check_pixels(device.read(target), [&](int x, int) { return expected[x]; });
}

TEST_CASE("both stages read 256 bytes of push constants, as they were at the draw") {
    const Texture target = create_texture({4, 1}, Format::Rgba8Unorm);
    run_pass({.colors = {{.view = target}}}, [&](CommandEncoder& encoder, RenderPass& pass) {
        std::array<glm::vec4, 16> constants{};
        for (const glm::vec4& color : {red, green, blue}) {
            constants.front().x += 0.5F;
            constants.back() = color;
            pass.set_push_constants(constants);
            draw_with({.shaders = shaders::read_largest_push_constants(), .targets = {{target.format()}}},
                      Pixels{4, 1}.rectangle({0, 0}, {1, 1}), encoder, pass);
        }
    });
    check_picture(shared_device().read(target), {".rgb"});
}

TEST_CASE("each lane indexes an array in a uniform, and reads zeros beyond it") {
    std::array<glm::vec4, 8> elements{};
    for (size_t i = 0; i < elements.size(); ++i) elements[i] = glm::vec4(1, 2, 3, 4) * float(i + 1);
    const Draw draw{.vertices = full_screen(),
                    .fragment = shaders::read_uniform_array(),
                    .bindings = {{0, shared_device().create_buffer(elements, BufferUsage::Uniform)}}};
    check_pixels(draw_floats(draw, 8, 2), [&](int x, int) { return either(x < 5, elements[x]); });
}

TEST_CASE("a storage buffer has as many elements as fit its slice, and reads zeros beyond them") {
    std::vector<Record> records(12);
    for (int i = 0; i < 12; ++i) {
        records[i] = {float(i), {i + 1, i + 2, i + 3}, glm::mat4(0), -i};
        records[i].matrix[3] = {i, 2 * i, 3 * i, 4 * i};
    }
    // Records 2 to 8, and most of the next.
    const BufferSlice slice = storage_of(records).slice(2 * sizeof(Record), 8 * sizeof(Record) - 4);
    for (const int chosen : {6, 7, -1}) {
        const Draw draw{.vertices = full_screen(),
                        .fragment = shaders::read_records(),
                        .bindings = {{0, slice}},
                        .parameters = glm::vec4(float(chosen))};
        check_pixels(draw_floats(draw, 12, 3), [&](int x, int y) -> glm::dvec4 {
            const Record own = x < 7 ? records[x + 2] : Record{};
            if (y == 2) return {own.integer, 7, chosen == 6 ? 8 : 0, 0};
            return y == 0 ? glm::vec4(own.scalar, own.vector) : own.matrix[3];
        });
    }
}

TEST_CASE("a vertex shader reads its vertices from a storage buffer") {
    const Pixels at{4, 2};
    const std::array positions{at(0.5F, 0.5F), at(2.5F, 1.5F), at(3.5F, 0.5F)};
    // The fourth vertex is beyond the buffer, and a position of zeros draws nothing.
    const Draw draw{.vertices = Vertices(4),
                    .vertex = shaders::pull_positions(),
                    .bindings = {{0, storage_of(positions)}},
                    .primitive = point_list};
    check_picture(draw_floats(draw, 4, 2), {"w..w", "..w."});
}

TEST_CASE("a vertex shader writes for the vertices that indices name, drawn or not, and not beyond the slice") {
    Vertices vertices(40);
    for (int i = 0; i < 40; ++i) vertices[i] = {{5, 5, 0, 1}, {i, i + 1, i + 2, i + 3}};
    const Buffer buffer = storage_of(std::vector(40, Record{.scalar = -1, .integer = 77}));
    std::vector<uint32_t> indices(120);
    for (uint32_t i = 0; i < 120; ++i) indices[i] = i % 40 == 9 ? 0 : i % 40;
    render({.draws = {{.vertices = vertices,
                       .indices = indices,
                       .vertex = shaders::store_vertices(),
                       .bindings = {{0, buffer.slice(0, 30 * sizeof(Record))}}}}});
    const std::vector<Record> records = read_as<Record>(buffer);
    for (int i = 0; i < 40; ++i) {
        const Record& own = records[i];
        CHECK(glm::dvec4(own.vector, own.scalar) == either(i != 9 && i < 30, vertices[i].color, {0, 0, 0, -1}));
        CHECK(own.integer == 77);
    }
}

TEST_CASE("every NaN is stored with the same bits") {
    const Buffer buffer = storage_of(Record{});
    const Vertex vertex{.color = glm::vec4(std::bit_cast<float>(0xFFC12345U))};
    render({.draws = {{.vertices = {vertex},
                       .vertex = shaders::store_vertices(),
                       .bindings = {{0, buffer}},
                       .primitive = point_list}}});
    for (int word = 0; word < 4; ++word) CHECK(read_as<uint32_t>(buffer)[word] == 0x7FC00000);
}

TEST_CASE("helper lanes store nothing, nor do lanes whose condition fails") {
    const auto [words, color] =
        words_after({.vertices = odd_rectangle_vertices(), .fragment = shaders::store_columns()});
    check_pixels(words, [](int x, int y) { return single(contains(odd_rectangle, x, y) && y % 2 == 0 ? x + 1 : 0); });
    check_pixels(color, [](int x, int y) { return either(contains(odd_rectangle, x, y), {1.0 / 32, 0, 0, 0}); }, 1e-6);
}

TEST_CASE("atomics count before a discard and not after it, and discarded lanes still serve derivatives") {
    Draw draw{.vertices = odd_rectangle_vertices(), .fragment = shaders::count_around_discard()};
    for (Vertex& vertex : draw.vertices) vertex.color.a = vertex.uv.x;
    const auto [words, color] = words_after(draw);
    check_pixels(words, [](int x, int y) { return single(!contains(odd_rectangle, x, y) ? 0 : x < 19 ? 1 : 257); });
    check_pixels(
        color, [](int x, int y) { return either(contains(odd_rectangle, x, y) && x >= 19, {1.0 / 32, 0, 0, 0}); },
        1e-6);
}

TEST_CASE("an atomic counter gives each fragment its own number, on any threads") {
    for (const Device& device : varied_devices()) {
        const Buffer counter = device.create_buffer(uint32_t{0}, BufferUsage::Storage);
        const Draw draw{.vertices = full_screen(), .fragment = shaders::take_tickets(), .bindings = {{0, counter}}};
        const Image image =
            render(device, {.width = 199, .height = 131, .formats = {Format::R32Uint}, .draws = {draw}}).color();
        std::vector<int> taken(size_t{199} * 131);
        for (int i = 0; i < 199 * 131; ++i) ++taken.at(codes(image, i % 199, i / 199).x);
        CHECK(std::ranges::count(taken, 1) == 199 * 131);
        CHECK(read_as<uint32_t>(counter, device)[0] == 199 * 131);
    }
}

TEST_CASE("every atomic operation") {
    const Buffer buffer = storage_of(std::array<int32_t, 8>{5, 0, 0, 0x1000, 0x77, -1, -1000, -1000});
    const Draw draw{.vertices = full_screen(), .fragment = shaders::every_atomic(), .bindings = {{0, buffer}}};
    const Image image = render({.width = 7, .height = 5, .formats = {Format::Rg32Sint}, .draws = {draw}}).color();
    const std::vector<int32_t> words = read_as<int32_t>(buffer);

    std::vector<int32_t> expected{5, -100, 4 * 64 + 6 - 100, 0x1000, 0x77, ~0x7F}, given{-1000}, got{words[6]};
    int winners = 0;
    for (int i = 0; i < 35; ++i) {
        const int value = i / 7 * 64 + i % 7 - 100;
        expected[0] += value, expected[3] |= std::max(value, 0), expected[4] ^= value;
        const glm::ivec2 held = texel(image, i % 7, i / 7);
        given.push_back(value);
        got.push_back(held.x);
        winners += held.y == -1000 ? 1 : 0;
        CHECK((held.y == -1000 ? value : held.y) == words[7]);
    }
    CHECK(std::ranges::equal(std::span(words).first(6), expected));
    // Exchanges pass each value on once, in whatever order they happen.
    CHECK(std::ranges::is_permutation(got, given));
    CHECK(winners == 1);
}

TEST_CASE("an atomic beyond the buffer does nothing and gives zero") {
    const Buffer buffer = storage_of(std::array<int32_t, 8>{0, 0, 0, 0, 0, 0, 9, -1000});
    const Draw draw{
        .vertices = full_screen(), .fragment = shaders::every_atomic(), .bindings = {{0, buffer.slice(0, 24)}}};
    check_pixels(render({.width = 7, .height = 5, .formats = {Format::Rg32Sint}, .draws = {draw}}).color(), single(0));
    CHECK(read_as<int32_t>(buffer)[6] == 9);
    CHECK(read_as<int32_t>(buffer)[7] == -1000);
}

}  // namespace tessera::test
