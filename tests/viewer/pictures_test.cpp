// From a file to pixels whose values follow from the glTF specification. Linear 0.5 is 188 in sRGB, and 0.25 is 137.
#include <algorithm>
#include <cmath>

#include "scene/framing.hpp"
#include "support.hpp"

namespace tessera::viewer_test {
namespace {

constexpr Pixel half_grey{188, 188, 188, 255};
constexpr Pixel red{255, 0, 0, 255};
constexpr Pixel green{0, 255, 0, 255};
const std::vector<uint8_t> red_then_green{255, 0, 0, 255, 0, 255, 0, 255};

std::string factor(const std::string& rgba) { return R"("pbrMetallicRoughness": {"baseColorFactor": [)" + rgba + "]}"; }
std::string texture(const std::string& more = "") {
    return R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0)" + more + "}}";
}
std::string texture_transform(const std::string& members) {
    return texture(R"(, "extensions": {"KHR_texture_transform": {)" + members + "}}");
}

Image draw(const Gltf& gltf, const std::vector<uint8_t>& texels = {0, 0, 0, 0}) {
    const Folder folder;
    folder.write("image.png", png_of(texels));
    return picture_of(gltf.load(folder).model);
}

Gltf& with_sampler(Gltf& gltf, const std::string& members) {
    return gltf.set("textures", R"([{"source": 0, "sampler": 0}])").set("samplers", "[{" + members + "}]");
}

/// The square's left and right edges, in a texture with nearest filtering.
std::pair<Pixel, Pixel> sides_of(Gltf gltf, const std::string& sampler = "") {
    const Image image = draw(with_sampler(gltf, sampler + R"("magFilter": 9728, "minFilter": 9728)"), red_then_green);
    return {pixel_at(image, 9, 12), pixel_at(image, 22, 12)};
}

TEST_CASE("factors and vertex colours are linear, and texels are sRGB") {
    CHECK_PIXEL(pixel_at(draw(Gltf().unlit(factor("0.5, 0.5, 0.5, 1")))), half_grey);
    CHECK_PIXEL(pixel_at(draw(Gltf().unlit(texture()), {188, 188, 188, 255})), half_grey);
    Gltf colored;
    colored.add_floats(std::vector<float>(12, 0.5F), 3);
    CHECK_PIXEL(pixel_at(draw(colored.unlit(factor("1, 0.5, 0, 1"), R"(, "COLOR_0": 2)"))), {188, 137, 0, 255});
}

TEST_CASE("black and white texels average in linear light, in filtering and in mip levels") {
    const std::vector<uint8_t> black_then_white{0, 0, 0, 255, 255, 255, 255, 255};
    const auto middle = [&](const std::string& transform) {
        return pixel_at(draw(Gltf().unlit(texture_transform(transform)), black_then_white));
    };
    CHECK_PIXEL(middle(R"("scale": [0, 0], "offset": [0.5, 0.5])"), half_grey);
    CHECK_PIXEL(middle(R"("scale": [1001, 1001])"), half_grey);
}

TEST_CASE("a texture follows its UV set, its transform and its sampler") {
    CHECK(sides_of(Gltf().unlit(texture())) == std::pair(red, green));

    Gltf two_sets;
    two_sets.add_floats({1, 1, 0, 1, 0, 0, 1, 0}, 2);
    const std::string second_set = R"(, "TEXCOORD_1": 2)";
    CHECK(sides_of(two_sets.unlit(texture(R"(, "texCoord": 1)"), second_set)) == std::pair(green, red));
    CHECK(sides_of(two_sets.unlit(texture_transform(R"("texCoord": 1)"), second_set)) == std::pair(green, red));

    const Gltf shifted = Gltf().unlit(texture_transform(R"("offset": [1, 0])"));
    CHECK(sides_of(shifted) == std::pair(red, green));
    CHECK(sides_of(shifted, R"("wrapS": 33071, )") == std::pair(green, green));
    CHECK(sides_of(shifted, R"("wrapS": 33648, )") == std::pair(green, red));
    // A quarter turn makes u' = v, which is 0.28 in the row that is read.
    CHECK(sides_of(Gltf().unlit(texture_transform(R"("rotation": 1.5707963)"))) == std::pair(red, red));
}

TEST_CASE("a texel's alpha of 0.6 shows only where the material asks for it, and never in the picture's alpha") {
    const auto in_mode = [](const std::string& mode) {
        return pixel_at(draw(Gltf().unlit(texture() + R"(, "alphaMode": )" + mode), {255, 0, 0, 153}));
    };
    CHECK(in_mode(R"("OPAQUE")") == red);
    CHECK(in_mode(R"("MASK")") == red);
    CHECK(in_mode(R"("MASK", "alphaCutoff": 0.7)") == black);
    CHECK_PIXEL(in_mode(R"("BLEND")"), {203, 0, 0, 255});
    CHECK(pixel_at(draw(Gltf().unlit(factor("1, 0, 0, 0.4") + R"(, "alphaMode": "MASK")"))) == black);
}

