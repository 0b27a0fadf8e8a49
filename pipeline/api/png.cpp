// Encodes PNG (https://www.w3.org/TR/png/): every row Paeth-filtered, then deflated at the quickest level.
#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <span>
#include <tessera/image.hpp>
#include <tessera/replace_file.hpp>

#include "pipeline/api/message.hpp"

namespace tessera {

using detail::refuse;

namespace {

constexpr std::array<uint8_t, 8> signature{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
constexpr uint32_t largest_number = INT32_MAX;  ///< For a side, and for a chunk's length.
constexpr uint8_t paeth_filter = 4;

bool is_bgra(Format format) { return format == Format::Bgra8Unorm || format == Format::Bgra8UnormSrgb; }

void check_image(const Image& image) {
    using enum Format;
    if (image.format != Rgba8Unorm && image.format != Rgba8UnormSrgb && image.format != R8Unorm &&
        !is_bgra(image.format)) {
        refuse("PNG: the image is {}, but must be Rgba8, Bgra8 or R8Unorm; draw it into one of those", image.format);
    }
    if (std::min(image.width, image.height) == 0 || std::max(image.width, image.height) > largest_number) {
        refuse("PNG: the image is {}x{}, but each side must be 1 to {}; set its width and height", image.width,
               image.height, largest_number);
    }
    if (const uint64_t size = uint64_t{image.width} * image.height * format_info(image.format).bytes;
        image.bytes.size() != size) {
        refuse("PNG: the image has {} bytes, but {}x{} pixels of {} take {}; its rows have no padding",
               image.bytes.size(), image.width, image.height, image.format, size);
    }
}

/// In 16 bits and without branches, so that the compiler can filter many bytes at once.
uint8_t paeth(int16_t left, int16_t above, int16_t corner) {
    const auto magnitude = [](int16_t value) { return std::max(value, int16_t(-value)); };
    const int16_t from_left = magnitude(int16_t(above - corner));
    const int16_t from_above = magnitude(int16_t(left - corner));
    const int16_t from_corner = magnitude(int16_t(left + above - 2 * corner));
    const int16_t other = from_above <= from_corner ? above : corner;
    return uint8_t(from_left <= std::min(from_above, from_corner) ? left : other);
}

void filter_row(const uint8_t* row, const uint8_t* above, size_t size, size_t pixel, uint8_t* out) {
    for (size_t i = 0; i < pixel; ++i) out[i] = uint8_t(row[i] - above[i]);
    for (size_t i = pixel; i < size; ++i) out[i] = uint8_t(row[i] - paeth(row[i - pixel], above[i], above[i - pixel]));
}

std::vector<uint8_t> filter_rows(const Image& image) {
    const size_t pixel = format_info(image.format).bytes;
    const size_t row_size = image.width * pixel;
    const std::vector<uint8_t> zeros(row_size);
    std::vector<uint8_t> filtered((row_size + 1) * image.height);
    for (size_t y = 0; y < image.height; ++y) {
        const uint8_t* row = &image.bytes[y * row_size];
        uint8_t* out = &filtered[y * (row_size + 1)];
        *out++ = paeth_filter;
        filter_row(row, y == 0 ? zeros.data() : row - row_size, row_size, pixel, out);
        // Each channel is filtered by itself, so they can change places afterwards.
        if (!is_bgra(image.format)) continue;
        for (size_t i = 0; i < row_size; i += pixel) std::swap(out[i], out[i + 2]);
    }
    return filtered;
}

void append_number(std::vector<uint8_t>& bytes, uint32_t number) {
    for (const int shift : {24, 16, 8, 0}) bytes.push_back(uint8_t(number >> shift));
}

void append_chunk(std::vector<uint8_t>& file, std::string_view type, std::span<const uint8_t> data) {
    append_number(file, uint32_t(data.size()));
    const size_t start = file.size();
    file.insert(file.end(), type.begin(), type.end());
    file.insert(file.end(), data.begin(), data.end());
    append_number(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

void append_header(std::vector<uint8_t>& file, const Image& image) {
    constexpr uint8_t bit_depth = 8;
    constexpr uint8_t grey = 0;
    constexpr uint8_t color_and_alpha = 6;
    std::vector<uint8_t> header;
    append_number(header, image.width);
    append_number(header, image.height);
    header.insert(header.end(), {bit_depth, image.format == Format::R8Unorm ? grey : color_and_alpha, 0, 0, 0});
    append_chunk(file, "IHDR", header);
}

void append_pixels(std::vector<uint8_t>& file, std::span<const uint8_t> filtered) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const size_t room = libdeflate_zlib_compress_bound(compressor.get(), filtered.size());
    const auto stream = std::make_unique_for_overwrite<uint8_t[]>(room);
    const size_t size =
        libdeflate_zlib_compress(compressor.get(), filtered.data(), filtered.size(), stream.get(), room);
    for (size_t start = 0; start < size; start += largest_number) {
        append_chunk(file, "IDAT", {&stream[start], std::min<size_t>(size - start, largest_number)});
    }
}

}  // namespace

std::vector<uint8_t> encode_png(const Image& image) {
    check_image(image);
    std::vector<uint8_t> file(signature.begin(), signature.end());
    append_header(file, image);
    append_pixels(file, filter_rows(image));
    append_chunk(file, "IEND", {});
    return file;
}

void write_png(const std::filesystem::path& path, const Image& image) { replace_file(path, encode_png(image)); }

}  // namespace tessera
