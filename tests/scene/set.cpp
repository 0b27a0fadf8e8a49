#include "set.hpp"

#include <cmath>

namespace tessera::scene_test {

const Device& device() {
    static const Device shared;
    return shared;
}

Environment environment_of(const std::function<glm::vec3(const glm::dvec3&)>& radiance) {
    Image panorama{256, 128, Format::Rgba32Float, std::vector<uint8_t>(sizeof(glm::vec4) * 256 * 128)};
    for (uint32_t i = 0; i < panorama.width * panorama.height; ++i) {
        const uint32_t row = i / panorama.width;
        const double around = ((i % panorama.width + 0.5) / panorama.width - 0.5) * 2 * pi;
        const double down = (row + 0.5) / panorama.height * pi;
        const glm::vec4 light(
            radiance({std::cos(around) * std::sin(down), std::cos(down), std::sin(around) * std::sin(down)}), 1);
        std::memcpy(&panorama.bytes[i * sizeof light], &light, sizeof light);
    }
    return make_environment(device(), panorama);
}

const Environment& darkness() {
    static const Environment shared = environment_of([](const glm::dvec3&) { return glm::vec3(0); });
    return shared;
}

const Environment& even_light() {
    static const Environment shared = environment_of([](const glm::dvec3&) { return glm::vec3(0.5F); });
    return shared;
}

Primitive square() {
    return {.indices = {0, 1, 2, 0, 2, 3},
            .positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
            .normals = std::vector(4, glm::vec3(0, 0, 1)),
            .uvs = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}}};
}

Primitive sphere() {
    constexpr uint32_t steps = 48;
    Primitive result;
    for (uint32_t row = 0; row <= steps; ++row) {
        for (uint32_t column = 0; column <= steps; ++column) {
            const double down = pi * row / steps;
            const double around = 2 * pi * column / steps;
            result.positions.emplace_back(std::sin(around) * std::sin(down), std::cos(down),
                                          std::cos(around) * std::sin(down));
            if (row == steps || column == steps) continue;
            const uint32_t at = row * (steps + 1) + column;
            result.indices.insert(result.indices.end(),
                                  {at, at + steps + 1, at + 1, at + 1, at + steps + 1, at + steps + 2});
        }
    }
    result.normals = result.positions;
    return result;
}

Node& add(Model& model, Primitive primitive, const Material& material) {
    primitive.material = uint32_t(model.materials.size());
    model.materials.push_back(material);
    const std::vector<std::string> names(primitive.targets.size());
    model.meshes.push_back({.primitives = {std::move(primitive)}, .target_names = names});
    return model.nodes.emplace_back(
        Node{.mesh = uint32_t(model.meshes.size() - 1), .weights = std::vector<float>(names.size())});
}

Model model_of(Primitive primitive, const Material& material) {
    Model model;
    add(model, std::move(primitive), material);
    return model;
}

TextureUse add_image(Model& model, const std::vector<uint8_t>& rgba) {
    model.images.push_back({"image", Image{uint32_t(rgba.size() / 4), 1, Format::Rgba8Unorm, rgba}});
    return {.image = uint32_t(model.images.size() - 1), .sampler = {}};
}

glm::dquat turned_to(const glm::dvec3& direction) { return {glm::dvec3(0, 0, 1), glm::normalize(direction)}; }

Camera camera_from(const glm::dvec3& direction) {
    return {.position = 2.0 * glm::normalize(direction), .view_angle = 90, .orthographic = true};
}

Image radiance_of(Renderer& renderer, const Camera& camera, const Look& look) {
    const Texture target = device().create_texture({.size = {side, side}, .format = Format::Rgba32Float});
    renderer.draw(target, camera, look);
    return device().read(target);
}

Image radiance_of(Model model, const Environment& environment, const Camera& camera, const Look& look) {
    Renderer renderer({device(), std::move(model)}, environment);
    return radiance_of(renderer, camera, look);
}

Surfaces surfaces_of(Model model, const Camera& camera, const Look& look) {
    return Renderer({device(), std::move(model)}, darkness()).render_surfaces({side, side}, camera, look);
}

glm::dvec3 specified_brdf(const Material& material, const glm::dvec3& to_light, const glm::dvec3& to_eye) {
    const glm::dvec3 half = glm::normalize(to_light + to_eye);
    const double a2 = std::pow(material.roughness, 4);
    const double distribution = a2 / (pi * std::pow(half.z * half.z * (a2 - 1) + 1, 2));
    const auto root = [&](double cosine) { return std::sqrt(a2 + (1 - a2) * cosine * cosine); };
    const double visibility = 0.5 / (to_eye.z * root(to_light.z) + to_light.z * root(to_eye.z));
    const glm::dvec3 specular(distribution * visibility);
    const glm::dvec3 base(material.base_color);
    const double rise = std::pow(1 - glm::dot(to_eye, half), 5);
    const glm::dvec3 metal = specular * (base + (1.0 - base) * rise);
    const glm::dvec3 dielectric = glm::mix(base / pi, specular, 0.04 + 0.96 * rise);
    return glm::mix(dielectric, metal, double(material.metallic));
}

void check_close(const glm::dvec3& actual, const glm::dvec3& expected, double relative, double absolute) {
    for (int i = 0; i < 3; ++i) {
        CHECK_MESSAGE(std::abs(actual[i] - expected[i]) <= relative * std::abs(expected[i]) + absolute, "component ", i,
                      " is ", actual[i], ", not ", expected[i]);
    }
}

}  // namespace tessera::scene_test
