#include "tests/canvas/easel.hpp"

namespace tessera::canvas {

namespace {

Point random_point(test::Random& random, float reach) {
    return Point{random.real(-reach, reach), random.real(-reach, reach)};
}

/// Mostly small and spread out, with some large ones, a tight cluster, a pile in one place and far outliers.
Rectangle awkward_rectangle(test::Random& random) {
    Point at = random_point(random, 1000), size = random_point(random, random.one_in(200) ? 800 : 8);
    if (random.one_in(5)) {
        at = 7.0 + at * 1e-9;
        size *= 1e-9;
    }
    if (random.one_in(30)) at = size = Point(3, 4);
    if (random.one_in(1000)) at *= 1e200;
    return {at, at + size};
}

Drawing::Shape random_shape(test::Random& random) {
    const Point at = random_point(random, 300);
    const Color color = rgb(random.bits(), 200);
    const double amount = random.real(1, 24);
    const Length length = random.one_in(3) ? pixels(amount) : amount;
    switch (random.below(4)) {
        case 0: return Rectangle{at, at + random_point(random, 30), color};
        case 1: return Circle{at, length, color};
        case 2: return Line{at, at + random_point(random, 90), length, color, random.pick({Cap::Butt, Cap::Round})};
        default: return Text{dejavu(), "ill\nit", at, length, color, {random.real(0, 1), 0}};
    }
}

Counts counts_of(Drawing& drawing, const Camera& camera) {
    Counts counts;
    painted([&](Painter& painter) {
        painter.set_camera(camera);
        painter.draw(drawing);
        counts = painter.counts();
    });
    return counts;
}

}  // namespace

TEST_CASE("the index finds what a look at every shape finds, through adding, replacing and erasing") {
    test::Random random(1);
    Drawing drawing;
    std::vector<Box> boxes;
    const auto random_id = [&] { return random.below(boxes.size()); };
    size_t found = 0;
    for (int round = 0; round < 60; ++round) {
        for (int i = round == 0 ? 20'000 : random.pick({0, 1, 20, 900}); i > 0; --i) {
            const Rectangle rectangle = awkward_rectangle(random);
            drawing.add(rectangle);
            boxes.push_back(Box::between(rectangle.from, rectangle.to));
        }
        for (int i = random.pick({0, 3, 60}); i > 0; --i) {
            const Drawing::Id moved = random_id(), erased = random_id();
            const Point at = random_point(random, 1000);
            drawing.replace(moved, Circle{at, 2});
            boxes[moved] = {at - 2.0, at + 2.0};
            drawing.erase(erased);
            boxes[erased] = {};
        }
        const Point at = random.one_in(4) ? Point(7) : random_point(random, 1000);
        const Box box = Box{at, at}.widened(Point(random.pick({0.0, 1e-7, 20.0, 300.0, 5000.0})));
        std::vector<Drawing::Id> expected;
        for (Drawing::Id id = 0; id < boxes.size(); ++id) {
            if (boxes[id].touches(box)) expected.push_back(id);
        }
        CHECK(drawing.find(box) == expected);
        found += expected.size();
    }
    CHECK(found > 100'000);
    CHECK(drawing.size() == boxes.size() - std::ranges::count_if(boxes, &Box::empty));
}

TEST_CASE("a drawing gives the picture that its shapes give one by one") {
    test::Random random(2);
    std::vector<Drawing::Shape> shapes;
    Drawing drawing;
    for (int i = 0; i < 3000; ++i) drawing.add(shapes.emplace_back(random_shape(random)));
    for (const Point scale : {Point(1), Point(0.1), Point(7), Point(2, -0.5), Point(-1, -3)}) {
        const Camera camera{random_point(random, 200), scale};
        uint64_t visible = 0;
        const Image expected = painted([&](Painter& painter) {
            painter.set_camera(camera);
            for (const Drawing::Shape& shape : shapes) std::visit([&](const auto& own) { painter.draw(own); }, shape);
            visible = painter.counts().visible;
        });
        const Image image = painted([&](Painter& painter) {
            painter.set_camera(camera);
            painter.draw(drawing);
            CHECK(painter.counts().visible == visible);
        });
        CHECK(visible > 3);
        CHECK(image == expected);
    }
}

TEST_CASE("zoomed in, a frame looks at little more than what is visible") {
    for (const int side : {100, 1000}) {
        CAPTURE(side);
        Drawing drawing;
        // In a scattered order, and with an outlier that puts all the others into one cell of any fixed grid.
        for (int64_t i = 0; i < side * side; ++i) {
            const auto [row, column] = std::div(int(i * 7919 % (side * side)), side);
            drawing.add(Rectangle{{column, row}, Point(column, row) + 0.75, white});
        }
        drawing.add(Circle{{1e15, 1e15}, 1});
        const Camera camera{Point(side / 2.0 - 4), Point(8)};
        const Counts counts = counts_of(drawing, camera);
        CHECK(counts.objects == side * side + 1);
        CHECK(counts.visible == 64);
        CHECK(counts.examined < 1000);

        drawing.add(Circle{camera.to_world({9, 9}), 1});
        drawing.replace(0, Circle{camera.to_world({20, 9}), 1});
        const Counts edited = counts_of(drawing, camera);
        CHECK(edited.visible == 66);
        CHECK(edited.examined < counts.examined + 10);
    }
}

TEST_CASE("a drawing knows its bounds, and refuses an id that it never gave") {
    Drawing drawing;
    CHECK(drawing.bounds().empty());
    CHECK(counts_of(drawing, {}) == Counts{});
    drawing.add(Circle{{10, 10}, 4});
    drawing.add(Circle{{30, 0}, pixels(50)});
    drawing.add(Rectangle{{not_a_number, 0}, {900, 900}});
    CHECK(drawing.bounds().min == Point(6, 0));
    CHECK(drawing.bounds().max == Point(30, 14));
    CHECK_THROWS_WITH_AS(drawing.erase(3), "Drawing: there is no shape 3; 3 have been added", Error);
}

}  // namespace tessera::canvas
