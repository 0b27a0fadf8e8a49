// Takes an input or an output apart, into the vectors and scalars that the pipeline knows.
#pragma once

#include "pipeline/spirv/translate/module.hpp"

namespace tessera::translator {

/// Varyings that share a location are matched by their first component too.
inline constexpr uint32_t locations_per_component = 256;

/// Where stream output puts a piece, in bytes.
struct Captured {
    uint32_t buffer;
    uint32_t stride;
    uint32_t offset;
};

/// What the pipeline sees as one variable. Its first_register counts from the start of the SPIR-V variable.
struct Piece {
    ShaderVariable variable;
    std::string name;
    uint32_t component = 0;
    std::optional<Captured> captured{};
    bool used = true;
};

/// `type` is the variable's, or that of its element for one vertex.
std::vector<Piece> split_into_pieces(const Module& module, Id variable, const Type& type);

}  // namespace tessera::translator
