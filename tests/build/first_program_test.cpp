// Looks at what docs/building.md's program left in the working folder when first_program.sh ran it.
#include <doctest/doctest.h>
#include <png.h>

#include <array>
#include <fstream>
#include <string>
#include <tessera/simd/isa.hpp>
#include <vector>

TEST_CASE("the first program's shaders ran on the best instruction set") {
    std::ifstream output("output.txt");
    std::string line;
    std::getline(output, line);
    const std::string best(tessera::isa_name(tessera::supported_isas().back()));
    CHECK(line == "Drew triangle.png with " + best + " shaders");
}

TEST_CASE("the first program drew its triangle") {
    using Pixel = std::array<uint8_t, 4>;
    constexpr size_t side = 512;
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    REQUIRE(png_image_begin_read_from_file(&image, "triangle.png") != 0);
    REQUIRE(image.width == side);
    REQUIRE(image.height == side);
    image.format = PNG_FORMAT_RGBA;
    std::vector<Pixel> pixels(side * side);
    REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0);

    CHECK(pixels[0] == Pixel{0, 0, 0, 255});
    // This pixel's centre is at (1, -1) / 512, where the corners weigh 0.4988, 0.2494 and 0.2518.
    CHECK(pixels[256 * side + 256] == Pixel{127, 64, 64, 255});
}
