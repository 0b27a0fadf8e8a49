#include <map>
#include <string>
#include <tessera/error.hpp>
#include <tessera/shader/stage.hpp>

namespace tessera::detail {

namespace {

void lay_out(std::vector<ShaderVariable>& variables, uint32_t registers, const std::string& what) {
    std::map<Semantic, uint16_t> seen;
    uint32_t next_register = 0;
    for (ShaderVariable& variable : variables) {
        if (variable.semantic != Semantic::InputAttachment) variable.location = seen[variable.semantic]++;
        variable.first_register = uint16_t(next_register);
        next_register += variable.components;
    }
    if (next_register != registers) {
        throw ValidationError("a struct among a shader's " + what +
                              " has a member that is not a lane type: use Float, Int, UInt and "
                              "their vectors, not float, Bool, glm's types or matrices");
    }
}

}  // namespace

void lay_out_variables(Shader& shader) {
    const bool lone_vec4 =
        shader.outputs.size() == 1 && shader.outputs[0].components == 4 && shader.outputs[0].type == ScalarType::Float;
    if (shader.stage == ShaderStage::Vertex && lone_vec4) shader.outputs[0].semantic = Semantic::Position;
    lay_out(shader.inputs, shader.input_registers, "parameters");
    lay_out(shader.outputs, shader.output_registers, "results");
}

}  // namespace tessera::detail
