#include "viewer/diff/compare.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <tessera/error.hpp>

namespace tessera::diff {

namespace {

std::string size_of(const Image& image) { return std::to_string(image.width) + "x" + std::to_string(image.height); }

/// 65535 / 255.
constexpr int wide_step = 257;

using Channels = std::array<int, 4>;

bool is_wide(const Image& image) { return image.format == Format::Rgba16Unorm; }

void check_comparable(const Image& image) {
    if (image.format != Format::Rgba8Unorm && image.format != Format::Rgba8UnormSrgb && !is_wide(image)) {
        throw Error("cannot compare a picture in " + std::string(format_info(image.format).name) + "; use Rgba8Unorm");
    }
    if (image.bytes.size() != size_t{format_info(image.format).bytes} * image.width * image.height) {
        throw Error("a " + size_of(image) + " picture cannot have " + std::to_string(image.bytes.size()) + " bytes");
    }
}

/// Out of 65535.
Channels channels_at(const Image& image, size_t pixel) {
    if (!is_wide(image)) {
        const uint8_t* rgba = &image.bytes[4 * pixel];
        return {rgba[0] * wide_step, rgba[1] * wide_step, rgba[2] * wide_step, rgba[3] * wide_step};
    }
    std::array<uint16_t, 4> rgba{};
    std::memcpy(rgba.data(), &image.bytes[8 * pixel], 8);
    return {rgba[0], rgba[1], rgba[2], rgba[3]};
}

std::array<uint8_t, 4> marked(int difference) { return {uint8_t(160 + difference * 95 / 65535), 0, 0, 255}; }

std::array<uint8_t, 4> dimmed(const Channels& rgba) {
    const auto grey = uint8_t((rgba[0] + rgba[1] + rgba[2]) / wide_step * (rgba[3] / wide_step) / (3 * 255 * 3));
    return {grey, grey, grey, 255};
}

}  // namespace

Difference compare(const Image& expected, const Image& actual, int tolerance) {
    check_comparable(expected);
    check_comparable(actual);
    if (expected.width != actual.width || expected.height != actual.height) {
        throw Error(describe_sizes(expected, actual));
    }

    const size_t count = size_t{expected.width} * expected.height;
    Difference result{
        .picture = {expected.width, expected.height, Format::Rgba8Unorm, std::vector<uint8_t>(4 * count)}};
    for (size_t pixel = 0; pixel < count; ++pixel) {
        const Channels wanted = channels_at(expected, pixel);
        const Channels got = channels_at(actual, pixel);
        int largest = 0;
        for (size_t c = 0; c < 4; ++c) largest = std::max(largest, std::abs(wanted[c] - got[c]));
        result.largest = std::max(result.largest, largest);
        const bool differs = largest > tolerance * wide_step;
        std::ranges::copy(differs ? marked(largest) : dimmed(wanted), &result.picture.bytes[4 * pixel]);
        if (differs && result.pixels++ == 0) {
            result.first_x = uint32_t(pixel % expected.width);
            result.first_y = uint32_t(pixel / expected.width);
        }
    }
    if (is_wide(expected) || is_wide(actual)) {
        result.full = 65535;
    } else {
        result.largest /= wide_step;
    }
    return result;
}

std::string describe(const Difference& difference) {
    using std::to_string;
    const std::string amount = to_string(difference.largest) + " of " + to_string(difference.full);
    if (difference.pixels == 0) {
        return difference.largest == 0 ? "no pixels differ" : "no pixels differ by more than " + amount;
    }
    return to_string(difference.pixels) + (difference.pixels == 1 ? " pixel differs" : " pixels differ") +
           ", by up to " + amount + "; the first is at (" + to_string(difference.first_x) + ", " +
           to_string(difference.first_y) + ")";
}

std::string describe_sizes(const Image& expected, const Image& actual) {
    return "the picture is " + size_of(actual) + ", but " + size_of(expected) + " was expected";
}

bool is_blank(const Image& image) {
    const size_t pixel = std::min<size_t>(format_info(image.format).bytes, image.bytes.size());
    return std::equal(image.bytes.begin() + ptrdiff_t(pixel), image.bytes.end(), image.bytes.begin());
}

}  // namespace tessera::diff
