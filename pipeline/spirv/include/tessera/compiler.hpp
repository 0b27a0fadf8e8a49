// Makes pipeline stages from GLSL and SPIR-V at run time. Any thread may call these.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tessera/device.hpp>
#include <variant>
#include <vector>

namespace tessera {

/// A shader is wrong, or needs what Tessera lacks. For GLSL the message has file, line and that line's text.
class ShaderError : public Error {
public:
    using Error::Error;
};

/// It must have the type that the shader gives the constant.
using ConstantValue = std::variant<bool, int32_t, uint32_t, float>;

/// One stage, as either `glsl` or `spirv`.
struct ShaderSource {
    std::string glsl{};
    std::vector<uint32_t> spirv{};
    /// For GLSL, by default what the name's extension says. For SPIR-V, it chooses among entry points.
    std::optional<ShaderStage> stage{};
    std::string name{};                             ///< For messages; usually the file's.
    std::string entry_point{};                      ///< For SPIR-V that has several.
    std::map<uint32_t, ConstantValue> constants{};  ///< By constant_id.
    /// The points of each patch that a tessellation stage takes, which shaders do not say. By default a control shader
    /// takes as many as it gives, and an evaluation shader those of its program's control shader.
    uint32_t patch_points = 0;
};

/// A buffer, texture or sampler that the shader declares, whether it uses it or not. A block goes by its type's name.
struct NamedResource {
    std::string name;
    ResourceKind kind{};  ///< Texture for a GLSL sampler, which takes a texture and a sampler at one binding.
    uint32_t group = 0;
    uint32_t binding = 0;
    uint32_t elements = 1;
    uint32_t bytes = 0;  ///< Of a block, without its array of no fixed length.
};

/// A number, vector or matrix in a block of uniforms or push constants, or an array of them. Members of structs are
/// named as in "lights[2].color". Booleans are Uint.
struct NamedUniform {
    std::string name;
    uint32_t block = 0;  ///< An index into ShaderNames::resources.
    uint32_t offset = 0;
    ScalarType type = ScalarType::Float;
    uint32_t rows = 1;
    uint32_t columns = 1;
    uint32_t elements = 1;
    uint32_t row_stride = 4;  ///< The strides count bytes.
    uint32_t column_stride = 0;
    uint32_t element_stride = 0;
};

/// An attribute or a varying that the shader declares, whether it uses it or not. Each column of a matrix, element of
/// an array and member of a struct has its own, named as in "model[1]" or "Surface.uv".
struct NamedLocation {
    std::string name;
    uint32_t location = 0;
};

/// What a shader's source calls things. They are empty where SPIR-V has been stripped of names.
struct ShaderNames {
    /// By Shader::inputs and Shader::outputs, named as in NamedLocation, or as in "gl_Position".
    std::vector<std::string> inputs, outputs;
    std::vector<NamedLocation> declared_inputs;
    std::vector<NamedResource> resources;
    std::vector<NamedUniform> uniforms;
};

/// What a tessellation stage says of the tessellator. Either stage may say each part.
struct TessellationModes {
    std::optional<Domain> domain;
    std::optional<Spacing> spacing;
    std::optional<FrontFace> winding;
    bool point_mode = false;
};

/// It goes wherever a Shader does, beside C++ stages too.
struct CompiledShader : Shader {
    ShaderNames names;
    TessellationModes tessellation;
    /// What its xfb_ qualifiers say, by buffer, in the form that a pipeline takes.
    std::vector<StreamOutputLayout> stream_output;
};

/// Compiles for the device's instruction set, or loads what the cache holds. Throws ShaderError.
CompiledShader compile_shader(const Device& device, const ShaderSource& source);
/// The same for many, on as many threads as the device has. It throws the error of the first that has one.
std::vector<CompiledShader> compile_shaders(const Device& device, std::span<const ShaderSource> sources);

}  // namespace tessera
