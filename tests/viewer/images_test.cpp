// Every kind of PNG and JPEG decodes to the same 8-bit RGBA.
#include "scene/import/images.hpp"

#include <spng.h>
#include <turbojpeg.h>

#include <tessera/error.hpp>

#include "support.hpp"

namespace tessera::viewer_test {
namespace {

using Bytes = std::vector<uint8_t>;

/// One row, with a gamma value that has to be ignored.
Bytes png(uint32_t width, uint8_t color_type, uint8_t bits, const Bytes& row) {
    spng_ctx* encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    spng_ihdr header{};
    header.width = width;
    header.height = 1;
    header.bit_depth = bits;
    header.color_type = color_type;
    spng_set_ihdr(encoder, &header);
    spng_set_gama(encoder, 1);
    if (color_type == SPNG_COLOR_TYPE_INDEXED) {
        spng_plte palette{2, {{10, 20, 30, 0}, {40, 50, 60, 0}}};
        spng_trns transparency{};
        transparency.n_type3_entries = 1;
        transparency.type3_alpha[0] = 99;
        spng_set_plte(encoder, &palette);
        spng_set_trns(encoder, &transparency);
    }
    REQUIRE(spng_encode_image(encoder, row.data(), row.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE) == 0);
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
    CHECK_THROWS_WITH_AS(decoded(png(16385, SPNG_COLOR_TYPE_GRAYSCALE, 8, Bytes(16385))), doctest::Contains("16385x1"),
                         Error);
    CHECK_THROWS_WITH_AS(decoded({'D', 'D', 'S', ' '}), doctest::Contains("it is DDS, and not PNG"), Error);
}

}  // namespace
}  // namespace tessera::viewer_test
