#pragma once

#include <filesystem>
#include <string>

namespace tessera::viewer {

/// One name for all the ways to a file, whether or not it or its folders are there. Unlike weakly_canonical, it follows
/// a link to what is missing, and links after "missing/..". What cannot be followed is left to fail when it is used.
std::string real_path(const std::filesystem::path& path);

}  // namespace tessera::viewer
