#include <algorithm>
#include <map>
#include <string>
#include <tessera/error.hpp>
#include <tessera/shader/stage.hpp>

namespace tessera::detail {

namespace {

void lay_out(std::vector<ShaderVariable>& variables, uint32_t vertices, uint32_t registers, const std::string& what) {
    std::map<Semantic, uint16_t> seen;
    uint32_t next_register = 0;
    for (size_t i = 0; i < variables.size(); ++i) {
        ShaderVariable& variable = variables[i];
        if (variable.semantic != Semantic::InputAttachment) variable.location = seen[variable.semantic]++;
        variable.first_register = uint16_t(next_register);
        next_register += variable.components;
        const bool ends_vertex =
            variable.vertex_stride != 0 && (i + 1 == variables.size() || variables[i + 1].vertex_stride == 0);
        if (ends_vertex) next_register += (vertices - 1) * variable.vertex_stride;
    }
    if (next_register != registers) {
        throw ValidationError("a struct among a shader's " + what +
                              " has a member that is not a lane type: use Float, Int, UInt and "
                              "their vectors, not float, Bool, glm's types or matrices");
    }
}

/// `several` says that the variables hold several vertices, and other things beside them.
void mark_lone_position(std::vector<ShaderVariable>& variables, bool several) {
    const auto in_vertex = [&](const ShaderVariable& variable) {
        return (!several || variable.vertex_stride != 0) && variable.semantic != Semantic::Emitted;
    };
    if (std::ranges::count_if(variables, in_vertex) != 1) return;
    ShaderVariable& lone = *std::ranges::find_if(variables, in_vertex);
    if (lone.semantic == Semantic::User && lone.components == 4 && lone.type == ScalarType::Float) {
        lone.semantic = Semantic::Position;
    }
}

}  // namespace

void lay_out_variables(Shader& shader) {
    mark_lone_position(shader.inputs, true);
    if (shader.stage != ShaderStage::Fragment) mark_lone_position(shader.outputs, shader.output_vertices > 0);
    lay_out(shader.inputs, shader.input_vertices, shader.input_registers, "parameters");
    lay_out(shader.outputs, shader.output_vertices, shader.output_registers, "results");
}

}  // namespace tessera::detail
