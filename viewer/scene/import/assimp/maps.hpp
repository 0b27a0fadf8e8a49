// Maps whose meaning only their pixels tell.
#pragma once

#include "scene/model.hpp"

namespace tessera::scene::assimp {

enum class MapRole : uint8_t {
    Bump,          ///< Normals or heights: exporters put both in the same slot.
    Glossiness,    ///< 1 less the roughness.
    Opacity,       ///< In alpha if there is any, or else in grey.
    Transparency,  ///< The same, but grey is 1 less the opacity.
};

struct MapReading {
    std::optional<Image> converted{};  ///< To be used in the image's place.
    uint32_t channel = 0;
    AlphaMode coverage = AlphaMode::Opaque;  ///< What an opacity map needs.
};

/// An image that cannot be decoded is left as it is, for the renderer to warn of.
MapReading read_map(const ModelImage& image, MapRole role);

}  // namespace tessera::scene::assimp
