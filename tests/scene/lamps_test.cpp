// Punctual lights, the BRDF that they show, and shadows.
#include "set.hpp"

namespace tessera::scene_test {
namespace {

Model with_lamp(Model model, const Light& light, const Transform& transform) {
    model.nodes.push_back({.transform = transform, .light = uint32_t(model.lights.size())});
    model.lights.push_back(light);
    return model;
}

Model in_sun(Model model, const glm::dvec3& to_light, float lux = 1) {
    return with_lamp(std::move(model), {.kind = Light::Kind::Directional, .intensity = glm::vec3(lux)},
                     {.rotation = turned_to(to_light)});
}

glm::dvec3 tilted(double degrees, double around) {
    const double tilt = glm::radians(degrees);
    return {std::sin(tilt) * std::cos(glm::radians(around)), std::sin(tilt) * std::sin(glm::radians(around)),
            std::cos(tilt)};
}

TEST_CASE("the BRDF is within 1% of the glTF specification's") {
    // Weak enough that no highlight is clipped.
    constexpr float lux = 1e-5F;
    for (const float metallic : {0.0F, 0.4F, 1.0F}) {
        for (const float roughness : {0.08F, 0.25F, 0.5F, 1.0F}) {
            const Material material{.base_color = {0.9F, 0.5F, 0.1F, 1}, .metallic = metallic, .roughness = roughness};
            for (const glm::dvec3& to_light : {tilted(0, 0), tilted(30, 180), tilted(60, 100), tilted(80, 180)}) {
                Renderer renderer({device(), in_sun(model_of(square(), material), to_light, lux)}, darkness());
                for (const glm::dvec3& to_eye :
                     {tilted(0, 0), tilted(30, 0), tilted(31, 2), tilted(55, 200), tilted(80, 0)}) {
                    INFO("metallic ", metallic, ", roughness ", roughness, ", cosines ", to_light.z, " and ", to_eye.z);
                    check_close(color_at(radiance_of(renderer, camera_from(to_eye))) / lux,
                                specified_brdf(material, to_light, to_eye) * to_light.z, 0.01, 0);
                }
            }
        }
    }
}

TEST_CASE("a specular-glossiness material equals the metal or the dielectric that it stands for") {
    const auto seen = [](const Material& material) {
        return color_at(radiance_of(in_sun(model_of(square(), material), tilted(20, 0)), even_light()));
    };
    const glm::vec3 gold(0.9F, 0.6F, 0.2F);
    check_close(seen({.base_color = {0, 0, 0, 1}, .roughness = 0.6F, .specular = gold}),
                seen({.base_color = {gold, 1}, .metallic = 1, .roughness = 0.6F}));
    check_close(seen({.base_color = {gold, 1}, .metallic = 1, .roughness = 0.6F, .specular = glm::vec3(0.04F)}),
                seen({.base_color = {gold, 1}, .roughness = 0.6F}));
}

TEST_CASE("point and spot lights fall off as KHR_lights_punctual says") {
    const auto lux_from = [](const Light& light, double distance, const glm::dquat& rotation = {1, 0, 0, 0}) {
        // Above the centre of the pixel that is read.
        const Transform place{.translation = {0.0625, -0.0625, distance}, .rotation = rotation};
        return glm::dvec3(color_at(radiance_of(with_lamp(model_of(square()), light, place), darkness()))) /
               specified_brdf({}, {0, 0, 1}, {0, 0, 1});
    };
    check_close(lux_from({.intensity = {2, 4, 8}}, 2), {0.5, 1, 2}, 0.001);
    check_close(lux_from({.range = 4}, 2), glm::dvec3((1 - 1.0 / 16) / 4), 0.001);
    check_close(lux_from({.range = 1.9F}, 2), glm::dvec3(0));

    const Light spot{.kind = Light::Kind::Spot, .inner_cone_angle = 0.2F, .outer_cone_angle = 0.6F};
    const auto off_axis = [&](double angle) { return lux_from(spot, 1, turned_to(tilted(glm::degrees(angle), 0))); };
    check_close(off_axis(0.1), glm::dvec3(1), 0.001);
    check_close(off_axis(0.4),
                glm::dvec3(std::pow((std::cos(0.4) - std::cos(0.6)) / (std::cos(0.2) - std::cos(0.6)), 2)), 0.001);
    check_close(off_axis(0.7), glm::dvec3(0));
}

TEST_CASE("a sun of physical strength is dimmed to 10 lux") {
    const Material dark{.base_color = {0.1F, 0.1F, 0.1F, 1}};
    check_close(color_at(radiance_of(in_sun(model_of(square(), dark), {0, 0, 1}, 1e5F), darkness())),
                specified_brdf(dark, {0, 0, 1}, {0, 0, 1}) * 10.0, 0.001);
}

TEST_CASE("a lamp that is scaled to nothing neither shines nor dims the others") {
    Model model = in_sun(in_sun(model_of(square()), {0, 0, 1}), {0, 0, 1}, 1e5F);
    model.nodes.back().transform.scale = glm::dvec3(0);
    check_close(color_at(radiance_of(model, darkness())), specified_brdf({}, {0, 0, 1}, {0, 0, 1}), 0.001);
}

/// A small square floats above a large one, where a light from 45 degrees throws its shadow over pixels 4 to 11.
Model floating_square(const Material& material = {}) {
    Model model = model_of(square());
    model.nodes[0].transform.scale = glm::dvec3(2);
    add(model, square(), material).transform = {.translation = {0, 0, 1}, .scale = glm::dvec3(0.5)};
    return model;
}

TEST_CASE("a directional light casts a shadow where geometry says, and nowhere else") {
    Look look = untoned;
    look.shadows = true;
    Renderer renderer({device(), in_sun(floating_square(), {1, 0, 1})}, darkness());
    const Image lit = radiance_of(renderer);
    const Image shadowed = radiance_of(renderer, camera_from(), look);
    for (uint32_t i = 0; i < side * side; ++i) {
        const uint32_t x = i % side, y = i / side;
        REQUIRE(color_at(lit, x, y).r > 0.1F);
        const bool hidden = x >= 4 && x < 12 && y >= 12 && y < 20;
        check_close(color_at(shadowed, x, y), hidden ? glm::vec3(0) : color_at(lit, x, y));
    }

    SUBCASE("and it follows the pose") {
        Pose pose = rest_pose(renderer.figure().model());
        pose.transforms[1].translation.y = 1;
        renderer.figure().set_pose(pose);
        const Image moved = radiance_of(renderer, camera_from(), look);
        CHECK(color_at(moved, 8, 8).r == 0);
        check_close(color_at(moved, 8, 16), color_at(lit, 8, 16));
    }
    SUBCASE("but not from what is masked away") {
        const Material gone{.base_color = {1, 1, 1, 0.2F}, .alpha_mode = AlphaMode::Mask};
        const Image image = radiance_of(in_sun(floating_square(gone), {1, 0, 1}), darkness(), camera_from(), look);
        check_close(color_at(image, 8, 16), color_at(lit, 8, 16));
    }
}

TEST_CASE("without one, the brightest part of the environment casts it") {
    const glm::dvec3 sun = glm::normalize(glm::dvec3(1, 0, 1));
    const Environment sky =
        environment_of([&](const glm::dvec3& to) { return glm::vec3(glm::dot(to, sun) > 0.98 ? 12 : 0.2F); });
    check_close(sky.key_direction, sun, 0, 0.01);
    Look look = untoned;
    look.shadows = true;
    const Image image = radiance_of(floating_square(), sky, camera_from(), look);
    check_close(color_at(image, 24, 16), color_at(radiance_of(floating_square(), sky), 24, 16));
    // What is left is the sky's own light.
    check_close(color_at(image, 8, 16), glm::dvec3(0.2), 0.15);
}

}  // namespace
}  // namespace tessera::scene_test
