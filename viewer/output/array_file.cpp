#include "output/array_file.hpp"

#include <fmt/core.h>
#include <spng.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <tessera/error.hpp>

namespace tessera::viewer {
namespace {

static_assert(std::endian::native == std::endian::little, "both headers say that the numbers are little-endian");

enum class RowOrder : uint8_t { TopFirst, BottomFirst };

bool is_vector(const Image& image) { return image.format == Format::Rgba32Float; }

std::vector<uint8_t> with_header(const std::string& header, const Image& image, RowOrder order) {
    const size_t pixel = is_vector(image) ? 12 : 4;
    const size_t stride = format_info(image.format).bytes;
    std::vector<uint8_t> file(header.size() + pixel * image.width * image.height);
    uint8_t* out = std::ranges::copy(header, file.data()).out;
    for (size_t y = 0; y < image.height; ++y, out += pixel * image.width) {
        const uint8_t* row =
            &image.bytes[(order == RowOrder::TopFirst ? y : image.height - 1 - y) * stride * image.width];
        if (is_vector(image)) {
            for (size_t x = 0; x < image.width; ++x) std::memcpy(out + 12 * x, row + 16 * x, 12);
        } else {
            std::memcpy(out, row, pixel * image.width);
        }
    }
    return file;
}

/// Version 1.0 of numpy.lib.format, padded so that the data starts at a multiple of 64 bytes.
std::vector<uint8_t> encode_npy(const Image& image) {
    // The magic string, the version, and the length of the rest.
    constexpr std::string_view start("\x93NUMPY\x01\x00\x76\x00", 10);
    const std::string fields = fmt::format("{{'descr': '<{}4', 'fortran_order': False, 'shape': ({}, {}{}), }}",
                                           image.format == Format::R32Uint ? 'u' : 'f', image.height, image.width,
                                           is_vector(image) ? ", 3" : "");
    return with_header(std::string(start) + fmt::format("{:117}\n", fields), image, RowOrder::TopFirst);
}

std::vector<uint8_t> encode_pfm(const Image& image) {
    return with_header(fmt::format("P{}\n{} {}\n-1.0\n", is_vector(image) ? 'F' : 'f', image.width, image.height),
                       image, RowOrder::BottomFirst);
}

std::vector<uint16_t> narrowed(const Image& image) {
    std::vector<uint16_t> values(size_t{image.width} * image.height);
    for (size_t i = 0; i < values.size(); ++i) {
        uint32_t value = 0;
        std::memcpy(&value, &image.bytes[4 * i], 4);
        if (value > UINT16_MAX) throw Error(fmt::format("id {} is too large for a PNG: write a .npy file", value));
        values[i] = uint16_t(value);
    }
    return values;
}

std::vector<uint8_t> encode_grey_png(const Image& image) {
    const std::vector<uint16_t> values = narrowed(image);
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    const auto check = [](int status) {
        if (status != 0) throw Error(fmt::format("cannot encode the ids: {}", spng_strerror(status)));
    };
    spng_ihdr header{image.width, image.height, 16, SPNG_COLOR_TYPE_GRAYSCALE, 0, 0, 0};
    check(spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1));
    check(spng_set_option(encoder.get(), SPNG_IMG_COMPRESSION_LEVEL, 1));
    check(spng_set_option(encoder.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING));
    check(spng_set_ihdr(encoder.get(), &header));
    check(spng_encode_image(encoder.get(), values.data(), 2 * values.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
    size_t size = 0;
    int status = 0;
    const std::unique_ptr<uint8_t, void (*)(void*)> file(
        static_cast<uint8_t*>(spng_get_png_buffer(encoder.get(), &size, &status)), std::free);
    check(status);
    return {file.get(), file.get() + size};
}

}  // namespace

std::vector<uint8_t> encode_array(const Image& image, std::string_view extension) {
    if (extension == ".pfm") return encode_pfm(image);
    return extension == ".png" ? encode_grey_png(image) : encode_npy(image);
}

}  // namespace tessera::viewer
