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
                             const Call& call, Unit unit)
    : texture_(texture),
      image_(unit == Texels ? texture.image.decoded() : texture.image),
      level_(location.mip_level),
      origin_(location.origin),
      aspect_(location.aspect),
      call_(call) {
    texture.check_level(level_, call);
    texture.check_aspect(aspect_, call);
    const auto [x, y, z] = origin_;
    const Extent whole = texture.size(level_);
    size_ = size.value_or(Extent{rest_of(whole.width, x), rest_of(whole.height, y), rest_of(whole.depth_or_layers, z)});
    if (format_info(format()).compressed()) fit_to_blocks();
    if (uint64_t{x} + size_.width > whole.width || uint64_t{y} + size_.height > whole.height ||
        uint64_t{z} + size_.depth_or_layers > whole.depth_or_layers) {
        refuse(
            "{}: {} texels at ({}, {}, {}) do not fit in level {} of {}, which is {}; Texture::size() gives each "
            "level's size",
            call, size_, x, y, z, level_, texture, whole);
    }
}

/// A size that was rounded up to the blocks at the level's edge is cut back to the texels.
void TextureRegion::fit_to_blocks() {
    using executor::block_side;
    const Extent whole = texture_.size(level_), given = size_;
    const auto fit = [&](uint32_t start, uint32_t& length, uint32_t edge) {
        const uint64_t end = uint64_t{start} + length;
        if (start % block_side != 0 || (end % block_side != 0 && end != edge)) {
            refuse(
                "{}: {} texels at ({}, {}, {}) cut through the 4x4 blocks of {}, which is {}; start at multiples of 4, "
                "and end at one or at the edge of level {}, which is {}",
                call_, given, origin_.x, origin_.y, origin_.z, texture_, format(), level_, whole);
        }
        if (start < edge && end == uint64_t{executor::blocks_in(edge)} * block_side) length = edge - start;
    };
    fit(origin_.x, size_.width, whole.width);
    fit(origin_.y, size_.height, whole.height);
}

Extent TextureRegion::stored_size() const {
    if (!format_info(format()).compressed()) return size_;
    return {executor::blocks_in(size_.width), executor::blocks_in(size_.height), size_.depth_or_layers};
}

executor::ImageRegion TextureRegion::box() const {
    return {
        &texture_.image, level_, {origin_.x, origin_.y, origin_.z}, {size_.width, size_.height, size_.depth_or_layers}};
}

executor::TexelWindow TextureRegion::window() const {
    return executor::window_at(image_, level_, origin_.x, origin_.y, origin_.z, aspect_);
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
    const Extent stored = stored_size();
    const std::string_view units = format_info(format()).compressed() ? "blocks" : "texels";
    const uint64_t row_bytes = stored.width * texel;
    const uint64_t row_pitch = layout.bytes_per_row == 0 ? row_bytes : layout.bytes_per_row;
    const uint32_t rows = layout.rows_per_image == 0 ? stored.height : layout.rows_per_image;
    if (row_pitch < row_bytes) {
        refuse("{}: bytes_per_row is {}, but a row of {} {} of {} takes {}; 0 means rows without padding", call_,
               row_pitch, stored.width, units, texture_, row_bytes);
    }
    if (rows < stored.height) {
        refuse("{}: rows_per_image is {}, but {} rows of {} are copied; 0 means images without padding", call_, rows,
               stored.height, texture_);
    }
    if (empty()) return {};
    const uint64_t rows_before_last = uint64_t{size_.depth_or_layers - 1} * rows + (stored.height - 1);
    if (const uint64_t needed = saturating_multiply_add(rows_before_last, row_pitch, row_bytes); needed > available) {
        refuse("{}: {} texels of {}, which is {}, take {} bytes, but there are {}; check the size, format and layout",
               call_, size_, texture_, format(), needed, available);
    }
    return {texel, row_pitch, row_pitch * rows};
}

TextureCopy TextureRegion::copy(std::span<const std::byte> from, const executor::TexelPitches& pitches,
                                const executor::TexelWindow& to, const executor::ImageRegion& written) const {
    return {{.from = from,
             .from_pitches = pitches,
             .to = to,
             .texel_bytes = format_info(format()).bytes,
             .width = stored_size().width,
             .height = stored_size().height,
             .slices = size_.depth_or_layers * texture_.layout().samples},
            written};
}

TextureCopy TextureRegion::copy_from(std::span<const std::byte> bytes, const TexelLayout& layout) const {
    return copy(bytes, linear_pitches(bytes.size(), layout), window(), box());
}

TextureCopy TextureRegion::copy_to(std::span<std::byte> bytes, const TexelLayout& layout) const {
    const executor::TexelWindow from = window();
    return copy(from.bytes, from.pitches, {bytes, linear_pitches(bytes.size(), layout)});
}

bool TextureRegion::overlaps(const TextureRegion& other, uint32_t margin) const {
    // Moving the other run on, in place of this one's start back, keeps the numbers from going below zero.
    const auto meet = [](uint64_t first, uint64_t count, uint64_t reach, uint64_t other_first, uint64_t other_count) {
        return runs_overlap(first, count + 2 * reach, other_first + reach, other_count);
    };
    return &texture_ == &other.texture_ && level_ == other.level_ &&
           meet(origin_.x, size_.width, margin, other.origin_.x, other.size_.width) &&
           meet(origin_.y, size_.height, margin, other.origin_.y, other.size_.height) &&
           meet(origin_.z, size_.depth_or_layers, texture_.layout().volume ? margin : 0, other.origin_.z,
                other.size_.depth_or_layers);
}

TextureCopy TextureRegion::copy_to(const TextureRegion& to) const {
    if (format() != to.format() && format() != srgb_twin(to.format())) {
        refuse("{}: {} gives {}, but {} takes {}; a copy does not convert, so use blit_texture()", call_, texture_,
               format(), to.texture_, to.format());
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
    return copy(from.bytes, from.pitches, to.window(), to.box());
}

ContentUse TextureRegion::use(ContentUse::Action action) const {
    return {action, &texture_, {level_, 1, origin_.z, empty() ? 0 : size_.depth_or_layers, aspect_}, call_.function};
}

}  // namespace tessera::detail
