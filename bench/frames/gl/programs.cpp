#include "bench/frames/gl/programs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace tessera::bench::gl {

namespace {

// Row 0 must be the picture's top. glClipControl(GL_UPPER_LEFT) would do that, but Mesa then fills bottom edges
// where Tessera fills top ones; so the last stage turns y over instead.
constexpr std::string_view turn_over = "gl_Position.y = -gl_Position.y;";

std::string with_ending(const std::string& glsl, std::string_view ending) {
    return fmt::format("#define main frame_main\n{}\n#undef main\nvoid main() {{ frame_main(); {} }}", glsl, ending);
}

std::string vertex_source(const Program& program, std::string_view ending) {
    return "#version 450\n"
           "#extension GL_ARB_shader_draw_parameters : require\n"
           "#define gl_VertexIndex gl_VertexID\n"
           "#define gl_InstanceIndex (gl_InstanceID + gl_BaseInstanceARB)\n" +
           with_ending(program.vertex_glsl, ending);
}

std::string control_source(const OptionalStage& stage) {
    return fmt::format("#version 450\nlayout(vertices = {}) out;\n{}", stage.shader.output_vertices, stage.glsl);
}

std::string evaluation_source(const OptionalStage& stage, const TessellationState& state, std::string_view ending) {
    constexpr std::array domains{"triangles", "quads", "isolines"};
    constexpr std::array spacings{"equal", "fractional_odd", "fractional_even"};
    return fmt::format("#version 450\nlayout({}, {}_spacing, {}{}) in;\n{}", domains.at(size_t(state.domain)),
                       spacings.at(size_t(state.spacing)), state.winding == FrontFace::Ccw ? "ccw" : "cw",
                       state.point_mode ? ", point_mode" : "", with_ending(stage.glsl, ending));
}

std::string geometry_source(const OptionalStage& stage, std::string_view ending) {
    constexpr std::array inputs{"", "points", "lines", "triangles", "lines_adjacency", "", "triangles_adjacency"};
    constexpr std::array outputs{"", "points", "line_strip", "triangle_strip"};
    const Shader& shader = stage.shader;
    return fmt::format(
        "#version 450\nlayout({}, invocations = {}) in;\nlayout({}, max_vertices = {}) out;\n"
        "#define EmitVertex() {{ {} EmitVertex(); }}\n{}",
        inputs.at(shader.input_vertices), shader.invocations,
        outputs.at(vertices_per_primitive(shader.output_topology)), shader.output_vertices, ending, stage.glsl);
}

std::string fragment_source(const Pipeline& pipeline) {
    const bool multisampled = pipeline.multisample.count > 1;
    const std::string& glsl = pipeline.program.fragment_glsl;
    return "#version 450\n"
           "#define INPUT_ATTACHMENT(index, name) layout(binding = " +
           std::to_string(first_input_unit) + " + index) uniform " + (multisampled ? "sampler2DMS" : "sampler2D") +
           " name\n#define subpassLoad(name) texelFetch(name, ivec2(gl_FragCoord.xy), " +
           (multisampled ? "gl_SampleID)\n" : "0)\n") + (glsl.empty() ? "void main() {}" : glsl);
}

/// Throws the first line of the object's log unless `status` is true.
void require(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC get_log) {
    GLint succeeded = GL_FALSE;
    get(object, status, &succeeded);
    if (succeeded == GL_TRUE) return;
    std::array<char, 512> buffer{};
    get_log(object, buffer.size(), nullptr, buffer.data());
    const std::string log = buffer.data();
    throw std::runtime_error("llvmpipe refuses a GLSL shader: " + log.substr(0, log.find('\n')));
}

GLuint compile(GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    require(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
    return shader;
}

std::vector<std::string> streamed_names(const Pipeline& pipeline) {
    std::vector<std::string> names;
    for (StreamOutputLayout layout : pipeline.stream_output) {
        if (!names.empty()) names.emplace_back("gl_NextBuffer");
        uint32_t offset = 0;
        const auto skip_to = [&](uint32_t end) {
            for (; offset < end; offset += 4) names.emplace_back("gl_SkipComponents1");
        };
        std::ranges::sort(layout.elements, {}, &StreamOutputElement::offset);
        for (const StreamOutputElement& element : layout.elements) {
            skip_to(element.offset);
            names.push_back(pipeline.program.output_names.at(element.output));
            offset += 4 * pipeline.program.last_stage().outputs.at(element.output).components;
        }
        skip_to(layout.stride);
    }
    return names;
}

}  // namespace

ProgramSource source_of(const Pipeline& pipeline, bool upside_down) {
    const Program& program = pipeline.program;
    const auto ending = [&](const Shader& stage) {
        return &stage == &program.last_stage() && !upside_down ? turn_over : "";
    };
    std::map<GLenum, std::string> stages{{GL_VERTEX_SHADER, vertex_source(program, ending(program.shaders.vertex))},
                                         {GL_FRAGMENT_SHADER, fragment_source(pipeline)}};
    if (program.control.shader) {
        stages[GL_TESS_CONTROL_SHADER] = control_source(program.control);
        stages[GL_TESS_EVALUATION_SHADER] =
            evaluation_source(program.evaluation, pipeline.tessellation, ending(program.evaluation.shader));
    }
    if (program.geometry.shader) {
        stages[GL_GEOMETRY_SHADER] = geometry_source(program.geometry, ending(program.geometry.shader));
    }
    return {stages, streamed_names(pipeline)};
}

GLuint link(const ProgramSource& source) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, glsl] : source.stages) glAttachShader(program, compile(stage, glsl));
    std::vector<const char*> names(source.streamed.size());
    std::ranges::transform(source.streamed, names.begin(), [](const std::string& name) { return name.c_str(); });
    glTransformFeedbackVaryings(program, GLsizei(names.size()), names.data(), GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    require(program, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
    return program;
}

}  // namespace tessera::bench::gl
