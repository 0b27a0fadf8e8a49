#include "viewer/diff/compare.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <tessera/error.hpp>

namespace tessera::diff {

namespace {

std::string size_of(const Image& image) { return std::to_string(image.width) + "x" + std::to_string(image.height); }

void check_comparable(const Image& image) {
    if (image.format != Format::Rgba8Unorm && image.format != Format::Rgba8UnormSrgb)
        throw Error("cannot compare a picture in " + std::string(format_info(image.format).name) + "; use Rgba8Unorm");
    if (image.bytes.size() != size_t{4} * image.width * image.height)
        throw Error("a " + size_of(image) + " picture cannot have " + std::to_string(image.bytes.size()) + " bytes");
}

std::array<uint8_t, 4> marked(int difference) { return {uint8_t(160 + difference * 95 / 255), 0, 0, 255}; }

std::array<uint8_t, 4> dimmed(const uint8_t* rgba) {
    const auto grey = uint8_t((rgba[0] + rgba[1] + rgba[2]) * rgba[3] / (3 * 255 * 3));
    return {grey, grey, grey, 255};
}

}  // namespace

Difference compare(const Image& expected, const Image& actual, int tolerance) {
    check_comparable(expected);
    check_comparable(actual);
    if (expected.width != actual.width || expected.height != actual.height)
        throw Error("the picture is " + size_of(actual) + ", but " + size_of(expected) + " was expected");

    Difference result{.picture = expected};
    for (size_t at = 0; at < expected.bytes.size(); at += 4) {
        int largest = 0;
        for (size_t c = at; c < at + 4; ++c) largest = std::max(largest, std::abs(expected.bytes[c] - actual.bytes[c]));
        result.largest = std::max(result.largest, largest);
        const bool differs = largest > tolerance;
        std::ranges::copy(differs ? marked(largest) : dimmed(&expected.bytes[at]), &result.picture.bytes[at]);
        if (differs && result.pixels++ == 0) {
            result.first_x = uint32_t(at / 4 % expected.width);
            result.first_y = uint32_t(at / 4 / expected.width);
        }
    }
    return result;
}

std::string describe(const Difference& difference) {
    using std::to_string;
    if (difference.pixels == 0) return "no pixels differ";
    return to_string(difference.pixels) + (difference.pixels == 1 ? " pixel differs" : " pixels differ") +
           ", by up to " + to_string(difference.largest) + " of 255; the first is at (" +
           to_string(difference.first_x) + ", " + to_string(difference.first_y) + ")";
}

bool is_blank(const Image& image) {
    const size_t pixel = std::min<size_t>(format_info(image.format).bytes, image.bytes.size());
    return std::equal(image.bytes.begin() + ptrdiff_t(pixel), image.bytes.end(), image.bytes.begin());
}

}  // namespace tessera::diff
