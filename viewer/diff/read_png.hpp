#pragma once

#include <filesystem>
#include <tessera/image.hpp>

namespace tessera::diff {

/// The stored values of any kind of PNG, as Rgba8Unorm or, if it has 16 bits, Rgba16Unorm. Gamma values and colour
/// profiles are ignored. Throws Error, naming the file and the cause.
Image read_png(const std::filesystem::path& path);

}  // namespace tessera::diff
