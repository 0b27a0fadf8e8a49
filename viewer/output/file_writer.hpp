#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace tessera::viewer {

/// Throws Error.
void make_folder_for(const std::filesystem::path& file);

/// Atomically, and with the folders on the way; or to standard output if the path is "-". Throws Error.
void write_output(const std::filesystem::path& path, std::span<const uint8_t> bytes);

}  // namespace tessera::viewer
