// Textures must come back from every renderer as they went in. tests/differential compares what is drawn.
#include <doctest/doctest.h>

#include "bench/frames/backend.hpp"
#include "bench/peers.hpp"
#include "bench/workloads/random.hpp"

namespace tessera::bench {

namespace {

TextureData noise_texture(Format format, ViewDimension dimension, Extent size, uint32_t levels) {
    Random random(1);
    TextureData texture{size, format, dimension, 1, std::vector<Bytes>(levels)};
    for (uint32_t level = 0; level < levels; ++level) {
        const auto [width, height, slices] = level_size(texture, level);
        texture.levels[level].resize(size_t{width} * height * slices * format_info(format).bytes);
        // Bytes below 63 make no NaN, and no depth above 1.
        for (uint8_t& byte : texture.levels[level]) byte = uint8_t(random.below(levels > 1 ? 256 : 63));
    }
    return texture;
}

void check_texels_come_back(const Backend& backend) {
    Frame frame;
    for (size_t i = 1; i < format_count; ++i) {
        const FormatInfo& info = format_info(Format(i));
        const bool vertices_only = info.bytes == 12;
        if (vertices_only || info.stencil || info.compressed()) continue;
        frame.textures.push_back(noise_texture(info.format, ViewDimension::D2, {5, 3}, 1));
    }
    using enum ViewDimension;
    for (const auto& [dimension, size] : std::vector<std::pair<ViewDimension, Extent>>{
             {D1, {7}}, {D2Array, {5, 3, 2}}, {Cube, {4, 4, 6}}, {CubeArray, {4, 4, 12}}, {D3, {5, 3, 4}}}) {
        frame.textures.push_back(noise_texture(Format::Rgba8Unorm, dimension, size, dimension == D1 ? 1 : 2));
    }
    const auto player = backend.load(frame);
    for (TextureId id = 0; const TextureData& texture : frame.textures) {
        INFO(format_info(texture.format).name, " dimension ", int(texture.dimension));
        const auto level = uint32_t(texture.levels.size() - 1);
        const uint32_t slices = level_size(texture, level).depth_or_layers;
        const Bytes& texels = texture.levels.back();
        const Bytes last_slice(texels.end() - std::ssize(texels) / slices, texels.end());
        CHECK(player->read({id++, level, slices - 1}, Aspect::All).bytes == last_slice);
    }
}

Peer lavapipe() { return system_peers().at(1); }

TEST_CASE("llvmpipe gives back the texels of every format and dimension") {
    check_texels_come_back(*make_llvmpipe_backend(2));
}

TEST_CASE("lavapipe gives them back too" * doctest::skip(!lavapipe().absence.empty())) {
    check_texels_come_back(*make_vulkan_backend(lavapipe().manifest, 2));
}

TEST_CASE("the Vulkan player names a feature that it lacks" * doctest::skip(!lavapipe().absence.empty())) {
    const Frame frame{.samplers = {{.address_v = AddressMode::MirrorClampToEdge}}};
    CHECK_THROWS_WITH_AS(std::ignore = make_vulkan_backend(lavapipe().manifest, 2)->load(frame),
                         "lacks mirroring once, in Vulkan 1.1", Unsupported);
}

TEST_CASE("Tessera gives them back too") { check_texels_come_back(*make_tessera_backend(Device({.threads = 2}))); }

}  // namespace

}  // namespace tessera::bench
