// The viewer with its panel, on a desktop whose clock the tests turn.
#include "view/model_panel.hpp"
#include "view/viewer.hpp"
#include "window_support.hpp"

namespace tessera::viewer_test {

using namespace viewer;

namespace {

/// Clears its picture to red, and notes what it is asked.
class Probe final : public Content {
public:
    [[nodiscard]] std::filesystem::path name() const override { return "probe.glb"; }
    void resize(Extent to) override { size = to; }
    void drag(Button /*button*/, const glm::dvec2& shift) override {
        dragged += shift;
        change();
    }
    void scroll(double /*steps*/, const glm::dvec2& pointer) override { scrolled_at = pointer; }
    void perform(Action /*action*/) override { playing = !playing; }
    void open(const std::filesystem::path& /*path*/) override { throw Error("it is broken"); }
    [[nodiscard]] bool moving() const override { return playing; }
    void advance(double seconds) override { played += seconds; }
    FrameTimes draw(const Texture& target, Quality /*quality*/, const FrameTimes& /*recent*/) override {
        CommandEncoder encoder = view_device().create_command_encoder();
        encoder.render_pass({.colors = {{target, Clear{1, 0, 0, 1}}}});
        view_device().queue().submit(encoder.finish()).wait();
        ++draws;
        return {};
    }
    Image screenshot() override { return {1, 1, Format::R8Unorm, {0}}; }
    [[nodiscard]] std::string camera_options() const override { return "--camera"; }

    Extent size;
    glm::dvec2 dragged{0};
    std::optional<glm::dvec2> scrolled_at;
    bool playing = false;
    double played = 0;
    int draws = 0;
};

/// Lets time pass until the viewer has nothing more to do.
void settle(Viewer& viewer, FakeDesktop& desktop) {
    for (int updates = 0; const std::optional<double> wait = viewer.update(); ++updates) {
        REQUIRE(updates < 10);
        desktop.time += *wait + 0.001;
    }
}

/// All within one frame, as a quick hand does it on a slow model.
void drag(Viewer& viewer, const glm::dvec2& from, const glm::dvec2& to) {
    viewer.point(from);
    viewer.press(Button::Left, true);
    viewer.point(to);
    viewer.press(Button::Left, false);
}

/// The panel's one row is a slider, which is 20 points from the top and ends 14 from the panel's edge.
struct Bench {
    Folder folder;
    FakeDesktop desktop;
    Probe probe;
    float weight = 0;
    Viewer viewer{view_device(), desktop, probe,
                  [this](Widgets& widgets, const FrameTimes&) {
                      weight = widgets.slider("笑い ## %s", weight, 0, 1, "").value_or(weight);
                  },
                  folder / ""};

    Bench() { settle(viewer, desktop); }

