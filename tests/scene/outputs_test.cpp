// Alpha, the other shading modes, depth and ids.
#include <set>

#include "scene/built_in/still_life.hpp"
#include "set.hpp"
#include "tests/support/golden_images.hpp"

namespace tessera::scene_test {
namespace {

using Bytes = glm::u8vec4;

Image png_of(Model model, const Look& look) {
    return Renderer({device(), std::move(model)}, even_light()).render({side, side}, camera_from(), look);
}

TEST_CASE("without a background, alpha is straight and edges have no fringe") {
    Model model = model_of(square(), {.base_color = {1, 1, 1, 0.5F}, .alpha_mode = AlphaMode::Blend, .unlit = true});
    model.nodes[0].transform.rotation = glm::normalize(glm::dquat(1, 0, 0, 0.1));
    const Image image = png_of(model, {.transparent = true});
    CHECK(texel_at<Bytes>(image) == Bytes(255, 255, 255, 128));
    std::set<int> alphas;
    for (uint32_t i = 0; i < side * side; ++i) {
        const Bytes pixel = texel_at<Bytes>(image, i % side, i / side);
        alphas.insert(pixel.a);
        CHECK(glm::u8vec3(pixel) == glm::u8vec3(pixel.a > 0 ? 255 : 0));
    }
    CHECK(alphas == std::set{0, 32, 64, 96, 128});
}

TEST_CASE("a texel's alpha reaches the picture only from a blended material") {
    for (const AlphaMode mode : {AlphaMode::Opaque, AlphaMode::Mask, AlphaMode::Blend}) {
        Model model = model_of(square(), {.alpha_mode = mode, .unlit = true});
        model.materials[0].map(Map::BaseColor) = add_image(model, {200, 100, 7, 153});
        CHECK(texel_at<Bytes>(png_of(model, {.transparent = true})) ==
              Bytes(200, 100, 7, mode == AlphaMode::Blend ? 153 : 255));
    }
}

TEST_CASE("a mask's edge is antialiased where the cutoff lies") {
    Primitive primitive = square();
    primitive.colors = {{1, 1, 1, 0}, {1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 0}};
    // Through the middle of pixel 16.
    const Material material{.alpha_mode = AlphaMode::Mask, .alpha_cutoff = 8.5F / 16, .unlit = true};
    const Image image = png_of(model_of(primitive, material), {.transparent = true});
    CHECK(texel_at<Bytes>(image, 15, 10).a == 0);
    CHECK(texel_at<Bytes>(image, 16, 10).a == 128);
    CHECK(texel_at<Bytes>(image, 17, 10).a == 255);
}

TEST_CASE("but clear texels never show, and solid ones are whole") {
    for (const float cutoff : {0.1F, 0.9F}) {
        Model model = model_of(square(), {.alpha_mode = AlphaMode::Mask, .alpha_cutoff = cutoff, .unlit = true});
        model.materials[0].map(Map::BaseColor) = add_image(model, {255, 0, 0, 0, 0, 255, 0, 255, 255, 0, 0, 0});
        const Image image = png_of(model, {.transparent = true});
        // The middle texel takes pixels 13 to 18, and both of its edges run through quads.
        for (uint32_t x = 8; x < 24; ++x) {
            CHECK(texel_at<Bytes>(image, x, 10) == (x >= 13 && x <= 18 ? Bytes(0, 255, 0, 255) : Bytes(0)));
        }
    }
}

TEST_CASE("slivers with wild normals make no sparks") {
    Primitive slivers;
    for (uint32_t i = 0; i < 40; ++i) {
        const float y = -1.9F + 0.093F * float(i);
        slivers.positions.insert(slivers.positions.end(), {{-1.9F, y, 0}, {1.9F, y + 0.1F, 0}, {1.9F, y + 0.12F, 0}});
        slivers.normals.insert(slivers.normals.end(), {{0, 0, 1}, {0, -1, 0.1F}, {0, 1, 0.1F}});
        slivers.colors.insert(slivers.colors.end(), {{0, 0, 0, 1}, {0, 0, 0, 1}, {1, 1, 1, 1}});
        slivers.indices.insert(slivers.indices.end(), {3 * i, 3 * i + 1, 3 * i + 2});
    }
    const Image image =
        png_of(model_of(slivers, {.roughness = 0.2F}), {.tone_mapping = ToneMapping::None, .transparent = true});
    int brightest = 0;
    for (uint32_t i = 0; i < side * side; ++i) {
        brightest = std::max<int>(brightest, texel_at<Bytes>(image, i % side, i / side).g);
    }
    // Nothing is brighter than the light, which is 188 in sRGB.
    CHECK(brightest > 100);
    CHECK(brightest <= 188);
}

TEST_CASE("shading modes and culling") {
    Model model = model_of(square(), {.base_color = {0.5F, 0, 1, 1}});
    model.meshes[0].primitives[0].normals.assign(4, {0.6F, 0, 0.8F});
    const Bytes black(0, 0, 0, 255);
    const auto pixel = [&](Look look, uint32_t x = 12) {
        look.background = glm::vec3(0);
        return texel_at<Bytes>(png_of(model, look), x, 12);
    };
    CHECK(pixel({.shading = Shading::Unlit}) == Bytes(188, 0, 255, 255));
    const Bytes normal = pixel({.shading = Shading::Normals});
    check_close(glm::dvec3(normal), {204, 127.5, 229.5}, 0, 0.5);
    CHECK(pixel({.shading = Shading::Wireframe}) == black);
    CHECK(pixel({.shading = Shading::Wireframe}, 19).r > 150);
    CHECK(pixel({.culling = Culling::Front}) == black);
    model.nodes[0].transform.rotation = {0, 0, 1, 0};
    CHECK(pixel({}) == black);
    CHECK(pixel({.culling = Culling::None}) != black);
}

TEST_CASE("ids are exact where objects cross, and depth is in metres from the camera's plane") {
    Model model = model_of(square());
    model.nodes[0].transform.rotation = turned_to({1, 0, 1});
    model.nodes[0].copies = {glm::dmat4(1), matrix_of({.translation = {100, 0, 0}})};
    add(model, square()).transform.rotation = turned_to({-1, 0.2, 1});
    add(model, square(), {.base_color = glm::vec4(0), .alpha_mode = AlphaMode::Blend}).transform.translation.z = 1;
    for (const bool orthographic : {true, false}) {
        Camera camera = camera_from();
        camera.orthographic = orthographic;
        const Surfaces surfaces = surfaces_of(model, camera);
        std::set<uint32_t> ids;
        for (uint32_t i = 0; i < side * side; ++i) ids.insert(texel_at<uint32_t>(surfaces.ids, i % side, i / side));
        CHECK(ids == std::set<uint32_t>{0, 1, 3});
        CHECK(texel_at<float>(surfaces.depth, 0, 0) == 0);
        // The first square is the plane z = -x, and pixel 12 looks 7/32 of the way to the left for each step ahead.
        CHECK(texel_at<uint32_t>(surfaces.ids, 12, 16) == 1);
        CHECK(texel_at<float>(surfaces.depth, 12, 16) ==
              doctest::Approx(orthographic ? 2 - 7.0 / 16 : 2 / (1 + 7.0 / 32)).epsilon(3e-4));
    }
}

TEST_CASE("a camera's limits cut the model") {
    Model model = model_of(square());
    add(model, square()).transform.translation.z = 1;
    Camera camera = camera_from();
    camera.near_limit = 1.5;
    CHECK(texel_at<uint32_t>(surfaces_of(model, camera).ids) == 1);
    camera.far_limit = 1.9;
    CHECK(texel_at<uint32_t>(surfaces_of(model, camera).ids) == 0);
}

TEST_CASE("golden: the built-in scene has the same bytes on every instruction set and thread count") {
    const Model model = make_still_life();
    const auto picture = [&](const DeviceDescriptor& descriptor) {
        const Device own(descriptor);
        Renderer renderer({own, model}, make_studio(own));
        return renderer.render({192, 128}, {.position = {0, 4, 8}, .focal_point = {0, 0.8, 0}}, {.shadows = true});
    };
    Image expected = picture({.threads = 1});
    for (const Isa isa : supported_isas()) CHECK(picture({.threads = 3, .isa = isa}) == expected);
    CHECK(test::GoldenImages::of_project().check("still_life", [&] { return expected; }) == "");
}

}  // namespace
}  // namespace tessera::scene_test
