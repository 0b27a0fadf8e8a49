#include "bench/frames/gl/programs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace tessera::bench::gl {

namespace {

// Row 0 must be the picture's top. glClipControl(GL_UPPER_LEFT) would do that, but Mesa then fills bottom edges
// where Tessera fills top ones; so the last stage turns y over instead.
constexpr const char* turn_over = "gl_Position.y = -gl_Position.y;";

constexpr const char* vertex_prelude =
    "#extension GL_ARB_shader_draw_parameters : require\n"
    "#define gl_VertexIndex gl_VertexID\n"
    "#define gl_InstanceIndex (gl_InstanceID + gl_BaseInstanceARB)\n";

std::string fragment_prelude(bool multisampled) {
    return fmt::format(
        "#define INPUT_ATTACHMENT(index, name) layout(binding = {} + index) uniform {} name\n"
        "#define subpassLoad(name) texelFetch(name, ivec2(gl_FragCoord.xy), {})\n",
        first_input_binding, multisampled ? "sampler2DMS" : "sampler2D", multisampled ? "gl_SampleID" : "0");
}

constexpr auto stage_types = table<GlslStage>(GL_VERTEX_SHADER, GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER,
                                              GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER);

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
    const Dialect dialect{vertex_prelude, fragment_prelude(pipeline.multisample.count > 1),
                          upside_down ? "" : turn_over};
    return {complete_glsl(pipeline, dialect), streamed_names(pipeline)};
}

GLuint link(const ProgramSource& source) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, glsl] : source.stages) glAttachShader(program, compile(stage_types[stage], glsl));
    std::vector<const char*> names(source.streamed.size());
    std::ranges::transform(source.streamed, names.begin(), [](const std::string& name) { return name.c_str(); });
    glTransformFeedbackVaryings(program, GLsizei(names.size()), names.data(), GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    require(program, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
    return program;
}

}  // namespace tessera::bench::gl
