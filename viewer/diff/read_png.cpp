#include "viewer/diff/read_png.hpp"

#include <png.h>

#include <memory>
#include <string>
#include <tessera/core/limits.hpp>
#include <tessera/error.hpp>

namespace tessera::diff {

Image read_png(const std::filesystem::path& path) {
    const auto failure = [&](const std::string& cause) { return Error("cannot read " + path.string() + ": " + cause); };
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    const std::unique_ptr<png_image, decltype(&png_image_free)> release(&png, png_image_free);
    if (png_image_begin_read_from_file(&png, path.c_str()) == 0) throw failure(png.message);
    if (png.width > limits::texture_size || png.height > limits::texture_size)
        throw failure("it has more than " + std::to_string(limits::texture_size) + " pixels on a side");

    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Image image{png.width, png.height, Format::Rgba8Unorm, std::vector<uint8_t>(size_t{4} * png.width * png.height)};
    if (png_image_finish_read(&png, nullptr, image.bytes.data(), 0, nullptr) == 0) throw failure(png.message);
    return image;
}

}  // namespace tessera::diff
