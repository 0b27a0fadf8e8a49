// Image-based light and tone mapping.
#include <algorithm>

#include "set.hpp"

namespace tessera::scene_test {
namespace {

/// The light that a square which faces +Z sends to the eye, by summing the specification's BRDF over the hemisphere.
glm::dvec3 integrated(const Material& material, const glm::dvec3& to_eye,
                      const std::function<glm::vec3(const glm::dvec3&)>& radiance) {
    constexpr int steps = 100;
    glm::dvec3 sum(0);
    for (int row = 0; row < steps; ++row) {
        for (int column = 0; column < steps; ++column) {
            const double down = (row + 0.5) / steps * pi / 2;
            const double around = (column + 0.5) / steps * 2 * pi;
            const glm::dvec3 to(std::cos(around) * std::sin(down), std::sin(around) * std::sin(down), std::cos(down));
            sum += specified_brdf(material, to, to_eye) * glm::dvec3(radiance(to)) * (to.z * std::sin(down));
        }
    }
    return sum * (pi * pi / (steps * steps));
}

glm::vec3 gradient(const glm::dvec3& to) { return 0.5 + 0.4 * to; }

TEST_CASE("a white furnace neither gains nor loses energy") {
    for (const float metallic : {0.0F, 0.5F, 1.0F}) {
        for (const float roughness : {0.0F, 0.2F, 0.5F, 0.8F, 1.0F}) {
            const Material white{.metallic = metallic, .roughness = roughness};
            const Image image = radiance_of(model_of(sphere(), white), even_light());
            float darkest = 1;
            float brightest = 0;
            for (uint32_t i = 0; i < side * side; ++i) {
                const float value = color_at(image, i % side, i / side).g;
                if (value > 0) darkest = std::min(darkest, value);
                brightest = std::max(brightest, value);
            }
            INFO("metallic ", metallic, ", roughness ", roughness);
            // The margin is the rounding of half floats.
            CHECK(brightest <= 0.5 * 1.002);
            CHECK(brightest >= 0.5 * 0.8);
            // Light that a rough mixture scatters several times is only partly given back.
            CHECK(darkest >= 0.5 * (metallic == 0.5F ? 0.8 : 0.998));
        }
    }
}

TEST_CASE("a mirror shows the panorama's light from every direction, with no seam") {
    const Environment environment = environment_of(gradient);
    for (const glm::dvec3& to_eye : {glm::dvec3(0, 0, 1), glm::dvec3(0.6, -0.8, 0), glm::dvec3(-0.6, 0, -0.8)}) {
        Renderer renderer({device(), model_of(sphere(), {.metallic = 1, .roughness = 0})}, environment);
        const Image image = radiance_of(renderer, camera_from(to_eye));
        const Image normals = renderer.render_surfaces({side, side}, camera_from(to_eye)).normals;
        for (uint32_t i = 0; i < side * side; ++i) {
            const glm::dvec3 normal = color_at(normals, i % side, i / side);
            if (glm::dot(normal, to_eye) < 0.3) continue;
            // A sphere this small is blurred so that it does not sparkle, which flattens the gradient.
            check_close(color_at(image, i % side, i / side), gradient(glm::reflect(-to_eye, normal)), 0, 0.06);
        }
    }
    const glm::dvec3 to_eye(0.48, 0.6, 0.64);
    const Model flat = model_of(square(), {.metallic = 1, .roughness = 0});
    check_close(color_at(radiance_of(flat, environment, camera_from(to_eye))), gradient({-0.48, -0.6, 0.64}), 0.005);

    SUBCASE("and turns with the stage") {
        Look look = untoned;
        look.stage = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
        check_close(color_at(radiance_of(flat, environment, camera_from(), look)), gradient({0, 1, 0}), 0.005);
    }
}

TEST_CASE("light from the environment is close to the integral of the BRDF") {
    const auto sky = [](const glm::dvec3& to) {
        return glm::vec3(0.3 + 0.5 * to.x * to.x + 0.2 * to.z, 0.4 + 0.6 * to.y * to.z,
                         0.4 + 0.4 * to.z * to.z + 0.3 * to.x);
    };
    const Environment environment = environment_of(sky);
    for (const glm::dvec3& to_eye : {glm::dvec3(0, 0, 1), glm::dvec3(0, 0.6, 0.8)}) {
        // White rough metal is left out: there the integral lacks the light that scatters more than once.
        for (const Material& material :
             {Material{.base_color = {0.8F, 0.8F, 0.8F, 1}, .roughness = 0.4F},
              Material{.base_color = {0.5F, 0.5F, 0.5F, 1}}, Material{.base_color = {0, 0, 0, 1}, .roughness = 0.5F},
              Material{.base_color = {0.6F, 0.6F, 0.6F, 1}, .metallic = 1, .roughness = 0.35F}}) {
            INFO("roughness ", material.roughness, ", cosine ", to_eye.z);
            check_close(color_at(radiance_of(model_of(square(), material), environment, camera_from(to_eye))),
                        integrated(material, to_eye, sky), 0.06);
        }
    }
}

TEST_CASE("a sun beyond the range of half floats keeps its energy") {
    const Environment sun = environment_of([](const glm::dvec3& to) { return glm::vec3(to.z > 0.9 ? 3e5F : 0); });
    CHECK(sun.key_color.g == doctest::Approx(3e5 * (1 - 0.9 * 0.9)).epsilon(0.02));
}

/// From the Khronos PBR Neutral specification.
glm::dvec3 specified_tone(const glm::dvec3& color) {
    constexpr double f90 = 0.04, ks = 0.8 - f90, kd = 0.15;
    const double x = std::min({color.r, color.g, color.b});
    const double f = x <= 2 * f90 ? x - x * x / (4 * f90) : f90;
    const double p = std::max({color.r, color.g, color.b}) - f;
    if (p <= ks) return color - f;
    const double pn = 1 - (1 - ks) * (1 - ks) / (p + 1 - 2 * ks);
    const double g = 1 / (kd * (p - pn) + 1);
    return (color - f) * (pn / p) * g + pn * (1 - g);
}

TEST_CASE("tone mapping follows the published formula, and leaves unlit colours alone") {
    Look look = untoned;
    look.tone_mapping = ToneMapping::Neutral;
    for (const glm::vec3& hue : {glm::vec3(1), glm::vec3(1, 0.5F, 0.1F), glm::vec3(0, 0.3F, 1)}) {
        for (const float strength : {0.0F, 0.01F, 0.07F, 0.3F, 0.79F, 0.81F, 1.0F, 4.0F, 300.0F}) {
            const Image image =
                radiance_of(model_of(square(), {.emission = hue * strength}), darkness(), camera_from(), look);
            check_close(color_at(image), specified_tone(hue * strength), 0, 1e-6);
        }
    }
    const Material unlit{.base_color = {1, 0.5F, 0.02F, 1}, .unlit = true};
    check_close(color_at(radiance_of(model_of(square(), unlit), darkness(), camera_from(), look)), unlit.base_color);
}

}  // namespace
}  // namespace tessera::scene_test
