// Copies, reads and mip generation.
#include "tests/api/rig.hpp"

namespace tessera::test {

TEST_CASE_FIXTURE(Rig, "new resources hold zeros, and know their shape") {
    for (const size_t size : {0, 1, 200000, 3000000}) CHECK(device.read(buffer("", size)) == Bytes(size));
    const Texture odd = texture("odd", Format::R8Unorm, {5, 3, 2}, all_levels);
    CHECK(odd.mip_level_count() == 3);
    CHECK(odd.size(1) == Extent{2, 1, 2});
    CHECK(odd.size(2) == Extent{1, 1, 2});
    CHECK(device.read(odd) == Image{5, 3, Format::R8Unorm, Bytes(15)});
    const TextureView view = odd.create_view({.base_mip_level = 1, .base_array_layer = 1});
    CHECK(view.size() == Extent{2, 1, 1});
    CHECK(view.texture() == odd);
    CHECK(TextureView(odd) == TextureView(odd));
}

TEST_CASE_FIXTURE(Rig, "buffers are copied and cleared in the order recorded") {
    const Buffer bytes = device.create_buffer(counting(8), {});
    encode([&](CommandEncoder& encoder) {
        encoder.copy_buffer_to_buffer(bytes.slice(1, 3), bytes.slice(4));
        encoder.clear_buffer(bytes.slice(2, 3));
    });
    CHECK(device.read(bytes) == Bytes{0, 1, 0, 0, 0, 2, 3, 7});
}

TEST_CASE_FIXTURE(Rig, "a copy follows its layout and leaves the padding alone") {
    const Texture array = texture("array", Format::R8Unorm, {8, 6, 3}, 2);
    queue.write_texture({array, 1, {1, 1, 1}}, counting(14), {3, 3}, Extent{2, 2, 2});
    CHECK(device.read(array.create_view({.base_mip_level = 1, .base_array_layer = 2})).bytes ==
          Bytes{0, 0, 0, 0, 0, 9, 10, 0, 0, 12, 13, 0});

    const Buffer out = device.create_buffer(Bytes(9, 99), {});
    encode([&](CommandEncoder& encoder) {
        encoder.copy_texture_to_buffer({array, 1, {2, 1, 1}}, out.slice(1), {2, 3}, {1, 1, 2});
    });
    CHECK(device.read(out) == Bytes{99, 1, 99, 99, 99, 99, 99, 10, 99});
}

TEST_CASE_FIXTURE(Rig, "texels are copied within a texture, and between sRGB twins") {
    const Texture twin = texture("twin", Format::Rgba8UnormSrgb);
    encode([&](CommandEncoder& encoder) {
        encoder.copy_buffer_to_texture(encoder.upload(std::array{1U, 2U}), {}, {twin, 0, {0, 3, 0}}, {2, 1});
        encoder.copy_texture_to_texture({twin, 0, {0, 3, 0}}, {twin, 0, {2, 3, 0}}, {2, 1});
        encoder.copy_texture_to_texture({twin, 0, {1, 3, 0}}, {target}, {3, 1});
        encoder.copy_texture_to_texture({twin, 0, {4, 4, 1}}, {target}, {0, 0, 0});
    });
    CHECK(top_row() == std::vector{2U, 1U, 2U, 0U});
}

TEST_CASE_FIXTURE(Rig, "depth and stencil are copied apart or together") {
    const Texture first = texture("first", Format::Depth32FloatStencil8, {2, 1});
    const Texture second = texture("second", Format::Depth32FloatStencil8, {2, 1});
    queue.write_texture({.texture = first, .aspect = Aspect::Stencil}, Bytes{7, 8});
    queue.write_texture({.texture = first, .aspect = Aspect::Depth}, std::array{0.25F, 0.75F});
    encode([&](CommandEncoder& encoder) {
        encoder.copy_texture_to_texture({first}, {second}, {});
        encoder.copy_texture_to_texture({first, 0, {1, 0, 0}, Aspect::Stencil}, {second, 0, {1, 0, 0}, Aspect::Stencil},
                                        {});
    });
    CHECK(device.read(second.create_view({.aspect = Aspect::Stencil})) == Image{2, 1, Format::R8Uint, {7, 8}});
    CHECK(device.read(second).format == Format::Depth32Float);
    CHECK(elements_of<float>(device.read(second).bytes) == std::vector{0.25F, 0.0F});
}

TEST_CASE_FIXTURE(Rig, "a multisampled copy takes every sample") {
    const Texture first = texture("first", Format::Rgba8Unorm, {4, 4}, 1, 4);
    const Texture second = texture("second", Format::Rgba8Unorm, {4, 4}, 1, 4);
    encode([&](CommandEncoder& encoder) {
        encoder.render_pass({{{first, Clear{0, 1, 0, 1}}}});
        encoder.copy_texture_to_texture({first}, {second}, {2, 4});
        encoder.render_pass({{{.view = second, .load = LoadOp::Load, .resolve_target = target}}});
    });
    CHECK(top_row() == std::vector{green_texel, green_texel, 0U, 0U});
}

TEST_CASE_FIXTURE(Rig, "large copies, which are split among threads, lose nothing") {
    std::vector<uint32_t> words(size_t{701} * 653);
    for (uint32_t i = 0; i < words.size(); ++i) words[i] = i;
    const Texture large = texture("large", Format::R32Uint, {701, 653});
    const Buffer first = buffer("first", words.size() * 4);
    const Buffer second = buffer("second", words.size() * 4);
    queue.write_texture({large}, words);
    encode([&](CommandEncoder& encoder) {
        encoder.copy_texture_to_buffer({large}, first, {}, large.size());
        encoder.copy_buffer_to_buffer(first, second);
        encoder.clear_buffer(first);
    });
    CHECK(elements_of<uint32_t>(device.read(second)) == words);
    CHECK(device.read(first) == Bytes(words.size() * 4));
}

TEST_CASE_FIXTURE(Rig, "mip generation averages in linear light") {
    for (const auto& [format, mean] :
         {std::pair{Format::Rgba8UnormSrgb, 0xFFBCBCBCU}, {Format::Rgba8Unorm, 0xFF808080U}}) {
        const Texture pair = texture("pair", format, {2, 1}, all_levels);
        queue.write_texture({pair}, std::array{0xFF000000U, white_texel});
        encode([&](CommandEncoder& encoder) { encoder.generate_mipmaps(pair); });
        CHECK(texels(pair.create_view({.base_mip_level = 1})) == std::vector{mean});
    }
}

TEST_CASE_FIXTURE(Rig, "mip generation covers every row, and keeps layers apart") {
    const Texture array = texture("array", Format::R8Unorm, {601, 333, 2}, all_levels);
    queue.write_texture({array, 0, {0, 0, 1}}, Bytes(size_t{601} * 333, 200));
    encode([&](CommandEncoder& encoder) { encoder.generate_mipmaps(array); });
    for (uint32_t level = 1; level < array.mip_level_count(); ++level) {
        for (const uint32_t layer : {0, 1}) {
            const Image image = device.read(array.create_view({.base_mip_level = level, .base_array_layer = layer}));
            CHECK(image.bytes == Bytes(size_t{image.width} * image.height, layer * 200));
        }
    }
}

TEST_CASE_FIXTURE(Rig, "mip generation weighs the slices of an odd depth by their overlap") {
    const Texture volume = device.create_texture({{1, 1, 5}, Format::R8Unorm, TextureDimension::D3, all_levels});
    const Buffer out = buffer("out", 3);
    queue.write_texture({volume}, Bytes{10, 20, 50, 100, 200});
    encode([&](CommandEncoder& encoder) {
        encoder.generate_mipmaps(volume);
        encoder.copy_texture_to_buffer({volume, 1}, out, {}, volume.size(1));
        encoder.copy_texture_to_buffer({volume, 2}, out.slice(2), {}, volume.size(2));
    });
    CHECK(device.read(out) == Bytes{(10 + 20 + 25) * 2 / 5, (25 + 100 + 200) * 2 / 5, 380 / 5});
}

}  // namespace tessera::test
