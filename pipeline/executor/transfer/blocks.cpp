#include "pipeline/executor/transfer/blocks.hpp"

#include <cstring>

#include "pipeline/executor/transfer/bc/block.hpp"

namespace tessera::executor {

namespace {

/// Enough to outweigh waking a thread.
constexpr size_t blocks_per_task = 2048;

/// The blocks side by side that give `width` by `height` texels, which is at most one block high.
struct BlockRow {
    const std::byte* blocks;
    size_t block_bytes;
    std::byte* texels;
    size_t row_pitch;
    uint32_t width;
    uint32_t height;
};

template <auto decode>
void decode_row(const BlockRow& row) {
    const std::byte* block = row.blocks;
    for (uint32_t x = 0; x < row.width; x += block_side, block += row.block_bytes) {
        const auto texels = decode(block);
        constexpr size_t texel = sizeof texels[0];
        const auto copy = [&](size_t columns, size_t rows) {
            for (size_t y = 0; y < rows; ++y) {
                std::memcpy(row.texels + y * row.row_pitch + x * texel, &texels[block_side * y], columns * texel);
            }
        };
        // A whole block's size is spelt out so that its copy compiles to plain moves.
        if (row.width - x >= block_side && row.height == block_side) {
            copy(block_side, block_side);
        } else {
            copy(std::min(row.width - x, block_side), row.height);
        }
    }
}

using RowDecoder = void (*)(const BlockRow&);

RowDecoder row_decoder(Format format) {
    switch (format) {
        case Format::Bc1RgbUnorm:
        case Format::Bc1RgbUnormSrgb: return decode_row<bc::decode_bc1_rgb>;
        case Format::Bc1RgbaUnorm:
        case Format::Bc1RgbaUnormSrgb: return decode_row<bc::decode_bc1_rgba>;
        case Format::Bc2RgbaUnorm:
        case Format::Bc2RgbaUnormSrgb: return decode_row<bc::decode_bc2>;
        case Format::Bc3RgbaUnorm:
        case Format::Bc3RgbaUnormSrgb: return decode_row<bc::decode_bc3>;
        case Format::Bc4RUnorm: return decode_row<bc::decode_bc4_unorm>;
        case Format::Bc4RSnorm: return decode_row<bc::decode_bc4_snorm>;
        case Format::Bc5RgUnorm: return decode_row<bc::decode_bc5_unorm>;
        case Format::Bc5RgSnorm: return decode_row<bc::decode_bc5_snorm>;
        case Format::Bc6hRgbUfloat: return decode_row<bc::decode_bc6h_ufloat>;
        case Format::Bc6hRgbFloat: return decode_row<bc::decode_bc6h_float>;
        case Format::Bc7RgbaUnorm:
        case Format::Bc7RgbaUnormSrgb: return decode_row<bc::decode_bc7>;
        default: return nullptr;
    }
}

/// How much of a stretch lies below `limit`.
uint32_t length_below(uint32_t limit, uint32_t start, uint32_t length) {
    return start < limit ? std::min(length, limit - start) : 0;
}

}  // namespace

void decode_blocks(Workers& workers, const ImageRegion& region) {
    const ImageMemory& image = *region.image;
    const Format format = image.layout.format;
    const RowDecoder decode = row_decoder(format);
    if (decode == nullptr) return;
    const Surface from = image.surface(region.level, 0, format);
    const Surface to = image.decoded().surface(region.level, 0, format_info(format).decoded);
    const uint32_t left = region.origin[0] / block_side, top = region.origin[1] / block_side;
    const uint32_t width = length_below(to.width, left * block_side, region.size[0]);
    const uint32_t height = length_below(to.height, top * block_side, region.size[1]);
    const uint32_t layers = length_below(image.layout.layers_at(region.level), region.origin[2], region.size[2]);
    if (width == 0) return;
    const size_t rows = blocks_in(height);
    const size_t rows_per_task = std::max<size_t>(blocks_per_task / blocks_in(width), 1);
    for_each_stretch(workers, rows * layers, rows_per_task, [&](size_t first, size_t count) {
        for (size_t i = first; i < first + count; ++i) {
            const size_t layer = region.origin[2] + i / rows;
            const auto row = uint32_t(i % rows);
            decode({from.at(left, top + row) + layer * from.layer_pitch, format_info(format).bytes,
                    to.at(left * block_side, (top + row) * block_side) + layer * to.layer_pitch, to.row_pitch, width,
                    std::min(height - row * block_side, block_side)});
        }
    });
}

void decode_zeros(const ImageMemory& image) {
    const RowDecoder decode = row_decoder(image.layout.format);
    if (decode == nullptr) return;
    const ImageMemory copy = image.decoded();
    const std::span<std::byte> texels = copy.bytes.first(copy.layout.byte_count());
    const std::span<std::byte> first = texels.first(format_info(copy.layout.format).bytes);
    decode({.blocks = image.bytes.data(),
            .block_bytes = 0,
            .texels = first.data(),
            .row_pitch = 0,
            .width = 1,
            .height = 1});
    if (std::ranges::count(first, std::byte{0}) == std::ssize(first)) return;
    for (size_t done = first.size(); done < texels.size(); done *= 2) {
        std::memcpy(&texels[done], texels.data(), std::min(done, texels.size() - done));
    }
}

}  // namespace tessera::executor
