#include "bench/frames/gl/feedback.hpp"

namespace tessera::bench::gl {

namespace {

constexpr std::array<GLenum, 2> feedback_queries{GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, GL_PRIMITIVES_GENERATED};

GLuint end_query(GLenum target) {
    GLint running = 0;
    glGetQueryiv(target, GL_CURRENT_QUERY, &running);
    glEndQuery(target);
    const auto query = GLuint(running);
    GLuint result = 0;
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &result);
    glDeleteQueries(1, &query);
    return result;
}

}  // namespace

uint32_t streamed_corners(const Pipeline& pipeline) {
    const Program& program = pipeline.program;
    if (program.geometry.shader) return vertices_per_primitive(program.geometry.shader.output_topology);
    if (program.evaluation.shader) return vertices_per_primitive(pipeline.tessellation);
    return vertices_per_primitive(pipeline.primitive.topology);
}

void begin_feedback(uint32_t corners) {
    for (const GLenum target : feedback_queries) {
        GLuint query = 0;
        glGenQueries(1, &query);
        glBeginQuery(target, query);
    }
    glBeginTransformFeedback(std::array<GLenum, 3>{GL_POINTS, GL_LINES, GL_TRIANGLES}.at(corners - 1));
}

void end_feedback(uint32_t corners, GLuint counts_buffer) {
    glEndTransformFeedback();
    const GLuint written = end_query(feedback_queries[0]);
    const GLuint generated = end_query(feedback_queries[1]);
    const StreamCounts counts{{.vertex_count = written * corners}, written, generated - written};
    glNamedBufferSubData(counts_buffer, 0, sizeof(counts), &counts);
}

}  // namespace tessera::bench::gl
