#pragma once

#include <filesystem>
#include <tessera/image.hpp>

namespace tessera::diff {

/// Any kind of PNG, as Rgba8Unorm that holds sRGB with straight alpha. Throws Error, naming the file and the cause.
Image read_png(const std::filesystem::path& path);

}  // namespace tessera::diff