TEST_CASE("antialiased edges are averaged in linear light and stay opaque") {
    const Image image =
        draw(Gltf().unlit(factor("1, 1, 1, 1")).set("nodes", R"([{"mesh": 0, "translation": [0.0625, 0, 0]}])"));
    CHECK_PIXEL(pixel_at(image, 8, 16), half_grey);
    CHECK_PIXEL(pixel_at(image, 24, 16), half_grey);
}

/// Half-transparent red, green and blue triangles at z = -1, -0.5 and 0, in the given order.
Gltf stacked_triangles(const std::array<int, 3>& order, bool one_primitive) {
    std::vector<float> positions;
    std::vector<float> colors;
    for (const int layer : order) {
        const float z = float(layer - 2) / 2;
        positions.insert(positions.end(), {-2, -1, z, 2, -1, z, 0, 2, z});
        for (int i = 0; i < 3; ++i) {
            colors.insert(colors.end(), {float(layer == 0), float(layer == 1), float(layer == 2), 0.5F});
        }
    }
    Gltf gltf = Gltf().unlit(R"("alphaMode": "BLEND")");
    gltf.add_floats(positions, 3);
    gltf.add_floats(colors, 4);
    const std::string members = R"("material": 0, "attributes": {"POSITION": 2, "COLOR_0": 3})";
    if (one_primitive) return gltf.primitive(members);
    return gltf.primitive(fmt::format(R"({0}, "indices": {1}}}, {{{0}, "indices": {2}}}, {{{0}, "indices": {3})",
                                      members, gltf.add_indices({0, 1, 2}), gltf.add_indices({3, 4, 5}),
                                      gltf.add_indices({6, 7, 8})));
}

