#include "pipeline/api/recording/texel_copies.hpp"

namespace tessera::detail {

namespace {

uint32_t rest_of(uint32_t size, uint32_t start) { return size - std::min(size, start); }

/// a * b + c, or the largest number if that overflows.
uint64_t saturating_multiply_add(uint64_t a, uint64_t b, uint64_t c) {
    return b != 0 && a > (UINT64_MAX - c) / b ? UINT64_MAX : a * b + c;
}

}  // namespace

TextureRegion::TextureRegion(TextureObject& texture, const TextureLocation& location, std::optional<Extent> size,
                             const Call& call)
    : texture_(texture), level_(location.mip_level), origin_(location.origin), aspect_(location.aspect), call_(call) {
    texture.check_level(level_, call);
    texture.check_aspect(aspect_, call);
    const auto [x, y, z] = origin_;
    const Extent whole = texture.size(level_);
    size_ = size.value_or(Extent{rest_of(whole.width, x), rest_of(whole.height, y), rest_of(whole.depth_or_layers, z)});
    if (uint64_t{x} + size_.width > whole.width || uint64_t{y} + size_.height > whole.height ||
        uint64_t{z} + size_.depth_or_layers > whole.depth_or_layers) {
        refuse(
            "{}: {} texels at ({}, {}, {}) do not fit in level {} of {}, which is {}; Texture::size() gives each "
            "level's size",
            call, size_, x, y, z, level_, texture, whole);
    }
}

executor::TexelWindow TextureRegion::window() const {
    return executor::window_at(texture_.image, level_, origin_.x, origin_.y, origin_.z, aspect_);
}

executor::TexelPitches TextureRegion::linear_pitches(size_t available, const TexelLayout& layout) const {
    if (texture_.layout().samples > 1) {
        refuse("{}: {} has {} samples, but only textures with 1 are copied to or from bytes; give it a resolve_target",
               call_, texture_, texture_.layout().samples);
    }
    if (format_info(format()).stencil) {
        refuse("{}: {} is {}, which is copied to or from bytes one aspect at a time; set aspect to Depth or Stencil",
               call_, texture_, format());
    }
    const size_t texel = format_info(format()).bytes;
    const uint64_t row_bytes = size_.width * texel;
    const uint64_t row_pitch = layout.bytes_per_row == 0 ? row_bytes : layout.bytes_per_row;
    const uint32_t rows = layout.rows_per_image == 0 ? size_.height : layout.rows_per_image;
    if (row_pitch < row_bytes) {
        refuse("{}: bytes_per_row is {}, but a row of {} texels of {} takes {}; 0 means rows without padding", call_,
               row_pitch, size_.width, texture_, row_bytes);
    }
    if (rows < size_.height) {
        refuse("{}: rows_per_image is {}, but {} rows of {} are copied; 0 means images without padding", call_, rows,
               size_.height, texture_);
    }
    if (empty()) return {};
    const uint64_t rows_before_last = uint64_t{size_.depth_or_layers - 1} * rows + (size_.height - 1);
    if (const uint64_t needed = saturating_multiply_add(rows_before_last, row_pitch, row_bytes); needed > available) {
        refuse("{}: {} texels of {}, which is {}, take {} bytes, but there are {}; check the size, format and layout",
               call_, size_, texture_, format(), needed, available);
    }
    return {texel, row_pitch, row_pitch * rows};
}

executor::TexelCopy TextureRegion::copy(std::span<const std::byte> from, const executor::TexelPitches& pitches,
                                        const executor::TexelWindow& to) const {
    return {.from = from,
            .from_pitches = pitches,
            .to = to,
            .texel_bytes = format_info(format()).bytes,
            .width = size_.width,
            .height = size_.height,
            .slices = size_.depth_or_layers * texture_.layout().samples};
}

executor::TexelCopy TextureRegion::copy_from(std::span<const std::byte> bytes, const TexelLayout& layout) const {
    return copy(bytes, linear_pitches(bytes.size(), layout), window());
}

executor::TexelCopy TextureRegion::copy_to(std::span<std::byte> bytes, const TexelLayout& layout) const {
    const executor::TexelWindow from = window();
    return copy(from.bytes, from.pitches, {bytes, linear_pitches(bytes.size(), layout)});
}

bool TextureRegion::overlaps(const TextureRegion& other) const {
    return &texture_ == &other.texture_ && level_ == other.level_ &&
           runs_overlap(origin_.x, size_.width, other.origin_.x, other.size_.width) &&
           runs_overlap(origin_.y, size_.height, other.origin_.y, other.size_.height) &&
           runs_overlap(origin_.z, size_.depth_or_layers, other.origin_.z, other.size_.depth_or_layers);
}

executor::TexelCopy TextureRegion::copy_to(const TextureRegion& to) const {
    if (format() != to.format() && format() != srgb_twin(to.format())) {
        refuse("{}: {} gives {}, but {} takes {}; a copy does not convert, so draw from one to the other", call_,
               texture_, format(), to.texture_, to.format());
    }
    if (texture_.layout().samples != to.texture_.layout().samples) {
        refuse("{}: {} has {} samples, but {} has {}; use a resolve_target to go from one to the other", call_,
               texture_, texture_.layout().samples, to.texture_, to.texture_.layout().samples);
    }
    if (overlaps(to)) {
        refuse("{}: the source and the destination overlap in level {} of {}; copy through another texture", call_,
               level_, texture_);
    }
    const executor::TexelWindow from = window();
    return copy(from.bytes, from.pitches, to.window());
}

ContentUse TextureRegion::use(ContentUse::Action action) const {
    return {action, &texture_, {level_, 1, origin_.z, empty() ? 0 : size_.depth_or_layers, aspect_}, call_.function};
}

}  // namespace tessera::detail
