// FBX, OBJ, PLY and STL, on Assimp. What it would lose or misread, and OBJ's statements, are read around it.
#pragma once

#include <span>
#include <string_view>

#include "scene/import/files.hpp"
#include "scene/import/import.hpp"

namespace tessera::scene::assimp {

/// `extension` is in lower case, with its dot.
bool reads(std::string_view extension);

/// `bytes` are those of the file at `path`, whose extension tells the format. Throws Error with the cause.
Imported read(std::span<const uint8_t> bytes, const std::filesystem::path& path, const ModelFolder& folder,
              const ImportOptions& options);

}  // namespace tessera::scene::assimp
