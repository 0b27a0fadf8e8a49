#include <cstring>

#include "tests/canvas/easel.hpp"

namespace tessera::canvas {

namespace {

Texture new_target(Format format = Format::Rgba8Unorm, Extent size = {64, 64}) {
    return shared_device().create_texture({.size = size, .format = format});
}

/// Different for each number.
Color color_number(int number) { return rgb(uint32_t(number + 1) * 40503 % 0x1000000); }

constexpr int cells_across = 128, cell_size = 4, cells_per_kind = 32 * cells_across;

Point cell_corner(int cell) {
    const auto [row, column] = std::div(cell, cells_across);
    return Point(column, row) * double(cell_size);
}

/// Each shape has its own cell and colour, and wholly covers the pixel (1, 1) of its cell.
void fill_cells(Painter& painter, int kind) {
    for (int cell = kind * cells_per_kind; cell < (kind + 1) * cells_per_kind; ++cell) {
        const Point at = cell_corner(cell) + 1.5;
        if (kind == 1) {
            painter.draw(Line{at - Point(1, 0), at + Point(1, 0), 2, color_number(cell)});
        } else if (kind == 2) {
            painter.draw(Circle{at, 1.5, color_number(cell)});
        } else {
            painter.draw(Rectangle{at - 1.0, at + 1.0, color_number(cell)});
        }
    }
}

}  // namespace

TEST_CASE("every call of a long, mixed frame appears with its own data") {
    const Extent size{512, 640};
    const Text runs[] = {{dejavu(), "first", {4, 516}, 20, rgb(0xFF0000)},
                         {dejavu(), "second", {100, 516}, 60, rgb(0xFF8000)},
                         {dejavu(), "3", {360, 460}, 195, rgb(0xFF00FF)}};
    const auto paint = [&](Painter& painter) {
        for (int kind = 0; kind < 3; ++kind) fill_cells(painter, kind);
        painter.set_clip(Box{{0, 512}, {512, 640}});
        for (const Text& run : runs) painter.draw(run);
        painter.set_clip({});
        fill_cells(painter, 3);
    };
    // The canvas has drawn only a little so far, so its instances, its atlas and the encoder's uploads all must grow.
    Canvas canvas(shared_device());
    const Texture target = new_target(Format::Rgba8Unorm, size);
    canvas.draw(target, black, [](Painter& painter) { painter.draw(Text{dejavu(), "i"}); });
    Counts counts;
    SUBCASE("submitted by the canvas") { counts = canvas.draw(target, black, paint).counts; }
    SUBCASE("recorded for the caller") {
        CommandEncoder encoder = shared_device().create_command_encoder();
        counts = canvas.record(encoder, target, black, paint);
        shared_device().queue().submit(encoder.finish());
    }
    CHECK(counts.objects == 4 * cells_per_kind + 3);
    CHECK(counts.visible == counts.objects);
    CHECK(counts.draw_calls == 5);

    const Image image = shared_device().read(target);
    int wrong = 0;
    for (int cell = 0; cell < 4 * cells_per_kind; ++cell) {
        wrong += color_at(image, int(cell_corner(cell).x) + 1, int(cell_corner(cell).y) + 1) != color_number(cell);
    }
    CHECK(wrong == 0);

    const Texture apart = new_target(Format::Rgba8Unorm, size);
    canvas.draw(apart, black, {});
    for (const Text& run : runs) Canvas(shared_device()).draw(apart, {}, [&](Painter& painter) { painter.draw(run); });
    const std::vector<uint8_t> text = shared_device().read(apart).bytes;
    constexpr ptrdiff_t first_text_byte = ptrdiff_t{512} * 512 * 4;
    CHECK(std::equal(text.begin() + first_text_byte, text.end(), image.bytes.begin() + first_text_byte));
    CHECK(ink_in(shared_device().read(apart)) > 3000);
}

TEST_CASE("later calls paint over earlier ones, in every order of kinds") {
    std::array order{0, 1, 2, 3};
    do {
        const Image image = painted([&](Painter& painter) {
            for (size_t i = 0; i < order.size(); ++i) {
                // Each of them leaves one more column to those before it.
                painter.set_clip(Box{Point(16 + i, 0), {64, 64}});
                const Color color = color_number(order[i]);
                if (order[i] == 0) painter.draw(Rectangle{{0, 0}, {64, 64}, color});
                if (order[i] == 1) painter.draw(Circle{{20, 20}, 15, color});
                if (order[i] == 2) painter.draw(Line{{0, 0}, {40, 40}, 15, color});
                if (order[i] == 3) painter.draw(Text{dejavu(), "█", {5, 0}, 40, color});
            }
        });
        CHECK(color_at(image, 15, 20) == black);
        for (int i = 0; i < 4; ++i) CHECK(color_at(image, 16 + i, 20) == color_number(order[i]));
    } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("calls of a kind share a draw across cameras, and across shapes out of view") {
    painted([](Painter& painter) {
        painter.draw(Circle{{9, 9}, 4});
        painter.draw(Rectangle{{-9, 9}, {-4, 20}});
        painter.set_camera({{1, 1}, {2, 2}});
        painter.draw(Circle{{9, 9}, 4});
        CHECK(painter.counts() == Counts{.objects = 3, .examined = 3, .visible = 2, .draw_calls = 1});
    });
}

TEST_CASE("frames in flight, and frames in one encoder, keep their own shapes and glyphs") {
    Canvas canvas(shared_device());
    CommandEncoder encoder = shared_device().create_command_encoder();
    std::vector<std::pair<Texture, Canvas::Paint>> frames;
    for (char letter = 'a'; letter < 'm'; ++letter) {
        const auto& [target, paint] = frames.emplace_back(new_target(), [letter](Painter& painter) {
            painter.draw(Circle{{40, 40}, letter - 'a' + 2, white});
            painter.draw(Text{dejavu(), {&letter, 1}, {0, 0}, 30, white});
        });
        if (letter % 2 == 0) {
            canvas.record(encoder, target, black, paint);
        } else {
            canvas.draw(target, black, paint);
        }
    }
    shared_device().queue().submit(encoder.finish());
    for (const auto& [target, paint] : frames) CHECK(shared_device().read(target) == painted(paint));
}

TEST_CASE("without a background, the canvas is an overlay") {
    Canvas canvas(shared_device());
    const Texture target = new_target();
    canvas.draw(target, rgb(0x0000C8), {});
    canvas.draw(target, {}, [](Painter& painter) { painter.draw(Rectangle{{0, 0}, {8, 8}, rgb(0xFF0000, 51)}); });
    const Image image = shared_device().read(target);
    CHECK(color_at(image, 3, 3) == Color{51, 0, 160, 255});
    CHECK(color_at(image, 9, 9) == rgb(0x0000C8));
}

TEST_CASE("opaque colours have the same bytes in sRGB and plain targets") {
    Canvas canvas(shared_device());
    const auto ramp = [](Painter& painter) {
        for (int i = 0; i < 256; ++i) painter.draw(Rectangle{{i, 0}, {i + 1, 1}, {uint8_t(i), 40, uint8_t(255 - i)}});
    };
    for (const Format format :
         {Format::Rgba8Unorm, Format::Rgba8UnormSrgb, Format::Bgra8Unorm, Format::Bgra8UnormSrgb}) {
        const Texture target = new_target(format, {256, 2});
        canvas.draw(target, rgb(0x408040), ramp);
        const Image image = shared_device().read(target);
        const bool swapped = format == Format::Bgra8Unorm || format == Format::Bgra8UnormSrgb;
        int wrong = 0;
        for (int i = 0; i < 256; ++i) {
            wrong += color_at(image, swapped ? 255 - i : i, 0) != Color{uint8_t(i), 40, uint8_t(255 - i)};
        }
        CHECK(wrong == 0);
        CHECK(color_at(image, 0, 1) == rgb(0x408040));
    }
}

TEST_CASE("float targets get linear light, and multisampled ones the same shapes") {
    Canvas canvas(shared_device());
    const Texture floats = new_target(Format::Rgba32Float, {1, 1});
    canvas.draw(floats, black, [](Painter& painter) { painter.draw(Rectangle{{0, 0}, {1, 1}, rgb(0xBC0000, 51)}); });
    float red = 0;
    std::memcpy(&red, shared_device().read(floats).bytes.data(), sizeof red);
    CHECK(red == within(1e-4, 0.2 * std::pow((188 / 255.0 + 0.055) / 1.055, 2.4)));

    const Circle circle{{30, 30}, 20, white};
    const Texture resolved = new_target();
    const Texture samples =
        shared_device().create_texture({.size = resolved.size(), .format = resolved.format(), .sample_count = 4});
    CommandEncoder encoder = shared_device().create_command_encoder();
    canvas.record(encoder, samples, black, [&](Painter& painter) { painter.draw(circle); });
    encoder.render_pass({.colors = {{.view = samples, .load = LoadOp::Load, .resolve_target = resolved}}});
    shared_device().queue().submit(encoder.finish());
    CHECK(worst_difference(shared_device().read(resolved), picture_of(circle)) < 0.005);
}

TEST_CASE("a picture on a clear background has straight alpha, and no dark fringe") {
    const Image image = Canvas(shared_device()).picture({32, 32}, rgb(0, 0), [](Painter& painter) {
        painter.draw(Circle{{16, 16}, 12, rgb(0xFFFFFF, 128)});
    });
    CHECK(color_at(image, 16, 16) == rgb(0xFFFFFF, 128));
    CHECK(color_at(image, 0, 0).a == 0);
    CHECK(worst_error(image, [&](Point at) { return color_at(image, int(at.x), int(at.y)).a > 0; }) == 0);
}

TEST_CASE("a frame that throws draws nothing, and the canvas goes on") {
    Canvas canvas(shared_device());
    const Texture target = new_target();
    const auto nested = [&](Painter& painter) {
        painter.draw(Rectangle{{0, 0}, {64, 64}, white});
        canvas.draw(target, white, {});
    };
    CHECK_THROWS_WITH_AS(canvas.draw(target, white, nested), doctest::Contains("already painting"), Error);
    canvas.draw(target, {}, [](Painter& painter) { painter.draw(Rectangle{{0, 0}, {2, 3}, white}); });
    CHECK(ink_in(shared_device().read(target)) == 6);
}

}  // namespace tessera::canvas
