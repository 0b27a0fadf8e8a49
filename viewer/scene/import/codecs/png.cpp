// PNG (https://www.w3.org/TR/png/). spng reads every kind, but inflates row by row with zlib. The kinds that nearly all
// textures have are inflated at once by libdeflate and unfiltered here, in less than half the time.
#include <libdeflate.h>
#include <spng.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "scene/import/codecs/codecs.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::codecs {
namespace {

/// Four channels, wide enough for their sums and differences.
using Channels = int16_t __attribute__((vector_size(16)));
using Packed = uint8_t __attribute__((vector_size(16)));
using Words = uint32_t __attribute__((vector_size(16)));

enum class RowFilter : uint8_t { None, Sub, Up, Average, Paeth };

/// Filters treat each channel by itself, so grey can be spread before they are undone. Reads four bytes.
template <size_t count>
Channels load_pixel(const uint8_t* bytes) {
    uint32_t word = 0;
    std::memcpy(&word, bytes, sizeof(word));
    if constexpr (count < 3) word = (word & 0xFF) * 0x010101 | (word & 0xFF00) << 16;
    return Channels(
        __builtin_shufflevector(Packed(Words{word}), Packed{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}

template <size_t count>
void store_pixel(Channels channels, uint8_t* out) {
    using Half = uint8_t __attribute__((vector_size(8)));
    using HalfWords = uint32_t __attribute__((vector_size(8)));
    const uint32_t word = HalfWords(__builtin_convertvector(channels, Half))[0] | (count % 2 == 1 ? 0xFF000000 : 0);
    std::memcpy(out, &word, sizeof(word));
}

/// Paeth's choice in the form that stb_image has, in which few steps wait for `left`.
Channels paeth_prediction(Channels left, Channels above, Channels corner) {
    const Channels threshold = corner + corner + corner - above - left;
    const Channels low = left < above ? left : above;
    const Channels high = left > above ? left : above;
    return threshold > low ? (high > threshold ? corner : low) : high;
}

template <size_t count>
void unfilter_pixels(const uint8_t* in, const uint8_t* previous, size_t width, uint8_t* out, auto predict) {
    Channels left{};
    Channels corner{};
    for (size_t x = 0; x < width; ++x) {
        const Channels above = load_pixel<4>(previous + 4 * x);
        left = (load_pixel<count>(in + count * x) + predict(left, above, corner)) & 0xFF;
        corner = above;
        store_pixel<count>(left, out + 4 * x);
    }
}

/// `in` starts with the filter's number. Returns whether that is valid.
template <size_t count>
bool unfilter_row(const uint8_t* in, const uint8_t* previous, size_t width, uint8_t* out) {
    const auto with = [&](auto predict) {
        unfilter_pixels<count>(in + 1, previous, width, out, predict);
        return true;
    };
    switch (RowFilter(in[0])) {
        case RowFilter::None: return with([](Channels, Channels, Channels) { return Channels{}; });
        case RowFilter::Sub: return with([](Channels left, Channels, Channels) { return left; });
        case RowFilter::Up: return with([](Channels, Channels above, Channels) { return above; });
        case RowFilter::Average:
            return with([](Channels left, Channels above, Channels) { return (left + above) >> 1; });
        case RowFilter::Paeth:
            return with([](Channels a, Channels b, Channels c) { return paeth_prediction(a, b, c); });
    }
    return false;
}

/// The IDAT chunks' contents, joined. Empty if the file is cut short or has a transparent colour.
std::vector<uint8_t> plain_stream(std::span<const uint8_t> file) {
    constexpr size_t signature_size = 8;
    constexpr size_t frame_size = 12;  // A chunk's length, type and checksum. The stream has a checksum of its own.
    std::vector<uint8_t> stream;
    stream.reserve(file.size());
    for (file = file.subspan(signature_size); file.size() >= frame_size;) {
        const size_t size = uint32_t(file[0] << 24 | file[1] << 16 | file[2] << 8 | file[3]);
        const std::string_view type(reinterpret_cast<const char*>(&file[4]), 4);
        if (size > file.size() - frame_size || type == "tRNS") return {};
        if (type == "IEND") break;
        if (type == "IDAT") stream.insert(stream.end(), &file[8], &file[8 + size]);
        file = file.subspan(frame_size + size);
    }
    return stream;
}

/// For `count` channels of 8 bits, not interlaced. Returns false for whatever is amiss, and leaves that to spng.
template <size_t count>
bool decode_plain_png(std::span<const uint8_t> file, const spng_ihdr& header, Image& image) {
    const std::vector<uint8_t> stream = plain_stream(file);
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (stream.empty() || !inflater) return false;

    // The filtered rows go at the end of the image's own memory, where the finished pixels never catch up with them.
    constexpr size_t margin = 4;
    prepare(image, header.width, header.height, header.height + 2 * margin);
    const size_t filtered_row = 1 + count * header.width;
    const size_t filtered_size = filtered_row * header.height;
    uint8_t* const filtered = &image.bytes[image.bytes.size() - margin - filtered_size];
    if (libdeflate_zlib_decompress(inflater.get(), stream.data(), stream.size(), filtered, filtered_size, nullptr) !=
        LIBDEFLATE_SUCCESS) {
        return false;
    }
    const size_t row = size_t{4} * header.width;
    const std::vector<uint8_t> zeros(row);
    for (size_t y = 0; y < header.height; ++y) {
        uint8_t* const out = &image.bytes[y * row];
        const uint8_t* const previous = y == 0 ? zeros.data() : out - row;
        if (!unfilter_row<count>(filtered + y * filtered_row, previous, header.width, out)) return false;
    }
    image.bytes.resize(row * header.height);
    return true;
}

bool decode_if_plain(std::span<const uint8_t> file, const spng_ihdr& header, Image& image) {
    if (header.bit_depth != 8 || header.interlace_method != SPNG_INTERLACE_NONE) return false;
    switch (header.color_type) {
        case SPNG_COLOR_TYPE_GRAYSCALE: return decode_plain_png<1>(file, header, image);
        case SPNG_COLOR_TYPE_GRAYSCALE_ALPHA: return decode_plain_png<2>(file, header, image);
        case SPNG_COLOR_TYPE_TRUECOLOR: return decode_plain_png<3>(file, header, image);
        case SPNG_COLOR_TYPE_TRUECOLOR_ALPHA: return decode_plain_png<4>(file, header, image);
        default: return false;
    }
}

}  // namespace

void decode_png(std::span<const uint8_t> bytes, Image& image) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(spng_ctx_new(0), spng_ctx_free);
    const auto check = [](int status) {
        if (status != 0) fail("it is a broken PNG ({})", spng_strerror(status));
    };
    spng_ihdr header{};
    check(spng_set_png_buffer(decoder.get(), bytes.data(), bytes.size()));
    check(spng_get_ihdr(decoder.get(), &header));
    check_size(header.width, header.height);
    constexpr size_t best_deflate_ratio = 1032;
    if (size_t{header.width} * header.height * header.bit_depth / 8 > best_deflate_ratio * bytes.size()) {
        fail("it is a broken PNG ({} bytes cannot hold {}x{} pixels)", bytes.size(), header.width, header.height);
    }
    if (decode_if_plain(bytes, header, image)) return;
    prepare(image, header.width, header.height);
    check(spng_decode_image(decoder.get(), image.bytes.data(), image.bytes.size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
}

}  // namespace tessera::scene::codecs
