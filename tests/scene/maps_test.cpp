// Normals, and each of a material's maps.
#include "set.hpp"

namespace tessera::scene_test {
namespace {

/// The texel (204, 166, 222) stands for this.
const glm::dvec3 leaning = glm::normalize(glm::dvec3(204, 166, 222) / 127.5 - 1.0);

Model bumpy(Primitive primitive) {
    Model model = model_of(std::move(primitive), {.double_sided = true});
    model.materials[0].map(Map::Normal) = add_image(model, {204, 166, 222, 255});
    return model;
}

glm::dvec3 normal_of(Model model, const Camera& camera = camera_from()) {
    return color_at(surfaces_of(std::move(model), camera).normals);
}

TEST_CASE("a normal map leans the same way with and without tangents, under mirrored UVs and nodes, and from behind") {
    for (const bool with_tangents : {false, true}) {
        for (const float u_direction : {1.0F, -1.0F}) {
            Primitive primitive = square();
            for (glm::vec2& uv : primitive.uvs[0]) uv.x *= u_direction;
            if (with_tangents) primitive.tangents.assign(4, {u_direction, 0, 0, u_direction});
            const glm::dvec3 expected = leaning * glm::dvec3(u_direction, 1, 1);
            INFO("tangents ", with_tangents, ", u runs ", u_direction);

            Model model = bumpy(primitive);
            check_close(normal_of(model), expected);
            check_close(normal_of(model, camera_from({0.3, 0.2, -1})), -expected);
            model.nodes[0].transform.scale.x = -1;
            check_close(normal_of(model), expected * glm::dvec3(-1, 1, 1));
        }
    }
}

TEST_CASE("a normal map has a scale, and does nothing where its UVs do not change") {
    Model model = bumpy(square());
    model.materials[0].normal_scale = 0.5F;
    check_close(normal_of(model), glm::normalize(leaning * glm::dvec3(0.5, 0.5, 1)));
    model.meshes[0].primitives[0].uvs.clear();
    check_close(normal_of(model), {0, 0, 1});
}

TEST_CASE("a cube without normals, or with zeros for them, has six flat faces") {
    Primitive cube{.indices = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                               2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}};
    for (int i = 0; i < 8; ++i) cube.positions.emplace_back(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
    for (int face = 0; face < 6; ++face) {
        glm::dvec3 normal(0);
        normal[face / 2] = face % 2 == 0 ? 1 : -1;
        cube.normals.assign(face % 2 == 0 ? 0 : 8, glm::vec3(0));
        check_close(normal_of(model_of(cube), {.position = normal * 5.0 + 1.0}), normal);
    }
}

TEST_CASE("given normals stay perpendicular under a non-uniform scale") {
    Primitive primitive = square();
    primitive.normals.assign(4, {1, 0, 1});
    Model model = model_of(primitive);
    model.nodes[0].transform.scale = {2, 1, 1};
    check_close(normal_of(model), glm::normalize(glm::dvec3(0.5, 0, 1)));
}

TEST_CASE("maps of single numbers multiply their factors, whether or not they share an image") {
    const Environment studio = make_studio(device());
    const Material factors{
        .base_color = {0.7F, 0.5F, 0.2F, 1}, .metallic = 0.5F, .roughness = 0.8F, .occlusion_strength = 0.5F};
    Material product = factors;
    product.roughness *= 0.4F;
    product.metallic *= 0.8F;
    const glm::vec3 expected = color_at(radiance_of(model_of(square(), product), studio)) * (1 + 0.5F * (0.2F - 1));
    for (const bool shared : {true, false}) {
        Model model = model_of(square(), factors);
        const TextureUse packed = add_image(model, {51, 102, 204, 255});
        for (const auto& [map, channel] : {std::pair(Map::Occlusion, 0U), {Map::Roughness, 1U}, {Map::Metallic, 2U}}) {
            std::vector<uint8_t> alone(4);
            alone[channel] = uint8_t(51 << channel);
            model.materials[0].map(map) = shared ? packed : add_image(model, alone);
            model.materials[0].map(map)->channel = channel;
        }
        check_close(color_at(radiance_of(model, studio)), expected, 0.002);
    }
}

TEST_CASE("colour maps are sRGB, and each map reads its own UV set") {
    Primitive primitive = square();
    primitive.uvs = {{}, std::vector(4, glm::vec2(0.25F)), {}, std::vector(4, glm::vec2(0.75F))};
    Model model = model_of(primitive, {.emission = glm::vec3(0.5F)});
    TextureUse use = add_image(model, {188, 0, 0, 255, 0, 188, 0, 255});
    use.uv_set = 1;
    model.materials[0].map(Map::Emission) = use;
    check_close(color_at(radiance_of(model, darkness())), {0.2515, 0, 0}, 0.002);
    use.uv_set = 3;
    model.materials[0].map(Map::BaseColor) = use;
    check_close(color_at(radiance_of(model, even_light())), {0.2515, 0.2515, 0}, 0, 0.01);
}

TEST_CASE("an opacity map blends") {
    Model model = model_of(square(), {.alpha_mode = AlphaMode::Blend, .unlit = true});
    model.materials[0].map(Map::Opacity) = add_image(model, {102, 0, 0, 255});
    check_close(color_at(radiance_of(model, darkness())), glm::dvec3(0.4));
}

TEST_CASE("a broken image is a warning, and its emission does not glow white") {
    Model model = model_of(square(), {.emission = glm::vec3(1)});
    model.images.push_back({"image \"glow.png\"", std::vector<uint8_t>{1, 2, 3}});
    model.materials[0].map(Map::Emission) = TextureUse{};
    Renderer renderer({device(), model}, darkness());
    REQUIRE(renderer.warnings().size() == 1);
    CHECK(renderer.warnings()[0].starts_with("image \"glow.png\" is not drawn: "));
    CHECK(color_at(radiance_of(renderer)) == glm::vec3(0));
}

}  // namespace
}  // namespace tessera::scene_test
