// Every kind of image file decodes to the same 8-bit RGBA.
#include "scene/import/images.hpp"

#include <spng.h>
#include <turbojpeg.h>
#include <webp/encode.h>

#include <cstring>
#include <tessera/error.hpp>

#include "support.hpp"

namespace tessera::viewer_test {
namespace {

using Bytes = std::vector<uint8_t>;

struct PngLayout {
    uint32_t height = 1;
    int filters = SPNG_FILTER_CHOICE_NONE;
    uint8_t interlace = SPNG_INTERLACE_NONE;
    bool clear_black = false;
};

/// With a gamma value that has to be ignored.
Bytes png(uint32_t width, uint8_t color_type, uint8_t bits, const Bytes& rows, const PngLayout& layout = {}) {
    spng_ctx* encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(encoder, SPNG_FILTER_CHOICE, layout.filters);
    spng_ihdr header{width, layout.height, bits, color_type, 0, 0, layout.interlace};
    spng_set_ihdr(encoder, &header);
    if (spng_trns black_is_clear{}; layout.clear_black) spng_set_trns(encoder, &black_is_clear);
    spng_set_gama(encoder, 1);
    if (color_type == SPNG_COLOR_TYPE_INDEXED) {
        spng_plte palette{2, {{10, 20, 30, 0}, {40, 50, 60, 0}}};
        spng_trns transparency{};
        transparency.n_type3_entries = 1;
        transparency.type3_alpha[0] = 99;
        spng_set_plte(encoder, &palette);
        spng_set_trns(encoder, &transparency);
    }
    REQUIRE(spng_encode_image(encoder, rows.data(), rows.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE) == 0);
    size_t size = 0;
    int status = 0;
    auto* data = static_cast<uint8_t*>(spng_get_png_buffer(encoder, &size, &status));
    Bytes file(data, data + size);
    std::free(data);
    spng_ctx_free(encoder);
    return file;
}

/// 32x32 pixels of one colour.
Bytes jpeg(int format, int subsampling, const Bytes& pixel, int flags = 0) {
    Bytes pixels;
    for (int i = 0; i < 32 * 32; ++i) pixels.insert(pixels.end(), pixel.begin(), pixel.end());
    tjhandle encoder = tjInitCompress();
    unsigned char* data = nullptr;
    unsigned long size = 0;
    REQUIRE(tjCompress2(encoder, pixels.data(), 32, 0, 32, format, &data, &size, subsampling, 100, flags) == 0);
    Bytes file(data, data + size);
    tjFree(data);
    tjDestroy(encoder);
    return file;
}

Bytes decoded(const Bytes& file) { return scene::decode_image(file).bytes; }

TEST_CASE("PNG: grey, palette and 16 bits") {
    CHECK(decoded(png(1, SPNG_COLOR_TYPE_TRUECOLOR, 8, {1, 128, 3})) == Bytes{1, 128, 3, 255});
    CHECK(decoded(png(2, SPNG_COLOR_TYPE_GRAYSCALE, 1, {0x40})) == Bytes{0, 0, 0, 255, 255, 255, 255, 255});
    CHECK(decoded(png(1, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, 8, {100, 7})) == Bytes{100, 100, 100, 7});
    CHECK(decoded(png(2, SPNG_COLOR_TYPE_INDEXED, 4, {0x10})) == Bytes{40, 50, 60, 255, 10, 20, 30, 99});
    CHECK(decoded(png(1, SPNG_COLOR_TYPE_GRAYSCALE, 16, {128, 100})) == Bytes{128, 128, 128, 255});
    CHECK(decoded(png(1, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 16, {9, 0, 128, 100, 255, 255, 64, 80})) ==
          Bytes{9, 128, 255, 64});
}

/// Uneven enough to take every branch of Paeth's filter.
Bytes noise(size_t size) {
    Bytes bytes(size);
    uint32_t state = 1;
    for (uint8_t& byte : bytes) byte = uint8_t((state = state * 1664525 + 1013904223) >> 24);
    return bytes;
}

Bytes spread_to_rgba(const Bytes& values, size_t channels) {
    Bytes pixels;
    for (size_t i = 0; i < values.size(); i += channels) {
        for (size_t c = 0; c < 3; ++c) pixels.push_back(values[i + (channels < 3 ? 0 : c)]);
        pixels.push_back(channels % 2 == 0 ? values[i + channels - 1] : 255);
    }
    return pixels;
}

TEST_CASE("PNG: every filter with every number of channels, into one image that is used again and again") {
    constexpr uint8_t color_types[] = {SPNG_COLOR_TYPE_GRAYSCALE, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA,
                                       SPNG_COLOR_TYPE_TRUECOLOR, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    Image image;
    for (size_t channels = 1; channels <= 4; ++channels) {
        for (const int filter : {SPNG_FILTER_CHOICE_NONE, SPNG_FILTER_CHOICE_SUB, SPNG_FILTER_CHOICE_UP,
                                 SPNG_FILTER_CHOICE_AVG, SPNG_FILTER_CHOICE_PAETH, SPNG_FILTER_CHOICE_ALL}) {
            for (const uint32_t width : {1, 131, 2}) {
                const Bytes values = noise(width * 67 * channels);
                scene::decode_image(png(width, color_types[channels - 1], 8, values, {67, filter}), image);
                CHECK(image == Image{width, 67, Format::Rgba8UnormSrgb, spread_to_rgba(values, channels)});
            }
        }
    }
}

TEST_CASE("PNG: interlaced, and with a transparent colour") {
    const Bytes values = noise(9 * 9 * 3);
    CHECK(decoded(png(9, SPNG_COLOR_TYPE_TRUECOLOR, 8, values, {.height = 9, .interlace = SPNG_INTERLACE_ADAM7})) ==
          spread_to_rgba(values, 3));
    CHECK(decoded(png(2, SPNG_COLOR_TYPE_TRUECOLOR, 8, {0, 0, 0, 0, 0, 1}, {.clear_black = true})) ==
          Bytes{0, 0, 0, 0, 0, 0, 1, 255});
}

Bytes joined(std::initializer_list<Bytes> parts) {
    Bytes bytes;
    for (const Bytes& part : parts) bytes.insert(bytes.end(), part.begin(), part.end());
    return bytes;
}

Bytes lossless_webp(const Bytes& row) {
    uint8_t* data = nullptr;
    const size_t size = WebPEncodeLosslessRGBA(row.data(), int(row.size() / 4), 1, int(row.size()), &data);
    Bytes file(data, data + size);
    WebPFree(data);
    return file;
}

/// One pixel wide, from the bottom.
Bytes tga(uint8_t height, uint8_t bits, const Bytes& blue_green_red) {
    return joined({{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, height, 0, bits, 0}, blue_green_red});
}

TEST_CASE("WebP, TGA, BMP, GIF and PSD") {
    const Bytes two{10, 20, 30, 255, 40, 50, 60, 255};
    CHECK(decoded(lossless_webp({10, 20, 30, 128})) == Bytes{10, 20, 30, 128});
    CHECK(decoded(tga(2, 24, {60, 50, 40, 30, 20, 10})) == two);
    CHECK(decoded(tga(2, 32, {60, 50, 40, 0, 30, 20, 10, 0})) == two);
    CHECK(decoded(tga(2, 32, {60, 50, 40, 0, 30, 20, 10, 9})) == Bytes{10, 20, 30, 9, 40, 50, 60, 0});
    CHECK(decoded(joined({{'B', 'M', 62, 0, 0, 0, 0, 0, 0, 0, 54, 0, 0, 0},
                          {40, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1, 0, 24, 0},
                          Bytes(24),
                          {60, 50, 40, 0, 30, 20, 10, 0}})) == two);
    // The codes, of three bits each, are clear, 0, 1 and end.
    CHECK(decoded(joined({{'G', 'I', 'F', '8', '9', 'a', 2, 0, 1, 0, 0x80, 0, 0, 10, 20, 30, 40, 50, 60},
                          {',', 0, 0, 0, 0, 2, 0, 1, 0, 0, 2, 2, 0x44, 0x0A, 0, ';'}})) == two);
    CHECK(decoded(joined({{'8', 'B', 'P', 'S', 0, 1, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 1, 0, 0, 0, 2, 0, 8, 0, 3},
                          Bytes(14),
                          {10, 40, 20, 50, 30, 60}})) == two);
}

TEST_CASE("a panorama is linear, from Radiance or from sRGB") {
    const Folder folder;
    const auto floats_in = [&](const std::string& file) {
        const Image image = scene::read_panorama(folder.write("sky", file));
        CHECK(image.format == Format::Rgba32Float);
        std::vector<float> floats(image.bytes.size() / sizeof(float));
        std::memcpy(floats.data(), image.bytes.data(), image.bytes.size());
        return floats;
    };
    // Runs of 8 for each channel. A value is its mantissa times 2 to the power of the exponent less 136.
    const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";
    const std::string row = bytes_of(Bytes{2, 2, 0, 8, 136, 128, 136, 64, 136, 1, 136, 135});
    const std::vector<float> radiance = floats_in(header + "-Y 1 +X 8\n" + row);
    REQUIRE(radiance.size() == 32);
    CHECK(std::vector(radiance.end() - 4, radiance.end()) == std::vector<float>{64, 32, 0.5F, 1});
    CHECK_THROWS_WITH_AS(floats_in(header + "-Y 100 +X 8\n" + row + row.substr(0, 6)),
                         doctest::Contains("sky: it is a broken Radiance HDR"), Error);

    const std::vector<float> linear = floats_in(png_of({188, 10, 255, 7}));
    CHECK(linear.at(0) == doctest::Approx(0.502886));
    CHECK(linear.at(1) == doctest::Approx(0.003035));
    CHECK(linear.at(2) == doctest::Approx(1));
    CHECK(linear.at(3) == 1);
}

TEST_CASE("JPEG: colour, progressive, grey and CMYK") {
    const auto middle = [](const Bytes& file) { return pixel_at(scene::decode_image(file)); };
    CHECK_PIXEL(middle(jpeg(TJPF_RGB, TJSAMP_420, {200, 100, 50})), {200, 100, 50, 255});
    CHECK_PIXEL(middle(jpeg(TJPF_RGB, TJSAMP_444, {200, 100, 50}, TJFLAG_PROGRESSIVE)), {200, 100, 50, 255});
    CHECK_PIXEL(middle(jpeg(TJPF_GRAY, TJSAMP_GRAY, {77})), {77, 77, 77, 255});
    CHECK_PIXEL(middle(jpeg(TJPF_CMYK, TJSAMP_444, {255, 100, 0, 153})), {153, 60, 0, 255});
}

TEST_CASE("an image that is cut short, too large or of another kind is refused") {
    Bytes cut = jpeg(TJPF_RGB, TJSAMP_444, {200, 100, 50});
    cut.resize(cut.size() - 20);
    CHECK_THROWS_WITH_AS(decoded(cut), doctest::Contains("broken JPEG"), Error);
    const auto first_half = [](const Bytes& file) { return Bytes(file.data(), file.data() + file.size() / 2); };
    Bytes whole = png(500, SPNG_COLOR_TYPE_TRUECOLOR, 8, noise(1500));
    CHECK_THROWS_WITH_AS(decoded(first_half(whole)), doctest::Contains("broken PNG"), Error);
    whole[700] ^= 1;
    CHECK_THROWS_WITH_AS(decoded(whole), doctest::Contains("broken PNG"), Error);
    CHECK_THROWS_WITH_AS(decoded(first_half(lossless_webp(noise(400)))), doctest::Contains("broken WebP"), Error);
    CHECK_THROWS_WITH_AS(decoded(first_half(tga(200, 24, noise(600)))), doctest::Contains("broken TGA"), Error);
    CHECK_THROWS_WITH_AS(decoded(png(16385, SPNG_COLOR_TYPE_GRAYSCALE, 8, Bytes(16385))), doctest::Contains("16385x1"),
                         Error);
    Bytes boastful = jpeg(TJPF_GRAY, TJSAMP_GRAY, {77});
    const auto frame = std::ranges::search(boastful, Bytes{0xFF, 0xC0}).begin();
    frame[5] = frame[7] = 0x3F;  // The high bytes of its height and width.
    CHECK_THROWS_WITH_AS(decoded(boastful), doctest::Contains("cannot hold 16160x16160 pixels"), Error);
    CHECK_THROWS_WITH_AS(decoded({'D', 'D', 'S', ' '}), doctest::Contains("it is DDS, and not PNG"), Error);
}

}  // namespace
}  // namespace tessera::viewer_test
