#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace tessera {

/// Writes a temporary file and renames it, so that a failure, which throws Error, leaves the old file whole. Symbolic
/// links are followed and permissions kept. A device, a pipe or an open descriptor such as /dev/stdout is written to.
void replace_file(const std::filesystem::path& path, std::span<const uint8_t> bytes);

}  // namespace tessera
