#pragma once

#include <filesystem>
#include <string_view>
#include <tessera/image.hpp>

namespace tessera::viewer {

/// Writes `folder`/`stem`-0001.png, or with the first higher number that is free, and gives the path. It replaces no
/// file, not even one that another program makes meanwhile. Throws Error, and then leaves nothing behind.
std::filesystem::path save_screenshot(const Image& image, const std::filesystem::path& folder, std::string_view stem);

}  // namespace tessera::viewer
