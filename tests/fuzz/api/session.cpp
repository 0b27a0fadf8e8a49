#include "tests/fuzz/api/session.hpp"

#include <random>

namespace tessera::fuzz {

namespace {

constexpr BufferUsage every_usage = BufferUsage(63);

/// Too large to try many times a second, and yet perhaps within the limits.
bool is_slow(const Extent& size) {
    const double texels = double(size.width) * size.height * size.depth_or_layers;
    return texels > 0x1p17 && texels < 0x1p31;
}

void fill(Session& session, const Texture& texture) {
    const FormatInfo& info = format_info(texture.format());
    if (texture.sample_count() > 1 || info.stencil) return;
    for (uint32_t level = 0; level < texture.mip_level_count(); ++level) {
        const Extent size = texture.size(level);
        const uint32_t side = info.compressed() ? 4 : 1;
        const size_t blocks = size_t{(size.width + side - 1) / side} * ((size.height + side - 1) / side);
        session.device.queue().write_texture({texture, level},
                                             session.noise(blocks * size.depth_or_layers * info.bytes));
    }
}

}  // namespace

void Session::attempt(const std::function<void()>& call) {
    try {
        call();
    } catch (const ValidationError& error) {
        outcome.refusals.emplace_back(error.what());
    }
}

std::vector<uint8_t> Session::noise(size_t size) {
    std::vector<uint8_t> bytes(size);
    std::ranges::generate(bytes, std::minstd_rand(choices.byte()));
    return bytes;
}

Texture Session::texture(TextureDescriptor descriptor) {
    const Extent usual = descriptor.size;
    descriptor.size = {choices.near(usual.width), choices.near(usual.height), choices.near(usual.depth_or_layers)};
    if (is_slow(descriptor.size)) descriptor.size = usual;
    descriptor.mip_level_count = choices.near(descriptor.mip_level_count);
    descriptor.sample_count = choices.near(descriptor.sample_count);
    if (choices.rarely()) descriptor.dimension = choices.enumerator(TextureDimension::D3);
    textures.push_back(device.create_texture(descriptor));
    fill(*this, textures.back());
    return textures.back();
}

TextureView Session::view(const Texture& texture, TextureViewDescriptor descriptor) {
    if (choices.rarely()) descriptor.dimension = choices.enumerator(ViewDimension::D3);
    if (choices.rarely()) descriptor.format = format();
    if (choices.rarely()) descriptor.aspect = choices.enumerator(Aspect::Stencil);
    if (choices.one_in(32)) descriptor.swizzle.at(choices.below(4)) = choices.enumerator(Component::One);
    for (uint32_t* number : {&descriptor.base_mip_level, &descriptor.mip_level_count, &descriptor.base_array_layer,
                             &descriptor.array_layer_count}) {
        *number = choices.near(*number);
    }
    return (choices.rarely() ? any_texture() : texture).create_view(descriptor);
}

BufferSlice Session::slice(const Buffer& buffer) {
    if (!choices.one_in(16)) return buffer;
    // Negative numbers widen to the top of the range, where a sum wraps.
    const auto offset = uint64_t(int32_t(choices.near(4 * choices.below(8))));
    const auto size = uint64_t(int32_t(choices.one_in(2) ? small(256) : choices.near(~0U)));
    return {choices.rarely() ? Buffer() : buffer, offset, size};
}

Texture Session::any_texture() {
    if (!textures.empty() && choices.one_in(2)) return choices.element(textures);
    if (choices.rarely()) return {};
    TextureDescriptor descriptor{extent(), format()};
    descriptor.dimension = choices.among({TextureDimension::D2, TextureDimension::D2, TextureDimension::D3});
    descriptor.size.depth_or_layers = 1 + choices.below(3);
    descriptor.mip_level_count = choices.among({1U, all_levels});
    return texture(descriptor);
}

Buffer Session::any_buffer() {
    if (!buffers.empty() && choices.one_in(2)) return choices.element(buffers);
    const BufferUsage usage = choices.rarely() ? BufferUsage(choices.byte()) : every_usage;
    return buffers.emplace_back(device.create_buffer(noise(choices.among({16384, 256, 1, 0})), usage));
}

}  // namespace tessera::fuzz
