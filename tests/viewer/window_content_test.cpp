// What a window can show: a model or a demo.
#include "subject.hpp"
#include "view/state/demo_view.hpp"
#include "window_support.hpp"

namespace tessera::viewer_test {

using namespace viewer;

namespace {

/// The picture of `tessera render` with these arguments.
Image rendered(const std::string& arguments) {
    const Options options = options_of("render -o unused.png " + arguments);
    scene::Figure figure(view_device(), load_model(options.files[0], options).model);
    figure.set_pose(chosen_pose(figure.model(), options, options.animation_time));
    const scene::Camera camera = scene::frame(figure, options.camera, options.aspect());
    return scene::Renderer(std::move(figure), load_environment(view_device(), options))
        .render({options.width, options.height}, camera, options.look);
}

/// The middle of the figure, once it has been drawn.
glm::dvec3 drawn_center(ModelView& view) {
    view.screenshot();
    return view.figure().bounds().center();
}

}  // namespace

TEST_CASE("model view: a screenshot is what render draws with the copied options") {
    const Folder folder;
    const std::string model = write_animated_square(folder);
    for (const std::string start :
         {"", " --up +Z", " --camera-view-up 1,1,0", " --camera-orthographic", " --camera-index 0"}) {
        CAPTURE(start);
        ModelView view(view_device(), options_of(fmt::format("view {}{}", model, start)));
        view.resize({48, 32});
        const Image first = view.screenshot();
        CHECK(first == rendered(fmt::format("{} --resolution 48,32{}", model, start)));
        CHECK(first == rendered(model + " " + view.camera_options()));

        view.drag(Button::Left, {3, 1});
        view.drag(Button::Right, {-2, 1});
        view.scroll(-1, {});
        CHECK(view.screenshot() != first);
        CHECK(view.screenshot() == rendered(model + " " + view.camera_options()));
        view.perform(Action::ResetCamera);
        CHECK(view.screenshot() == first);
    }
}

TEST_CASE("model view: clips and morph weights pose the figure") {
    const Folder folder;
    ModelView view(view_device(), options_of("view --resolution 8,8 " + write_animated_square(folder)));
    CHECK_FALSE(view.moving());
    CHECK_NEAR(drawn_center(view), 0, 0.25, 0);

    view.perform(Action::TogglePlaying);
    CHECK(view.moving());
    view.advance(2.5);
    CHECK_NEAR(drawn_center(view), 0.5, 0.25, 0);
    view.perform(Action::StepBack);
    CHECK_FALSE(view.moving());

    view.edit_poser().set_morph("up", 1);
    CHECK_NEAR(drawn_center(view), 0.5 - 1.0 / 30, 1, 0);
    view.edit_poser().release_morphs();
    view.edit_poser().playback().stop();
    CHECK_NEAR(drawn_center(view), 0, 0.25, 0);
    CHECK(view.poser().morphs().at(0).weight == 0.25F);
}

TEST_CASE("model view: a file's camera follows its clip until the user moves it") {
    const Folder folder;
    ModelView view(view_device(), options_of("view --resolution 8,8 --animation dolly --animation-time 1 " +
                                             write_animated_square(folder)));
    view.perform(Action::NextCamera);
    CHECK_NEAR(view.rig().camera().position, 0, 0, 6);
    view.edit_poser().playback().scrub(3);
    view.screenshot();
    CHECK_NEAR(view.rig().camera().position, 0, 0, 8);

    view.scroll(1, {});
    view.edit_poser().playback().scrub(0);
    view.screenshot();
    CHECK_FALSE(view.rig().file_camera());
    CHECK_NEAR(view.rig().camera().position, 0, 0, 8 * 0.88);
}

TEST_CASE("model view: an opened model keeps the look and the light, but not the last one's camera or pose") {
    const Folder folder;
    ModelView view(view_device(), options_of("view --resolution 32,32 --tone-mapping none --up +X --camera-index 0 "
                                             "--animation dolly --morph up=1 " +
                                             write_animated_square(folder)));
    const std::string red_texel = "\x80\x10\x10\x80";
    const std::string light =
        folder.write("RED.HDR", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n" + red_texel + red_texel).string();
    const std::string square = folder.write("square.glb", Gltf().glb()).string();
    const Image in_the_studio = view.screenshot();
    view.open(light);
    view.open(light);
    CHECK(view.screenshot() != in_the_studio);
    CHECK(view.lightings().size() == 2);

    view.open(square);
    const Image expected = rendered(square + " --resolution 32,32 --tone-mapping none --hdri-file " + light);
    CHECK(view.screenshot() == expected);

    CHECK_THROWS_WITH(view.open(folder.write("bad.glb", "glTF")), doctest::Contains("bad.glb"));
    CHECK_THROWS_WITH(view.open(folder.write("bad.hdr", "#?RADIANCE")), doctest::Contains("bad.hdr"));
    CHECK(view.name() == "square.glb");
    CHECK(view.screenshot() == expected);
}

TEST_CASE("demo view: a drag pans, and the wheel zooms about the pointer") {
    DemoView demo(view_device(), "shapes");
    demo.resize({200, 100});
    const canvas::Camera home = demos::Demo::home({200, 100});
    CHECK(demo.camera() == home);

    const canvas::Point held = home.to_world({30, 40});
    demo.drag(Button::Left, {15, -10});
    demo.scroll(3, {45, 30});
    CHECK(glm::distance(demo.camera().to_pixels(held), canvas::Point(45, 30)) < 1e-6);
    CHECK(demo.camera().scale.x == doctest::Approx(home.scale.x * 1.25 * 1.25 * 1.25));
    demo.perform(Action::ResetCamera);
    CHECK(demo.camera() == home);

    demo.advance(1);
    CHECK_FALSE(demo.moving());
}

}  // namespace tessera::viewer_test
