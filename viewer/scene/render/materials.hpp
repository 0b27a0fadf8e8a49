// A model's materials as a device holds them.
#pragma once

#include <tessera/device.hpp>

#include "scene/model.hpp"

namespace tessera::scene {

struct BoundMaterial {
    BindGroup trilinear{};
    BindGroup anisotropic{};
    std::vector<uint32_t> uv_sets{};  ///< Those that its maps read, in the order in which the shader takes them.
    /// The material's, or Opaque if alpha cannot be below 1 without vertex colours.
    AlphaMode alpha_mode = AlphaMode::Opaque;
};

struct BoundMaterials {
    /// Decodes the images that they use. A map whose image is missing or broken is left out.
    BoundMaterials(const Device& device, const Model& model);

    std::vector<BoundMaterial> all;
    std::vector<std::string> warnings;
};

}  // namespace tessera::scene