    /// Where the picture starts, in the window's BGRA.
    [[nodiscard]] uint32_t first_red_column() const {
        uint32_t x = 0;
        while (x < desktop.shown.width && pixel_at(desktop.shown, x, 0) != Pixel{0, 0, 255, 255}) ++x;
        return x;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Bench, "viewer: the picture lies beside the panel, which hides and grows with the scale") {
    CHECK(probe.size == Extent{340, 120});
    CHECK(first_red_column() == 300);
    CHECK(pixel_at(desktop.shown, 2, 2) == Pixel{34, 29, 27, 255});

    desktop.window = {1300, 200};
    desktop.density = 2;
    settle(viewer, desktop);
    CHECK(probe.size == Extent{700, 200});
    CHECK(first_red_column() == 600);

    desktop.window = {3, 1};
    settle(viewer, desktop);
    CHECK(probe.size == Extent{2, 1});

    viewer.perform(Action::TogglePanel);
    settle(viewer, desktop);
    CHECK(probe.size == Extent{3, 1});
    CHECK(first_red_column() == 0);
}

TEST_CASE_FIXTURE(Bench, "viewer: the pointer alone never draws the picture again") {
    const int presented = desktop.presented;
    const Image plain = desktop.shown;
    for (const double x : {500, 400, 5}) {
        viewer.point({x, 20});
        CHECK_FALSE(viewer.update());
    }
    CHECK(desktop.presented == presented);

    viewer.point({200, 20});
    CHECK_FALSE(viewer.update());
    CHECK(desktop.presented == presented + 1);
    CHECK(desktop.shown != plain);

    viewer.leave();
    settle(viewer, desktop);
    CHECK(desktop.shown == plain);
    CHECK(probe.draws == 1);
}

TEST_CASE_FIXTURE(Bench, "viewer: a drag belongs to where it starts, and the wheel to where the pointer is") {
    drag(viewer, {400, 20}, {200, 25});
    CHECK(probe.dragged == glm::dvec2(-200, 5));
    CHECK(weight == 0);

    drag(viewer, {200, 20}, {500, 25});
    CHECK(probe.dragged == glm::dvec2(-200, 5));
    CHECK(weight == 1);

    viewer.point({100, 50});
    viewer.scroll(1);
    CHECK_FALSE(probe.scrolled_at);
    viewer.point({310, 50});
    viewer.scroll(1);
    CHECK(probe.scrolled_at == glm::dvec2(10, 50));
}

TEST_CASE_FIXTURE(Bench, "viewer: time passes for what plays, from when it starts") {
    desktop.time += 60;
    viewer.perform(Action::TogglePlaying);
    viewer.update();
    desktop.time += 0.5;
    CHECK(viewer.update().value() == doctest::Approx(1.0 / 60).epsilon(0.002));
    CHECK(probe.played == 0.5);
    CHECK(probe.draws == 2);

    viewer.perform(Action::TogglePlaying);
    settle(viewer, desktop);
    CHECK(probe.played == 0.5);
}

TEST_CASE_FIXTURE(Bench, "viewer: the footer's buttons save a screenshot and copy the camera") {
    drag(viewer, {80, 100}, {80, 100});
    settle(viewer, desktop);
    drag(viewer, {220, 100}, {220, 100});
    CHECK(desktop.printed == std::vector<std::string>{folder / "probe-0001.png", "--camera"});
    CHECK(std::filesystem::exists(folder / "probe-0001.png"));
    CHECK(desktop.clipboard == "--camera");
    CHECK(probe.draws == 1);
}

TEST_CASE_FIXTURE(Bench, "viewer: a file that cannot be opened brings out the panel with the error") {
    const Image plain = desktop.shown;
    viewer.perform(Action::TogglePanel);
    settle(viewer, desktop);
    viewer.open("bad.glb");
    settle(viewer, desktop);
    CHECK(desktop.complaints == std::vector<std::string>{"it is broken"});
    CHECK(first_red_column() == 300);
    CHECK(desktop.shown != plain);
}

TEST_CASE("viewer: the rows of a model's panel set what they name") {
    const Folder folder;
    FakeDesktop desktop;
    desktop.window = {600, 700};
    ModelView model(view_device(), options_of("view " + write_animated_square(folder)));
    Viewer viewer(view_device(), desktop, model,
                  [&](Widgets& widgets, const FrameTimes& times) { lay_out_model_panel(widgets, model, times); });
    const auto click = [&](double x, double y) { drag(viewer, {x, y}, {x, y}); };
    // A row is 28 points high, and an entry of the list that drops down from it 20.
    const auto choose = [&](double y, int entry) {
        click(200, y);
        click(200, y + 29 + 20 * entry);
    };
    constexpr double camera = 100;
    constexpr double animation = camera + 150;
    constexpr double morphs = animation + 122;
    constexpr double look = morphs + 66;
    settle(viewer, desktop);

    choose(look, 2);
    CHECK(model.look().shading == scene::Shading::Normals);
    choose(look + 28, 3);
    CHECK(model.look().culling == scene::Culling::Front);
    click(250, look + 3 * 28);
    CHECK(model.look().shadows);
    click(250, look + 4 * 28);
    CHECK(model.look().tone_mapping == scene::ToneMapping::None);

    choose(camera, 1);
    CHECK(model.rig().file_camera() == 0);
    click(150, camera + 2 * 28);
    CHECK(model.rig().camera().orthographic);

    choose(animation, 1);
    CHECK(model.poser().clip() == 1);
    drag(viewer, {200, animation + 28}, {400, 0});
    CHECK(model.poser().playback().time() == 4);
    drag(viewer, {200, morphs}, {400, 0});
    settle(viewer, desktop);
    CHECK_NEAR(model.figure().bounds().center(), 0, 1, 0);
    click(80, animation + 2 * 28);
    CHECK(model.moving());
}

}  // namespace tessera::viewer_test
