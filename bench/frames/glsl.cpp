#include "bench/frames/glsl.hpp"

#include <fmt/core.h>

namespace tessera::bench {

namespace {

std::string with_ending(const std::string& glsl, std::string_view ending) {
    return fmt::format("#define main frame_main\n{}\n#undef main\nvoid main() {{ frame_main(); {} }}", glsl, ending);
}

std::string control_source(const OptionalStage& stage) {
    return fmt::format("layout(vertices = {}) out;\n{}", stage.shader.output_vertices, stage.glsl);
}

std::string evaluation_source(const OptionalStage& stage, const TessellationState& state, std::string_view ending) {
    constexpr std::array domains{"triangles", "quads", "isolines"};
    constexpr std::array spacings{"equal", "fractional_odd", "fractional_even"};
    return fmt::format("layout({}, {}_spacing, {}{}) in;\n{}", domains.at(size_t(state.domain)),
                       spacings.at(size_t(state.spacing)), state.winding == FrontFace::Ccw ? "ccw" : "cw",
                       state.point_mode ? ", point_mode" : "", with_ending(stage.glsl, ending));
}

std::string geometry_source(const OptionalStage& stage, std::string_view ending) {
    constexpr std::array inputs{"", "points", "lines", "triangles", "lines_adjacency", "", "triangles_adjacency"};
    constexpr std::array outputs{"", "points", "line_strip", "triangle_strip"};
    const Shader& shader = stage.shader;
    return fmt::format(
        "layout({}, invocations = {}) in;\nlayout({}, max_vertices = {}) out;\n"
        "#define EmitVertex() {{ {} EmitVertex(); }}\n{}",
        inputs.at(shader.input_vertices), shader.invocations,
        outputs.at(vertices_per_primitive(shader.output_topology)), shader.output_vertices, ending, stage.glsl);
}

}  // namespace

std::map<GlslStage, std::string> complete_glsl(const Pipeline& pipeline, const Dialect& dialect) {
    const Program& program = pipeline.program;
    const auto ending = [&](const Shader& stage) { return &stage == &program.last_stage() ? dialect.ending : ""; };
    const std::string fragment = program.fragment_glsl.empty() ? "void main() {}" : program.fragment_glsl;
    std::map<GlslStage, std::string> stages{
        {GlslStage::Vertex, dialect.vertex_prelude + with_ending(program.vertex_glsl, ending(program.shaders.vertex))},
        {GlslStage::Fragment, dialect.fragment_prelude + fragment}};
    if (program.control.shader) {
        stages[GlslStage::Control] = control_source(program.control);
        stages[GlslStage::Evaluation] =
            evaluation_source(program.evaluation, pipeline.tessellation, ending(program.evaluation.shader));
    }
    if (program.geometry.shader) {
        stages[GlslStage::Geometry] = geometry_source(program.geometry, ending(program.geometry.shader));
    }
    for (auto& [stage, text] : stages) text.insert(0, "#version 450\n");
    return stages;
}

}  // namespace tessera::bench
