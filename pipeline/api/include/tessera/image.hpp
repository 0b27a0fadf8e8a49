// Pixels in ordinary memory, and PNG output.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <tessera/core/format.hpp>
#include <vector>

namespace tessera {

/// Rows from the top, with no padding.
struct Image {
    uint32_t width = 0;
    uint32_t height = 0;
    Format format = Format::Rgba8Unorm;
    std::vector<uint8_t> bytes{};

    bool operator==(const Image&) const = default;
};

/// Takes Rgba8, Bgra8 (linear or sRGB) and R8Unorm images, and stores their values unchanged.
std::vector<uint8_t> encode_png(const Image& image);

/// Writes the whole file or, on failure, throws Error and leaves what was at `path` as it was.
void write_png(const std::filesystem::path& path, const Image& image);

}  // namespace tessera