TEST_CASE("blended layers are drawn from back to front in any file order") {
    std::array order{0, 1, 2};
    do {
        CHECK_PIXEL(pixel_at(draw(stacked_triangles(order, false))), {99, 137, 188, 255});
        CHECK_PIXEL(pixel_at(draw(stacked_triangles(order, true))), {99, 137, 188, 255});
    } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("a blended mesh with an alpha of 1 looks opaque, even where no order is right") {
    Gltf gltf;
    gltf.add_floats({-1, -1, 0.5F, 1, -1, -0.5F, 0, 1, 0, -1, -1, -0.5F, 1, -1, 0.5F, 0, 1, 0}, 3);
    gltf.add_floats({1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0}, 3);
    gltf.unlit(R"("alphaMode": "BLEND")").primitive(R"("material": 0, "attributes": {"POSITION": 2, "COLOR_0": 3})");
    const Image image = draw(gltf);
    CHECK(pixel_at(image, 13, 20) == red);
    CHECK(pixel_at(image, 18, 20) == green);
}

TEST_CASE("mirrored nodes keep their fronts and their lighting") {
    const Pixel plain = pixel_at(draw(Gltf()));
    CHECK(plain != black);
    for (const char* nodes : {R"([{"mesh": 0, "scale": [-1, 1, 1]}])",
                              R"([{"children": [1], "scale": [1, -1, 1]}, {"mesh": 0, "scale": [-1, 1, 1]}])",
                              R"([{"mesh": 0, "scale": [1, 1, 0]}])"}) {
        CHECK_PIXEL(pixel_at(draw(Gltf().set("nodes", nodes))), plain);
    }
    CHECK(pixel_at(draw(Gltf().set("nodes", R"([{"mesh": 0, "scale": [1, 1, -1]}])"))) == black);
}

TEST_CASE("a back face is culled, or if double-sided, lit like a front") {
    Gltf turned = Gltf().set("nodes", R"([{"mesh": 0, "rotation": [0, 1, 0, 0]}])");
    CHECK(pixel_at(draw(turned)) == black);
    turned.set("materials", R"([{"doubleSided": true}])")
        .primitive(R"("mode": 6, "material": 0, "attributes": {"POSITION": 0})");
    CHECK_PIXEL(pixel_at(draw(turned)), pixel_at(draw(Gltf())));
}

TEST_CASE("normals stay perpendicular under a non-uniform scale") {
    const auto slope = [](float depth, const std::string& scale) {
        Gltf gltf;
        gltf.add_floats({-1, -1, depth, 1, -1, -depth, 1, 1, -depth, -1, 1, depth}, 3);
        gltf.primitive(R"("mode": 6, "attributes": {"POSITION": 2})");
        return pixel_at(draw(gltf.set("nodes", R"([{"mesh": 0, "scale": [)" + scale + "]}]")));
    };
    CHECK_PIXEL(slope(0.125F, "1, 1, 8"), slope(1, "1, 1, 1"));
    CHECK(slope(0.125F, "1, 1, 1") != slope(1, "1, 1, 1"));
}

TEST_CASE("a sliver's colours make no sparks") {
    Gltf gltf;
    gltf.add_floats({-1.9F, -1, 0, 1.9F, 0.97F, 0, 1.9F, 1, 0}, 3);
    gltf.add_floats({0, 0, 0, 0, 0, 0, 0.5F, 0.5F, 0.5F}, 3);
    const Image image = draw(
        gltf.unlit(factor("1, 1, 1, 1")).primitive(R"("material": 0, "attributes": {"POSITION": 2, "COLOR_0": 3})"));
    int brightest = 0;
    for (uint32_t i = 0; i < 32 * 32; ++i) brightest = std::max(brightest, pixel_at(image, i % 32, i / 32)[0]);
    CHECK(brightest > 0);
    // It is under a quarter of a pixel thick, so it covers at most two of the four samples.
    CHECK(brightest <= 137);
}

TEST_CASE("points and lines without normals are unlit") {
    Gltf gltf;
    gltf.add_floats({-0.9375F, -0.0625F, 0, 0.9375F, -0.0625F, 0}, 3);
    constexpr Pixel white{255, 255, 255, 255};
    const Image points = draw(gltf.primitive(R"("mode": 0, "attributes": {"POSITION": 2})"));
    CHECK(pixel_at(points, 8, 16) == white);
    CHECK(pixel_at(points) == black);
    CHECK(pixel_at(draw(gltf.primitive(R"("mode": 1, "attributes": {"POSITION": 2})"))) == white);
}

TEST_CASE("a framed model looks the same at any scale, and far from the origin") {
    const auto framed = [](const std::string& members) {
        const scene::Model model = Gltf().set("nodes", R"([{"mesh": 0, )" + members + "}]").load().model;
        return picture_of(model, scene::frame({Device(), model}, {}, 1));
    };
    const Image plain = framed(R"("name": "")");
    CHECK(pixel_at(plain) != black);
    for (const char* members : {R"("scale": [1e-30, 1e-30, 1e-30])", R"("scale": [1e30, 1e30, 1e30])",
                                R"("translation": [6378137, 0, -4000000])"}) {
        const Image image = framed(members);
        for (uint32_t i = 0; i < 32; ++i) CHECK_PIXEL(pixel_at(image, i, i), pixel_at(plain, i, i));
    }
}

TEST_CASE("with the camera inside a large model, depth tells close surfaces apart both near and far") {
    for (const double distance : {0.05, 5000.0}) {
        Gltf gltf = Gltf().unlit(factor("1, 1, 1, 1"));
        gltf.set("scenes", "")
            .set("nodes", fmt::format(R"([
            {{"mesh": 0, "translation": [0, 0, {0}], "scale": [{2}, {2}, 1]}},
            {{"mesh": 1, "translation": [0, 0, {1}], "scale": [{2}, {2}, 1]}},
            {{"mesh": 1, "translation": [0, -1, 0], "rotation": [-0.70710678, 0, 0, 0.70710678], "scale": [1e4, 1e4, 1]}}])",
                                      -distance, -distance * 1.0001, distance));
        gltf.set("meshes", R"([{"primitives": [{"mode": 6, "material": 0, "attributes": {"POSITION": 0}}]},
                               {"primitives": [{"mode": 6, "attributes": {"POSITION": 0}}]}])");
        const Image image = picture_of(gltf.load().model, {.position = {0, 0, 0}, .focal_point = {0, 0, -1}});
        CHECK(pixel_at(image, 16, 8) == Pixel{255, 255, 255, 255});
    }
}

TEST_CASE("a camera that looks straight down has -Z up") {
    Gltf floor = Gltf().unlit(factor("1, 0, 0, 1"));
    floor.set("nodes", R"([{"mesh": 0, "rotation": [-0.70710678, 0, 0, 0.70710678], "translation": [1, 0, -1]}])");
    const Image image = picture_of(floor.load().model, {.position = {0, 2, 0}, .view_angle = 90});
    CHECK(pixel_at(image, 24, 8) == red);
    CHECK(pixel_at(image, 8, 8) == black);
    CHECK(pixel_at(image, 24, 24) == black);
}

}  // namespace
}  // namespace tessera::viewer_test
