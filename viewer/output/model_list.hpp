// The file of --list.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tessera::viewer {

/// The names in a file, or on standard input for "-": one on each line, or between NUL bytes if there are any. Throws
/// UsageError if it cannot be read, has none or is itself a model.
std::vector<std::string> read_model_list(const std::filesystem::path& file);

}  // namespace tessera::viewer
