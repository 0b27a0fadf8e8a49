// Shaders in files.
#pragma once

#include <filesystem>
#include <tessera/compiler.hpp>

namespace tessera {

/// Reads SPIR-V, of either byte order, or GLSL. The source is named after the file, so GLSL takes its stage from
/// .vert, .tesc, .tese, .geom, .frag or .comp, which .glsl may follow. Throws ShaderError.
ShaderSource read_shader(const std::filesystem::path& path);

}  // namespace tessera
