// The light that reaches a model from all around it, filtered for shading. Making one takes some milliseconds, and one
// serves any number of renderers on its device.
#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <tessera/device.hpp>

namespace tessera::scene {

struct Environment {
    /// Its mip levels hold the light as surfaces of rising roughness mirror it; see environment_map.hpp.
    TextureView reflections;
    /// The share of it that they reflect, by the cosine of the view angle and by roughness.
    TextureView albedo_table;
    /// What a white matt surface gives back, as factors of 1, y, z, x, xy, yz, zz, xz and xx - yy of its normal.
    std::array<glm::vec3, 9> diffuse{};
    /// The one lamp that explains most of that, and casts the shadows; its colour is that of white facing it.
    glm::vec3 key_direction{0, 1, 0};
    glm::vec3 key_color{0};
};

/// A grey room with soft boxes.
Environment make_studio(const Device& device);

/// `panorama` is an equirectangular Rgba32Float image with +Y at the top and +X in the middle, as in three.js.
Environment make_environment(const Device& device, const Image& panorama);

}  // namespace tessera::scene
