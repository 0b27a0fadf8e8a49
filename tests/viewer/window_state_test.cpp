// The viewer's parts that need no device: camera control, playback, the schedule, frame times and screenshots' names.
#include "view/state/screenshot.hpp"
#include "window_support.hpp"

namespace tessera::viewer_test {

using namespace viewer;

TEST_CASE("navigator: a drag of half the height orbits a quarter turn about any up direction") {
    Navigator y_up({.position = {0, 0, 2}}, {0, 1, 0}, 1);
    CHECK(y_up.drag(Button::Left, {-0.5, 0}));
    CHECK_NEAR(y_up.camera().position, 2, 0, 0);

    Navigator z_up({.position = {0, -2, 0}, .view_up = {0, 0, 1}}, {0, 0, 5}, 1);
    z_up.drag(Button::Left, {-0.5, 0});
    CHECK_NEAR(z_up.camera().position, 2, 0, 0);
    z_up.drag(Button::Left, {0, -1.0 / 6});
    CHECK_NEAR(z_up.camera().position, std::sqrt(3.0), 0, 1);
    z_up.drag(Button::Left, {0, -5});
    CHECK(z_up.camera().position.x > 0);  // It stops short of the pole.
}

TEST_CASE("navigator: a camera keeps its roll and its depth limits until it is moved") {
    Navigator navigator({.position = {0, 0, 2}, .view_up = {1, 0, 0}, .near_limit = 1, .far_limit = 3}, {0, 1, 0}, 1);
    CHECK_FALSE(navigator.drag(Button::Left, {0, 0}));
    CHECK(navigator.camera().far_limit == 3);
    CHECK(navigator.scroll(-2));
    CHECK_NEAR(navigator.camera().position, 0, 0, 2 / (0.88 * 0.88));
    CHECK_NEAR(navigator.camera().view_up, 0, 1, 0);
    CHECK(navigator.camera().near_limit == 0);
    CHECK(std::isinf(navigator.camera().far_limit));
}

TEST_CASE("navigator: in flight, a drag turns the head and the keys move it") {
    Navigator navigator({.position = {0, -2, 0}, .view_angle = 45, .view_up = {0, 0, 1}}, {0, 0, 1}, 8);
    CHECK_FALSE(navigator.fly({0, 0, 1}, 1));
    navigator.set_flying(true);

    navigator.drag(Button::Left, {1, 0});
    CHECK_NEAR(navigator.camera().position, 0, -2, 0);
    CHECK_NEAR(navigator.camera().focal_point, 2, -2, 0);

    // It crosses the scene's 8 units in 4 seconds. Forwards is now +X, so right is -Y.
    CHECK(navigator.fly({1, 2, 3}, 0.5));
    CHECK_NEAR(navigator.camera().position, 3, -3, 2);
    navigator.drag(Button::Left, {0, 1.0 / 3});
    CHECK_NEAR(navigator.camera().focal_point, 3 + std::sqrt(3.0), -3, 3);

    CHECK_FALSE(navigator.scroll(2));
    CHECK(navigator.speed() == doctest::Approx(2 * 1.25 * 1.25));
}

TEST_CASE("playback: plays in a loop, pauses, scrubs and stops") {
    Playback playback;
    playback.start_clip(2);
    playback.advance(1);
    CHECK(playback.time() == 0);
    playback.toggle();
    playback.advance(6.5);
    CHECK(playback.time() == 0.5);
    playback.start_clip(4);
    CHECK(playback.playing());
    CHECK(playback.time() == 0);

    playback.scrub(9);
    CHECK_FALSE(playback.playing());
    CHECK(playback.time() == 4);
    playback.stop();
    CHECK_FALSE(playback.time());

    playback.start_clip(0);
    playback.toggle();
    playback.advance(1);
    CHECK_FALSE(playback.playing());
    CHECK(playback.time() == 0);
}

TEST_CASE("schedule: a quick picture is always final, and comes no more often than the display's") {
    Schedule schedule(0.02, true);
    CHECK(schedule.due(1) == Quality::Final);
    schedule.drawn(Quality::Final, 1, 1.005);
    CHECK_FALSE(schedule.due(5));
    CHECK(schedule.settled(5));

    schedule.invalidate();
    CHECK_FALSE(schedule.due(1.015));
    CHECK(schedule.wait(1.015) == doctest::Approx(0.005));
    CHECK(schedule.due(1.021) == Quality::Final);
}

TEST_CASE("schedule: a slow picture is a draft while it changes, and final once it rests") {
    Schedule schedule(0.02, true);
    schedule.drawn(Quality::Final, 1, 1.1);
    schedule.invalidate();
    CHECK(schedule.due(2) == Quality::Draft);
    schedule.drawn(Quality::Draft, 2, 2.01);
    CHECK_FALSE(schedule.due(2.1));
    CHECK(schedule.wait(2.1) == doctest::Approx(0.06));
    CHECK_FALSE(schedule.settled(3));
    CHECK(schedule.due(3) == Quality::Final);

    schedule.start_over();
    CHECK(schedule.due(3) == Quality::Final);

    Schedule without_drafts(0.02, false);
    without_drafts.drawn(Quality::Final, 1, 1.1);
    without_drafts.invalidate();
    CHECK(without_drafts.due(2) == Quality::Final);
}

TEST_CASE("schedule: a first picture that is a little slow gets a second try") {
    Schedule schedule(0.02, true);
    for (const Quality next : {Quality::Final, Quality::Draft}) {
        schedule.drawn(Quality::Final, 1, 1.03);
        schedule.invalidate();
        CHECK(schedule.due(2) == next);
    }
}

TEST_CASE("frame meter: a reading is a mean, holds still, and never mixes drafts with final frames") {
    FrameMeter meter;
    meter.add({10, {{"model", 8}}}, 1);
    meter.add({20, {{"model", 10}, {"shadows", 6}}}, 1.1);
    CHECK(meter.reading().milliseconds == 10);
    meter.add({40, {{"model", 30}}}, 1.3);
    CHECK(meter.reading().milliseconds == 30);
    CHECK(meter.reading().steps == std::vector<FrameTimes::Step>{{"model", 20}, {"shadows", 3}});

    meter.add({5, {}, true}, 1.31);
    meter.add({50}, 1.32);
    meter.flush();
    meter.flush();
    CHECK(meter.reading().milliseconds == 50);
    CHECK_FALSE(meter.reading().draft);
}

TEST_CASE("screenshots: no file is replaced, and no link is followed") {
    const Folder folder;
    const Image image{1, 1, Format::Rgba8UnormSrgb, {1, 2, 3, 255}};
    folder.write("{a}-0001.png", "precious");
    std::filesystem::create_symlink("nowhere", folder / "{a}-0002.png");

    CHECK(save_screenshot(image, folder / "", "{a}") == folder / "{a}-0003.png");
    CHECK(folder.read("{a}-0001.png") == "precious");
    CHECK(folder.read("{a}-0003.png") == bytes_of(encode_png(image)));
    CHECK_FALSE(std::filesystem::exists(folder / "nowhere"));

    CHECK_THROWS_WITH_AS(save_screenshot(image, folder / "missing", "a"), doctest::Contains("No such file"), Error);
    CHECK_THROWS_AS(save_screenshot({}, folder / "", "b"), Error);
    CHECK_FALSE(std::filesystem::exists(folder / "b-0001.png"));
}

}  // namespace tessera::viewer_test
