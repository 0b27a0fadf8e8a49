#include "canvas/atlas.hpp"

#include <bit>

namespace tessera::canvas {

namespace {

/// A field rounds off corners by a part of a texel, so larger text gets a finer one.
constexpr int resolutions[] = {32, 128, 512};

uint32_t resolution_for(double pixels_per_em) {
    constexpr double most_pixels_per_texel = 1.5;
    uint32_t level = 0;
    while (level + 1 < std::size(resolutions) && pixels_per_em > resolutions[level] * most_pixels_per_texel) ++level;
    return level;
}

void append_footprints(const Bitmap& field, std::vector<uint32_t>& words) {
    const auto texel = [&](int x, int y) -> uint32_t { return field.at({x, y}); };
    for (int y = 0; y < field.size.y; ++y) {
        for (int x = 0; x < field.size.x; ++x) {
            words.push_back(texel(x, y) | texel(x + 1, y) << 8 | texel(x, y + 1) << 16 | texel(x + 1, y + 1) << 24);
        }
    }
}

void measure_ink(const Bitmap& field, std::span<float> ink) {
    std::array<uint32_t, 256> texels_by_value{};
    for (const uint8_t value : field.texels) ++texels_by_value[value];
    for (size_t width = 1; width < ink.size(); ++width) {
        for (int value = 0; value < 256; ++value) {
            const float depth = float((value - field_edge) * field_spread) / field_edge;
            ink[width] += float(texels_by_value[value]) * std::clamp(0.5F + depth / float(width), 0.0F, 1.0F);
        }
    }
}

}  // namespace

double Atlas::Entry::opacity(double texels_per_pixel) const {
    constexpr size_t faithful = 2;
    if (texels_per_pixel <= faithful || ink[faithful] == 0) return 1;
    const size_t below = std::min(size_t(texels_per_pixel), ink.size() - 2);
    const double given = ink[below] + (ink[below + 1] - ink[below]) * (texels_per_pixel - double(below));
    return std::min(ink[faithful] / given, 1.0);
}

const Atlas::Entry& Atlas::find(Face& face, uint32_t glyph, double pixels_per_em) {
    const uint32_t level = resolution_for(pixels_per_em);
    const uint64_t key = uint64_t{face.serial()} << 32 | (glyph * std::size(resolutions) + level);
    if (const auto found = entries_.find(key); found != entries_.end()) return found->second;

    const Bitmap field = face.distance_field(glyph, resolutions[level]);
    Entry entry{uint32_t(words_.size()), resolutions[level], field.size, field.corner};
    measure_ink(field, entry.ink);
    append_footprints(field, words_);
    return entries_[key] = entry;
}

BufferSlice Atlas::upload(const Device& device) {
    const size_t bytes = std::span(words_).size_bytes();
    if (!buffer_ || buffer_.size() < bytes) {
        buffer_ =
            device.create_buffer({.size = std::bit_ceil(bytes), .usage = BufferUsage::Storage, .label = "glyph atlas"});
        uploaded_ = 0;
    }
    if (uploaded_ < words_.size()) {
        device.queue().write_buffer(buffer_, uploaded_ * sizeof(uint32_t), std::span(words_).subspan(uploaded_));
    }
    uploaded_ = words_.size();
    return buffer_.slice(0, bytes);
}

void Atlas::trim() {
    constexpr size_t spare_words = size_t{8} << 20;
    // The limit leaves room for what a frame needs, so that a large frame does not make its glyphs over and over.
    if (first_frame_ == 0) first_frame_ = words_.size();
    if (words_.size() > first_frame_ + spare_words) *this = {};
}

}  // namespace tessera::canvas
