#include "tests/pipeline/model/texture.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace tessera::test {

using glm::dvec3;
using glm::dvec4;
using glm::ivec3;

glm::ivec3 Pattern::size_at(int level) const {
    return glm::max(size >> ivec3(level, level, dimension == TextureDimension::D3 ? level : 0), 1);
}

Texture Pattern::upload(const Device& device) const {
    const Extent extent{uint32_t(size.x), uint32_t(size.y), uint32_t(size.z)};
    Texture texture = device.create_texture({extent, Format::Rgba8Unorm, dimension, levels});
    for (uint32_t level = 0; level < levels; ++level) {
        const ivec3 own = size_at(int(level));
        std::vector<glm::vec<4, uint8_t>> texels(size_t(own.x) * own.y * own.z);
        for (int i = 0; i < std::ssize(texels); ++i) {
            texels[i] = glm::round(fetch({}, {i % own.x, i / own.x % own.y, i / own.x / own.y}, int(level)) * 255.0);
        }
        device.queue().write_texture({texture, level}, texels);
    }
    return texture;
}

dvec4 Pattern::fetch(const SamplerState& sampler, ivec3 at, int level) const {
    for (int axis = 0; axis <= int(dimension); ++axis) {
        const int n = size_at(level)[axis], in_pair = (at[axis] % (2 * n) + 2 * n) % (2 * n);
        int& i = at[axis];
        if (sampler.address_u == AddressMode::ClampToBorder && (i < 0 || i >= n)) {
            return std::array{dvec4(0), dvec4(black), dvec4(white)}[size_t(sampler.border)];
        }
        if (sampler.address_u == AddressMode::Repeat) i = in_pair % n;
        if (sampler.address_u == AddressMode::MirrorRepeat) i = std::min(in_pair, 2 * n - 1 - in_pair);
        if (sampler.address_u == AddressMode::MirrorClampToEdge) i = std::max(i, -1 - i);
        i = std::clamp(i, 0, n - 1);
    }
    return glm::round(dvec4(color(at, level)) * 255.0) / 255.0;
}

dvec4 Pattern::filter(const SamplerState& sampler, Filter how, dvec3 at, int level) const {
    dvec3 texels(0, 0, std::round(at.z));
    for (int axis = 0; axis <= int(dimension); ++axis) {
        const double scaled = at[axis] * size_at(level)[axis];
        texels[axis] = how == Filter::Linear ? scaled - 0.5 : std::floor(scaled);
    }
    dvec4 sum(0);
    for (int corner = 0; corner < 8; ++corner) {
        const dvec3 place = glm::floor(texels) + dvec3(corner & 1, (corner >> 1) & 1, corner >> 2);
        const dvec3 share = 1.0 - glm::abs(place - texels);
        if (const double weight = share.x * share.y * share.z; weight > 0) sum += fetch(sampler, place, level) * weight;
    }
    return sum;
}

dvec4 Pattern::sample(const SamplerState& sampler, dvec3 at, double lod) const {
    lod = std::clamp<double>(lod + sampler.lod_bias, sampler.lod_min, sampler.lod_max);
    const Filter how = lod <= 0 ? sampler.mag_filter : sampler.min_filter;
    const double level = std::clamp<double>(lod, 0, levels - 1);
    if (sampler.mipmap_filter == Filter::Nearest) return filter(sampler, how, at, int(std::ceil(level + 0.5)) - 1);
    return glm::mix(filter(sampler, how, at, int(level)), filter(sampler, how, at, int(std::ceil(level))),
                    glm::fract(level));
}

double Pattern::lod(const Fragment& fragment) const {
    // A quad has one level, from the differences at its first pixel.
    const Fragment first{fragment.piece, fragment.at - glm::dvec2(glm::ivec2(fragment.at) % 2)};
    const auto reach = [&](int axis) { return glm::length(glm::dvec2(first.uv_change(axis)) * glm::dvec2(size)); };
    return std::log2(std::max(reach(0), reach(1)));
}

Pattern colored_levels(glm::ivec2 size, uint32_t levels) {
    return {{size, 1}, [](ivec3, int level) { return std::array{red, green, blue, yellow}[level % 4]; }, levels};
}

}  // namespace tessera::test
