// The messages for buffers, textures, views, samplers and query sets that cannot be made.
#include "tests/api/rig.hpp"

namespace tessera::test {

TEST_CASE_FIXTURE(Rig, "refused: buffers and query sets") {
    expect(REFUSAL(buffer("big", uint64_t{1} << 32)), {"\"big\"", "4294967296", "4294967295"});
    expect(REFUSAL(buffer("odd", 4, BufferUsage(64))), {"\"odd\"", "usage is 64", "63"});
    expect(REFUSAL(device.read(buffer("small", 8).slice(9))), {"read", "offset 9", "\"small\"", "8 bytes"});
    expect(REFUSAL(device.read(buffer("small", 8).slice(4, 5))), {"5 bytes at offset 4", "\"small\"", "8 bytes"});
    expect(REFUSAL(device.read(buffer("small", 8).slice(4, whole_size - 1))), {"at offset 4", "\"small\""});
    expect(REFUSAL(queue.write_buffer(buffer("small", 8), 0, red)),
           {"write_buffer", "16 bytes", "\"small\"", "8 bytes"});
    expect(REFUSAL(device.create_query_set(2000000, "many")), {"\"many\"", "2000000", "1048576"});
}

TEST_CASE_FIXTURE(Rig, "refused: a message stays one line, and says when there is no label") {
    expect(REFUSAL(buffer("two\nlines", whole_size)), {R"(buffer "two\x0alines")"});
    expect(REFUSAL(buffer("", whole_size)), {"unlabelled buffer"});
}

TEST_CASE_FIXTURE(Rig, "refused: textures") {
    using enum Format;
    const auto in = [&](TextureDimension dimension, Format format, Extent size) {
        return REFUSAL(device.create_texture({.size = size, .format = format, .dimension = dimension, .label = "t"}));
    };
    expect(REFUSAL(texture("t", Undefined)), {"\"t\"", "format is Undefined"});
    expect(REFUSAL(texture("t", Format(200))), {"\"t\"", "format is 200", std::to_string(format_count - 1)});
    expect(REFUSAL(texture("t", Rgb32Float)), {"\"t\"", "Rgb32Float", "vertices only"});
    expect(REFUSAL(texture("t", R8Unorm, {4, 0})), {"\"t\"", "4x0x1", "at least 1"});
    expect(REFUSAL(texture("t", R8Unorm, {16385, 1})), {"\"t\"", "16385x1x1", "16384x16384x2048"});
    expect(in(TextureDimension::D1, R8Unorm, {4, 2}), {"\"t\"", "4x2x1", "1D", "16384x1x1"});
    expect(in(TextureDimension::D3, R8Unorm, {2049, 1}), {"\"t\"", "2049x1x1", "3D", "2048x2048x2048"});
    expect(in(TextureDimension::D3, Depth32Float, {4, 4}), {"\"t\"", "3D", "Depth32Float", "2D"});
    expect(REFUSAL(texture("t", R8Unorm, {16384, 16384, 8})), {"\"t\"", "2147483648", "2147483647"});
    expect(REFUSAL(texture("t", R8Unorm, {5, 3}, 4)), {"\"t\"", "mip_level_count is 4", "1 to 3"});
    expect(REFUSAL(texture("t", R8Unorm, {5, 3}, 0)), {"\"t\"", "mip_level_count is 0", "1 to 3"});
    expect(REFUSAL(texture("t", R8Unorm, {4, 4}, 1, 2)), {"\"t\"", "sample_count is 2", "1 or 4"});
    expect(REFUSAL(texture("t", R8Unorm, {4, 4}, 2, 4)), {"\"t\"", "2 mip levels", "1 level"});
    expect(REFUSAL(target.size(1)), {"mip level 1", "the 1 of texture \"target\""});
}

TEST_CASE_FIXTURE(Rig, "refused: external memory") {
    alignas(4) std::array<std::byte, 80> storage{};
    const std::span<std::byte> memory(storage);
    const auto wrap = [&](std::span<std::byte> bytes, size_t row, uint32_t levels = 1) {
        return REFUSAL(
            device.create_texture({{4, 4}, Format::Rgba8Unorm, TextureDimension::D2, levels, 1, "t"}, {bytes, row}));
    };
    expect(wrap(memory, 0, 2), {"\"t\"", "2 mip levels", "1 layer, level and sample"});
    expect(wrap(memory, 12), {"\"t\"", "bytes_per_row is 12", "at least 16"});
    expect(wrap(memory, 18), {"\"t\"", "bytes_per_row is 18", "multiple of 4"});
    expect(wrap(memory, size_t{1} << 62), {"\"t\"", "2147483647"});
    expect(wrap(memory.first(75), 20), {"\"t\"", "75 bytes", "need 76"});
    expect(wrap(memory.subspan(1), 0), {"\"t\"", "1 bytes past", "multiple of 4"});
}

TEST_CASE_FIXTURE(Rig, "refused: views") {
    using enum ViewDimension;
    const Texture array = texture("array", Format::Rgba8Unorm, {4, 2, 7}, 2);
    const auto view = [&](const TextureViewDescriptor& descriptor) { return REFUSAL(array.create_view(descriptor)); };
    expect(view({.format = Format::R32Float, .label = "v"}),
           {R"(view "v" of texture "array")", "R32Float", "Rgba8Unorm"});
    expect(view({.aspect = Aspect::Depth}), {"\"array\"", "Rgba8Unorm", "no Depth aspect"});
    expect(view({.base_mip_level = 2}), {"\"array\"", "base_mip_level is 2", "has 2"});
    expect(view({.base_mip_level = 1, .mip_level_count = 2}), {"\"array\"", "mip_level_count is 2", "1 to 1"});
    expect(view({.base_array_layer = 7}), {"\"array\"", "base_array_layer is 7", "has 7"});
    expect(view({.array_layer_count = 0}), {"\"array\"", "array_layer_count is 0", "1 to 7"});
    expect(view({.dimension = D3}), {"\"array\"", "D3", "2D"});
    expect(view({.dimension = D2, .array_layer_count = 2}), {"\"array\"", "2 layers", "has 1"});
    expect(view({.dimension = CubeArray}), {"\"array\"", "7 layers", "multiple of 6"});
    expect(view({.dimension = Cube}), {"\"array\"", "4x2", "square"});
    expect(REFUSAL(texture("many", Format::R8Unorm, {4, 4}, 1, 4).create_view({.dimension = D2Array})),
           {"\"many\"", "D2Array", "must be D2"});
}

TEST_CASE_FIXTURE(Rig, "refused: samplers") {
    const auto sampler = [&](const SamplerState& state) { return REFUSAL(device.create_sampler(state, "s")); };
    expect(sampler({.address_v = AddressMode(9)}), {"\"s\"", "address mode is 9", "4"});
    expect(sampler({.lod_min = 2.5F, .lod_max = 1}), {"\"s\"", "lod_min is 2.5", "lod_max is 1"});
    expect(sampler({.lod_max = not_a_number}), {"\"s\"", "lod_max is nan"});
    expect(sampler({.lod_bias = infinity}), {"\"s\"", "lod_bias is inf", "finite"});
    expect(sampler({.max_anisotropy = 17}), {"\"s\"", "17", "1 to 16"});
}

TEST_CASE_FIXTURE(Rig, "refused: empty handles and objects of another device") {
    expect(REFUSAL(Buffer().size()), {"Buffer::size", "buffer handle is empty"});
    expect(REFUSAL(Fence().wait()), {"Fence::wait", "fence handle is empty"});
    expect(REFUSAL(Queue().wait_idle()), {"wait_idle", "handle is empty"});
    expect(REFUSAL(queue.submit({})), {"submit", "command buffer handle is empty"});
    expect(REFUSAL(device.read(Texture())), {"read", "texture view handle is empty"});
    expect(REFUSAL(render({.colors = {{}}, .label = "main"})), {"\"main\"", "texture view handle is empty"});
    expect(REFUSAL(draw(main_pass(), {})), {"set_pipeline", "\"main\"", "pipeline handle is empty"});

    const Rig other;
    expect(REFUSAL(device.read(other.target)), {"\"target\"", "another device"});
    expect(REFUSAL(queue.write_buffer(other.buffer("theirs", 16), 0, red)), {"\"theirs\"", "another device"});
    expect(REFUSAL(group(other.device.create_sampler({}, "theirs"))), {"\"group\"", "\"theirs\"", "another device"});
    expect(REFUSAL(draw(main_pass(), other.pipeline())), {"\"main\"", "\"paint\"", "another device"});
    expect(REFUSAL(render(other.main_pass())), {"\"main\"", "\"target\"", "another device"});
    expect(REFUSAL(queue.submit(other.device.create_command_encoder("theirs").finish())),
           {"\"theirs\"", "another device"});
}

}  // namespace tessera::test
