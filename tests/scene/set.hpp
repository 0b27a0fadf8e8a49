// Models made in memory, and pictures of them in floats.
#pragma once

#include <doctest/doctest.h>

#include <cstring>
#include <functional>
#include <glm/geometric.hpp>
#include <glm/gtc/type_precision.hpp>

#include "scene/render/renderer.hpp"

namespace tessera::scene_test {

using namespace scene;

inline constexpr double pi = 3.14159265358979;
inline constexpr uint32_t side = 32;

const Device& device();
const Environment& darkness();
/// A radiance of 0.5 from everywhere.
const Environment& even_light();
Environment environment_of(const std::function<glm::vec3(const glm::dvec3& direction)>& radiance);

/// From -1 to 1, facing +Z, with UV (0, 0) at the top left.
Primitive square();
/// Of radius 1.
Primitive sphere();
/// One node with one mesh.
Model model_of(Primitive primitive, const Material& material = {});
/// Adds a node with a mesh and a material of its own.
Node& add(Model& model, Primitive primitive, const Material& material = {});
/// Adds a row of texels, four values each.
TextureUse add_image(Model& model, const std::vector<uint8_t>& rgba);
/// Turns +Z to the direction.
glm::dquat turned_to(const glm::dvec3& direction);

/// Orthographic, and sees from -2 to 2, so that from the front the square takes pixels 8 to 23.
Camera camera_from(const glm::dvec3& direction = {0, 0, 1});

template <class T>
T texel_at(const Image& image, uint32_t x = side / 2, uint32_t y = side / 2) {
    T value;
    std::memcpy(&value, &image.bytes.at((y * image.width + x) * sizeof value), sizeof value);
    return value;
}
inline glm::vec3 color_at(const Image& image, uint32_t x = side / 2, uint32_t y = side / 2) {
    return texel_at<glm::vec4>(image, x, y);
}

inline constexpr Look untoned{.tone_mapping = ToneMapping::None, .background = glm::vec3(0), .samples = 1};

/// As Rgba32Float.
Image radiance_of(Renderer& renderer, const Camera& camera = camera_from(), const Look& look = untoned);
Image radiance_of(Model model, const Environment& environment, const Camera& camera = camera_from(),
                  const Look& look = untoned);
Surfaces surfaces_of(Model model, const Camera& camera = camera_from(), const Look& look = {});

/// The glTF specification's BRDF, typed from its appendix B in double precision. The normal is +Z.
glm::dvec3 specified_brdf(const Material& material, const glm::dvec3& to_light, const glm::dvec3& to_eye);

/// Each component is within `relative` of the expected one, plus `absolute`.
void check_close(const glm::dvec3& actual, const glm::dvec3& expected, double relative = 0, double absolute = 1e-4);

}  // namespace tessera::scene_test
