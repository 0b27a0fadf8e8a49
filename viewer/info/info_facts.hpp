// What `tessera info` tells of a model. The text is made from the JSON, so the two cannot disagree.
#pragma once

#include <filesystem>

#include "json.hpp"
#include "scene/figure.hpp"

namespace tessera::viewer {

/// docs/command-line.md lists the fields.
Json facts_of(const std::filesystem::path& file, const scene::Figure& figure);

std::string facts_as_text(const Json& facts);

}  // namespace tessera::viewer
