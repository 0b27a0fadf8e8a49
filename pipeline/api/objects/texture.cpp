#include "pipeline/api/objects/texture.hpp"

#include <algorithm>
#include <bit>

#include "pipeline/api/objects/buffer.hpp"
#include "pipeline/executor/transfer/blocks.hpp"

namespace tessera {

namespace detail {

namespace {

Extent largest_size(TextureDimension dimension) {
    if (dimension == TextureDimension::D1) return {limits::texture_size, 1, 1};
    if (dimension == TextureDimension::D2) return {limits::texture_size, limits::texture_size, limits::texture_layers};
    return {limits::texture_size_3d, limits::texture_size_3d, limits::texture_size_3d};
}

void check_size(const Object& texture, const TextureDescriptor& descriptor) {
    const auto [width, height, layers] = descriptor.size;
    const Extent largest = largest_size(descriptor.dimension);
    if (width == 0 || height == 0 || layers == 0) {
        refuse("{}: size is {}, but each side must be at least 1; a flat texture has one layer", texture,
               descriptor.size);
    }
    if (width > largest.width || height > largest.height || layers > largest.depth_or_layers) {
        refuse("{}: size is {}, but the limit for a {}D texture is {}; scale it down or split it", texture,
               descriptor.size, int(descriptor.dimension) + 1, largest);
    }
}

uint32_t count_levels(const Object& texture, const TextureDescriptor& descriptor) {
    const auto [width, height, layers] = descriptor.size;
    const auto most =
        uint32_t(std::bit_width(std::max({width, height, descriptor.dimension == TextureDimension::D3 ? layers : 1})));
    const uint32_t levels = descriptor.mip_level_count == all_levels ? most : descriptor.mip_level_count;
    if (levels == 0 || levels > most) {
        refuse("{}: mip_level_count is {}, but size {} allows 1 to {}; all_levels asks for the whole chain", texture,
               levels, descriptor.size, most);
    }
    return levels;
}

bool is_one_picture(const TextureDescriptor& descriptor, uint32_t levels) {
    return descriptor.dimension == TextureDimension::D2 && descriptor.size.depth_or_layers == 1 && levels == 1;
}

void check_samples(const Object& texture, const TextureDescriptor& descriptor, uint32_t levels) {
    if (descriptor.sample_count == 1) return;
    if (descriptor.sample_count != limits::samples) {
        refuse("{}: sample_count is {}, but must be 1 or {}; use 1 for no multisampling", texture,
               descriptor.sample_count, limits::samples);
    }
    if (!is_one_picture(descriptor, levels)) {
        refuse(
            "{}: it is {}D with size {} and {} mip levels, but a multisampled texture is 2D with 1 layer and 1 level; "
            "resolve into a texture that has more",
            texture, int(descriptor.dimension) + 1, descriptor.size, levels);
    }
}

void check_compressed(const Object& texture, const TextureDescriptor& descriptor, bool external) {
    if (descriptor.dimension == TextureDimension::D1) {
        refuse("{}: it is 1D, but a {} texture is 2D or 3D; use a 2D one of height 1", texture, descriptor.format);
    }
    if (descriptor.sample_count != 1) {
        refuse("{}: sample_count is {}, but a {} texture has 1; nothing can be drawn into it", texture,
               descriptor.sample_count, descriptor.format);
    }
    if (external) {
        refuse("{}: it is {}, which cannot lie in external memory; let the device allocate it, and use write_texture()",
               texture, descriptor.format);
    }
}

/// In texels.
uint64_t external_row_pitch(const Object& texture, const TextureDescriptor& descriptor, uint32_t levels,
                            const ExternalMemory& external) {
    if (!is_one_picture(descriptor, levels) || descriptor.sample_count != 1) {
        refuse(
            "{}: it is {}D with size {}, {} mip levels and {} samples, but external memory holds a 2D texture with 1 "
            "layer, level and sample; let the device allocate it",
            texture, int(descriptor.dimension) + 1, descriptor.size, levels, descriptor.sample_count);
    }
    if (external.bytes_per_row == 0) return descriptor.size.width;
    const size_t texel = format_info(descriptor.format).bytes;
    if (external.bytes_per_row % texel != 0 || external.bytes_per_row / texel < descriptor.size.width) {
        refuse("{}: bytes_per_row is {}, but must be a multiple of {} and at least {}; 0 means rows without padding",
               texture, external.bytes_per_row, texel, texel * descriptor.size.width);
    }
    return external.bytes_per_row / texel;
}

executor::ImageLayout lay_out(const Object& texture, const TextureDescriptor& descriptor,
                              const std::optional<ExternalMemory>& external) {
    check_texture_format(texture, "format", descriptor.format);
    check_enum(texture, "dimension", descriptor.dimension, TextureDimension::D3);
    if (format_info(descriptor.format).depth && descriptor.dimension != TextureDimension::D2) {
        refuse("{}: it is {}D, but a {} texture must be 2D; use layers for more than one picture", texture,
               int(descriptor.dimension) + 1, descriptor.format);
    }
    if (format_info(descriptor.format).compressed()) check_compressed(texture, descriptor, external.has_value());
    check_size(texture, descriptor);
    const uint32_t levels = count_levels(texture, descriptor);
    check_samples(texture, descriptor, levels);
    const uint64_t pitch =
        external ? external_row_pitch(texture, descriptor, levels, *external) : descriptor.size.width;
    const executor::ImageLayout layout{.format = descriptor.format,
                                       .width = descriptor.size.width,
                                       .height = descriptor.size.height,
                                       .layers = descriptor.size.depth_or_layers,
                                       .levels = levels,
                                       .samples = descriptor.sample_count,
                                       .row_pitch = uint32_t(std::min<uint64_t>(pitch, UINT32_MAX)),
                                       .volume = descriptor.dimension == TextureDimension::D3};
    if (const uint64_t texels = layout.start_of(levels, 0); texels > limits::texture_texels) {
        refuse("{}: it spans {} texels over all levels, layers and samples, but the limit is {}; split it", texture,
               texels, limits::texture_texels);
    }
    return layout;
}

void check_external(const Object& texture, const executor::ImageLayout& layout, std::span<std::byte> bytes) {
    if (bytes.size() < layout.byte_count()) {
        refuse("{}: its external memory has {} bytes, but {}x{} texels of {} need {}; check the size and bytes_per_row",
               texture, bytes.size(), layout.width, layout.height, layout.format, layout.byte_count());
    }
    const size_t word = std::min<size_t>(format_info(layout.format).bytes, 4);
    if (const size_t excess = reinterpret_cast<uintptr_t>(bytes.data()) % word; excess != 0) {
        refuse("{}: its external memory starts {} bytes past a multiple of {}, which {} needs; align it", texture,
               excess, word, layout.format);
    }
}

}  // namespace

void check_texture_format(const Object& subject, std::string_view field, Format format) {
    check_enum(subject, field, format, last_format);
    if (format == Format::Undefined) {
        refuse("{}: {} is Undefined; name one, such as Format::Rgba8Unorm", subject, field);
    }
    if (!std::has_single_bit(format_info(format).bytes)) {
        refuse("{}: {} is {}, which is for vertices only; use the format with four channels", subject, field, format);
    }
}

Format srgb_twin(Format format) {
    // Each sRGB format comes right after its twin.
    if (format_info(format).encoding == Encoding::Srgb) return Format(size_t(format) - 1);
    const auto next = Format(size_t(format) + 1);
    return format != last_format && format_info(next).encoding == Encoding::Srgb ? next : format;
}

TextureObject::TextureObject(Id its_device, const TextureDescriptor& descriptor,
                             const std::optional<ExternalMemory>& external)
    : Object(noun, its_device, descriptor.label),
      dimension(descriptor.dimension),
      image{lay_out(*this, descriptor, external), {}},
      whole(*this, {}) {
    if (external) {
        check_external(*this, layout(), external->bytes);
        image.bytes = external->bytes.first(layout().byte_count());
    } else {
        memory = allocate_for(*this, layout().byte_count());
        image.bytes = memory.bytes();
        executor::decode_zeros(image);
    }
}

}  // namespace detail

Extent Texture::size(uint32_t mip_level) const {
    const detail::TextureObject& texture = detail::object_of(*this, "Texture::size");
    texture.check_level(mip_level, "Texture::size");
    return texture.size(mip_level);
}
Format Texture::format() const { return detail::object_of(*this, "Texture::format").layout().format; }
TextureDimension Texture::dimension() const { return detail::object_of(*this, "Texture::dimension").dimension; }
uint32_t Texture::mip_level_count() const {
    return detail::object_of(*this, "Texture::mip_level_count").layout().levels;
}
uint32_t Texture::sample_count() const { return detail::object_of(*this, "Texture::sample_count").layout().samples; }
const std::string& Texture::label() const { return detail::object_of(*this, "Texture::label").label; }

}  // namespace tessera
