#include "pipeline/executor/transfer/copy.hpp"

#include <algorithm>
#include <cstring>

namespace tessera::executor {

namespace {

/// Enough to outweigh waking a thread.
constexpr size_t bytes_per_task = size_t{512} << 10;
constexpr size_t stencil_offset = 4;

/// Null if the row does not lie wholly inside `bytes`.
template <class Byte>
Byte* row_start(std::span<Byte> bytes, const TexelPitches& pitches, const TexelCopy& copy, size_t row) {
    const size_t start = row / copy.height * pitches.slice + row % copy.height * pitches.row;
    const size_t length = (copy.width - 1) * pitches.texel + copy.texel_bytes;
    return start <= bytes.size() && length <= bytes.size() - start ? bytes.data() + start : nullptr;
}

void copy_row(const TexelCopy& copy, size_t row) {
    const std::byte* from = row_start(copy.from, copy.from_pitches, copy, row);
    std::byte* to = row_start(copy.to.bytes, copy.to.pitches, copy, row);
    if (from == nullptr || to == nullptr) return;
    const size_t from_step = copy.from_pitches.texel;
    const size_t to_step = copy.to.pitches.texel;
    const auto copy_each = [&, width = copy.width](size_t bytes) {
        for (size_t x = 0; x < width; ++x) std::memcpy(to + x * to_step, from + x * from_step, bytes);
    };
    // The sizes of stencil and depth are spelt out so that their copies compile to plain moves.
    if (from_step == copy.texel_bytes && to_step == copy.texel_bytes) {
        std::memcpy(to, from, copy.width * copy.texel_bytes);
    } else if (copy.texel_bytes == 1) {
        copy_each(1);
    } else if (copy.texel_bytes == sizeof(float)) {
        copy_each(sizeof(float));
    } else {
        copy_each(copy.texel_bytes);
    }
}

}  // namespace

Format aspect_format(Format format, Aspect aspect) {
    if (!format_info(format).stencil || aspect == Aspect::All) return format;
    return aspect == Aspect::Stencil ? Format::R8Uint : Format::Depth32Float;
}

TexelWindow window_at(const ImageMemory& image, uint32_t level, uint32_t x, uint32_t y, uint32_t layer, Aspect aspect) {
    const Surface surface = image.surface(level, layer, image.layout.format);
    const FormatInfo& format = format_info(surface.format);
    if (format.compressed()) x /= block_side, y /= block_side;
    if (x >= surface.width || y >= surface.height) return {};
    const size_t within_texel = format.stencil && aspect == Aspect::Stencil ? stencil_offset : 0;
    return {image.bytes.subspan(size_t(surface.at(x, y) - image.bytes.data()) + within_texel),
            {format.bytes, surface.row_pitch, surface.sample_pitch}};
}

void copy_texels(Workers& workers, const TexelCopy& copy) {
    const size_t row_bytes = copy.width * copy.texel_bytes;
    if (row_bytes == 0) return;
    const size_t rows_per_task = std::max<size_t>(bytes_per_task / row_bytes, 1);
    for_each_stretch(workers, size_t{copy.height} * copy.slices, rows_per_task, [&](size_t first, size_t count) {
        for (size_t row = first; row < first + count; ++row) copy_row(copy, row);
    });
}

void copy_bytes(Workers& workers, std::span<const std::byte> from, std::span<std::byte> to) {
    for_each_stretch(workers, std::min(from.size(), to.size()), bytes_per_task,
                     [&](size_t first, size_t count) { std::memcpy(&to[first], &from[first], count); });
}

void fill_bytes(Workers& workers, std::span<std::byte> bytes, uint32_t word) {
    std::array<uint32_t, 256> pattern{};
    pattern.fill(word);
    for_each_stretch(workers, bytes.size(), bytes_per_task, [&](size_t first, size_t count) {
        for (size_t done = 0; done < count; done += sizeof pattern) {
            std::memcpy(&bytes[first + done], pattern.data(), std::min(sizeof pattern, count - done));
        }
    });
}

}  // namespace tessera::executor
