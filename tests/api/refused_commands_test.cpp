// The messages for copies, and for encoders and command buffers used at the wrong time.
#include "tests/api/rig.hpp"

namespace tessera::test {

TEST_CASE_FIXTURE(Rig, "refused: encoders out of turn") {
    CommandEncoder encoder = device.create_command_encoder("frame");
    expect(REFUSAL(encoder.render_pass(main_pass(), [&](RenderPass&) { encoder.clear_buffer(buffer("b", 4)); })),
           {"clear_buffer", "\"frame\"", "\"main\" is still being recorded"});
    expect(REFUSAL(encoder.render_pass(main_pass(), [&](RenderPass&) { (void)encoder.finish(); })),
           {"finish", "\"main\""});

    const BufferSlice uploaded = encoder.upload(red);
    expect(REFUSAL(encode([&](CommandEncoder& other) { other.clear_buffer(uploaded); })),
           {"\"uploads of frame\"", "another encoder"});

    const CommandBuffer commands = encoder.finish();
    expect(REFUSAL(encoder.upload(red)), {"upload", "\"frame\"", "finish() was already called"});
    queue.submit(commands);
    expect(REFUSAL(queue.submit(commands)), {"\"frame\"", "already submitted"});

    const CommandEncoder moved = std::move(encoder);
    expect(REFUSAL(encoder.finish()), {"finish", "moved from"});  // NOLINT(bugprone-use-after-move)
}

TEST_CASE_FIXTURE(Rig, "refused: copies between buffers") {
    CommandEncoder encoder = device.create_command_encoder("frame");
    const Buffer large = buffer("large", 16);
    expect(REFUSAL(encoder.copy_buffer_to_buffer(large, buffer("small", 8))),
           {"\"frame\"", "16 bytes", "\"large\"", "8", "\"small\""});
    expect(REFUSAL(encoder.copy_buffer_to_buffer(large.slice(0, 8), large.slice(7))),
           {"8 bytes at offsets 0 and 7", "\"large\""});
}

TEST_CASE_FIXTURE(Rig, "refused: copies between textures and bytes") {
    const Bytes bytes(64);
    expect(REFUSAL(queue.write_texture({target, 1}, bytes)), {"write_texture", "mip level 1", "\"target\""});
    expect(REFUSAL(queue.write_texture({target, 0, {1, 0, 0}}, bytes, {}, Extent{4, 1})),
           {"4x1x1 texels at (1, 0, 0)", "\"target\"", "4x4x1"});
    expect(REFUSAL(queue.write_texture({target, 0, {0, 0, UINT32_MAX}}, bytes)), {"(0, 0, 4294967295)", "4x4x1"});
    expect(REFUSAL(queue.write_texture({target}, Bytes(48))), {"\"target\"", "Rgba8Unorm", "64 bytes", "are 48"});
    expect(REFUSAL(queue.write_texture({target}, bytes, {20})), {"\"target\"", "76 bytes", "are 64"});
    expect(REFUSAL(queue.write_texture({target}, bytes, {UINT64_MAX / 3 + 1})), {"\"target\"", "are 64"});
    expect(REFUSAL(queue.write_texture({target}, bytes, {4})), {"bytes_per_row is 4", "\"target\"", "16"});
    expect(REFUSAL(queue.write_texture({target}, bytes, {0, 3})), {"rows_per_image is 3", "4 rows", "\"target\""});
    expect(REFUSAL(queue.write_texture({texture("t", Format::Depth32FloatStencil8)}, bytes)),
           {"\"t\"", "one aspect at a time"});
    expect(REFUSAL(queue.write_texture({.texture = target, .aspect = Aspect::Stencil}, bytes)),
           {"\"target\"", "no Stencil"});
    expect(REFUSAL(device.read(texture("t", Format::R8Unorm, {4, 4}, 1, 4))), {"read", "\"t\"", "4 samples", "1"});

    CommandEncoder encoder = device.create_command_encoder("frame");
    expect(REFUSAL(encoder.copy_texture_to_buffer({target}, buffer("b", 63), {}, {4, 4})),
           {"\"frame\"", "64 bytes", "are 63"});
    expect(REFUSAL(encoder.copy_buffer_to_texture(buffer("b", 63), {}, {target}, {4, 4})),
           {"\"frame\"", "64 bytes", "are 63"});
}

TEST_CASE_FIXTURE(Rig, "refused: copies between textures, and mip generation") {
    CommandEncoder encoder = device.create_command_encoder("frame");
    const auto copy_to = [&](const TextureLocation& to) {
        return REFUSAL(encoder.copy_texture_to_texture({target}, to, {2, 2}));
    };
    expect(copy_to({texture("t", Format::Bgra8Unorm)}), {"\"target\" gives Rgba8Unorm", "\"t\" takes Bgra8Unorm"});
    expect(copy_to({texture("t", Format::Rgba8Unorm, {4, 4}, 1, 4)}), {"\"target\" has 1 samples", "\"t\" has 4"});
    expect(copy_to({target, 0, {1, 1, 0}}), {"overlap", "\"target\""});
    expect(REFUSAL(encoder.generate_mipmaps(texture("ids", Format::R32Uint, {4, 4}, 2))), {"\"ids\"", "R32Uint"});
}

}  // namespace tessera::test
