// Textures given by a formula, and how "Image Operations" in the Vulkan specification filters them.
#pragma once

#include "tests/pipeline/model/fragment.hpp"

namespace tessera::test {

struct Pattern {
    glm::ivec3 size{8, 8, 1};
    std::function<glm::vec4(glm::ivec3 at, int level)> color{};  ///< Stored as Rgba8Unorm.
    uint32_t levels = 1;
    TextureDimension dimension = TextureDimension::D2;

    [[nodiscard]] Texture upload(const Device& device) const;

    [[nodiscard]] glm::ivec3 size_at(int level) const;
    /// One texel, after wrapping. All axes wrap as `address_u` says.
    [[nodiscard]] glm::dvec4 fetch(const SamplerState& sampler, glm::ivec3 at, int level) const;
    /// In an array, `at.z` is the layer.
    [[nodiscard]] glm::dvec4 sample(const SamplerState& sampler, glm::dvec3 at, double lod) const;
    [[nodiscard]] double lod(const Fragment& fragment) const;

private:
    [[nodiscard]] glm::dvec4 filter(const SamplerState& sampler, Filter how, glm::dvec3 at, int level) const;
};

/// Each level has a colour of its own: red, green, blue, yellow, and round again.
Pattern colored_levels(glm::ivec2 size, uint32_t levels);

}  // namespace tessera::test
