#pragma once

#include <optional>
#include <span>
#include <string>

namespace tessera::viewer {

/// The name that `word` most likely stands for: one that is a slip or two away, or else the only one that it begins.
std::optional<std::string> meant_by(const std::string& word, std::span<const std::string> names);

}  // namespace tessera::viewer
