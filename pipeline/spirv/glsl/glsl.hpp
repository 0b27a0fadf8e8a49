// From GLSL of any supported version to SPIR-V in which everything has a location or a binding.
#pragma once

#include <string_view>

#include "pipeline/spirv/stage.hpp"

namespace tessera::glsl {

struct Compiled {
    std::vector<uint32_t> words;
    spirv::ChosenLocations chosen;
    bool webgl = false;              ///< It was GLSL ES 1.00 or 3.00.
    bool one_color_for_all = false;  ///< Its one colour goes to every target.
};

/// Takes plain_text(). Throws ShaderError with the name, the line and its text.
Compiled compile(const std::string& text, ShaderStage stage, const std::string& name);

/// Without a byte-order mark, and with a line feed for every kind of line end.
std::string plain_text(std::string_view text);

}  // namespace tessera::glsl
