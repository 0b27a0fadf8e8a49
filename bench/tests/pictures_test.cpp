#include "bench/pictures.hpp"

#include <doctest/doctest.h>

namespace tessera::bench {

namespace {

Image pair_of_pixels(std::vector<uint8_t> bytes) { return {.width = 2, .height = 1, .bytes = std::move(bytes)}; }

TEST_CASE("opaque alpha does not dilute a difference in colour, nor equal colours one in alpha") {
    const Image picture = pair_of_pixels({10, 20, 30, 255, 40, 50, 60, 255});
    CHECK(mean_difference(picture, picture) == 0);
    CHECK(mean_difference(picture, pair_of_pixels({16, 14, 30, 255, 40, 50, 66, 255})) == 3);
    CHECK(mean_difference(picture, pair_of_pixels({10, 20, 30, 245, 40, 50, 60, 255})) == 5);
}

TEST_CASE("within one pixel, a thicker line matches, but not one that is missing from either picture") {
    const auto row = [](std::initializer_list<uint8_t> greys) {
        Image picture{.width = uint32_t(greys.size()), .height = 1};
        for (const uint8_t grey : greys) picture.bytes.insert(picture.bytes.end(), {grey, grey, grey, 255});
        return picture;
    };
    const Image thin = row({0, 100, 0, 0, 0});
    const Image thick = row({0, 100, 100, 0, 0});
    const Image none = row({0, 0, 0, 0, 0});
    CHECK(mean_difference(thin, thick, Match::InPlace) == 20);
    CHECK(mean_difference(thin, thick, Match::WithinOnePixel) == 0);
    CHECK(mean_difference(thin, none, Match::WithinOnePixel) == 20);
    CHECK(mean_difference(none, thin, Match::WithinOnePixel) == 20);
}

TEST_CASE("a picture of one colour is blank") {
    CHECK(is_blank(pair_of_pixels({10, 20, 30, 255, 10, 20, 30, 255})));
    CHECK_FALSE(is_blank(pair_of_pixels({10, 20, 30, 255, 10, 20, 30, 254})));
}

}  // namespace

}  // namespace tessera::bench
