// Tessellation and geometry shaders, against their twins in C++.
#include <tessera/program.hpp>

#include "tests/spirv/kernel.hpp"
#include "tests/stages/rig.hpp"

namespace tessera::test {
namespace {

const std::string points_in = "layout(location = 0) in vec4 colors[]; layout(location = 1) in vec4 uvs[];\n";
const std::string point_out = "layout(location = 0) out vec4 color; layout(location = 1) out vec4 uv;\n";

void check_same_stream(Job job, Job twin) {
    job.room = twin.room = 20'000;
    const std::vector<Streamed> expected = stream(job);
    CHECK(expected.size() > 50);
    CHECK((stream(twin) == expected));
}

TEST_CASE("each lane of a geometry shader emits its own strips, up to its room") {
    Random random(1);
    Job job{.vertices = scattered(100, random),
            .geometry = shaders::zigzag(Topology::TriangleStrip),
            .primitive = {Topology::PointList}};
    for (Vertex& vertex : job.vertices) vertex.uv = {random.below(13), random.below(300), 0, 0};
    Job twin = job;
    twin.geometry = compiled(ShaderStage::Geometry, "layout(points) in; layout(triangle_strip, max_vertices = 8) out;" +
                                                        points_in + R"(
        out gl_PerVertex { vec4 gl_Position; };)" + point_out +
                                                        R"(
        void main() {
            for (int k = 0; k < int(uvs[0].x); ++k) {
                gl_Position = gl_in[0].gl_Position + vec4(k >> 1, 1 - (k & 1), 0, 0);
                color = vec4(colors[0].rgb * ((k + 1) / 8.0), 1);
                uv = vec4(gl_PrimitiveIDIn, k, 0, 0);
                EmitVertex();
                if ((int(uvs[0].y) & 1 << k) != 0) EndPrimitive();
            }
        })");
    check_same_stream(job, twin);
}

TEST_CASE("a geometry shader has invocations, and indexes its vertices by lane") {
    Job job{.vertices = numbered(120),
            .geometry = compiled(ShaderStage::Geometry,
                                 "layout(triangles, invocations = 2) in; layout(points, max_vertices = 1) out;" +
                                     points_in + point_out + R"(
        void main() {
            gl_Position = vec4(0);
            color = colors[(gl_PrimitiveIDIn + gl_InvocationID) % 3];
            EmitVertex();
        })"),
            .room = 80};
    std::vector<uint32_t> expected(80);
    for (uint32_t i = 0; i < 80; ++i) expected[i] = i / 2 * 3 + (i / 2 + i % 2) % 3;
    CHECK(numbers_of(stream(job)) == expected);
}

TEST_CASE("a control shader's invocations see each other's points after a barrier") {
    Random random(2);
    Job job{.tessellation = tessellation({Domain::Quads, Spacing::FractionalOdd})};
    for (int i = 0; i < 21; ++i) job.vertices = join({job.vertices, patch(all_at(random.real(1, 5)))});
    Job twin = job;
    twin.tessellation.control = compiled(ShaderStage::TessControl, "layout(vertices = 4) out;" + points_in + R"(
        layout(location = 0) out vec4 color[];
        layout(location = 1) out vec4 uv[];
        void main() {
            int next = (gl_InvocationID + 1) % gl_PatchVerticesIn;
            gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
            color[gl_InvocationID] = colors[gl_InvocationID];
            uv[gl_InvocationID] = uvs[(gl_InvocationID + 2) % 4];
            barrier();
            gl_TessLevelOuter[next] = uv[2][next];
            if (gl_InvocationID < 2) gl_TessLevelInner[gl_InvocationID] = uv[3][gl_InvocationID];
        })");
    ShaderSource evaluation =
        glsl(ShaderStage::TessEvaluation, "layout(quads, fractional_odd_spacing, cw) in;" + points_in + point_out + R"(
        vec4 between(vec4 a, vec4 b, float t) { return a * (1 - t) + b * t; }
        vec4 blend(vec4 a, vec4 b, vec4 c, vec4 d) { return between(between(a, b, gl_TessCoord.x), between(d, c, gl_TessCoord.x), gl_TessCoord.y); }
        void main() {
            gl_Position = blend(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position, gl_in[3].gl_Position);
            color = blend(colors[0], colors[1], colors[2], colors[3]);
            uv = vec4(gl_TessCoord, gl_PrimitiveID);
        })");
    CHECK(refusal(evaluation).find("set `patch_points`") != std::string::npos);
    evaluation.patch_points = 4;
    const CompiledShader compiled_evaluation = compile_shader(shared_device(), evaluation);
    CHECK(compiled_evaluation.tessellation.domain == Domain::Quads);
    CHECK(compiled_evaluation.tessellation.spacing == Spacing::FractionalOdd);
    CHECK(compiled_evaluation.tessellation.winding == FrontFace::Cw);
    twin.tessellation.evaluation = static_cast<const Shader&>(compiled_evaluation);
    check_same_stream(job, twin);
}

TEST_CASE("an evaluation shader reads what is given once for its patch") {
    Job job{.tessellation = {shaders::control_tagging(), shaders::evaluate_tag(), {Domain::Quads}}};
    for (int i = 0; i < 5; ++i) job.vertices = join({job.vertices, patch({1, 2, 3, 4, 2, 3})});
    Job twin = job;
    twin.tessellation.evaluation = compiled(
        ShaderStage::TessEvaluation, "layout(quads) in; layout(location = 0) patch in vec4 tag;" + point_out + R"(
        void main() {
            for (int i = 0; i < 4; ++i) gl_Position[i] = gl_TessLevelOuter[i];
            color = tag;
            uv = vec4(gl_TessLevelInner[0], gl_TessLevelInner[1], 0, 0);
        })");
    check_same_stream(job, twin);
}

TEST_CASE("xfb qualifiers lay out stream output, for outputs that are never written too") {
    const Program program = compile_program(shared_device(), {glsl(ShaderStage::Vertex, R"(
        layout(xfb_buffer = 0, xfb_stride = 28) out gl_PerVertex {
            layout(xfb_offset = 8) vec4 gl_Position; layout(xfb_offset = 0) float gl_PointSize; };
        struct Pair { float a; vec2 b; };
        layout(location = 0) out float passed_over;
        layout(location = 1, xfb_buffer = 1, xfb_offset = 0) out mat2 matrix;
        layout(location = 3, xfb_buffer = 1) out Block {
            float skipped; layout(xfb_offset = 16) Pair pair; layout(xfb_offset = 28) float array[2]; } block;
        layout(location = 8, xfb_buffer = 1, xfb_offset = 36) out float unwritten;
        void main() {
            gl_Position = vec4(1, 2, 3, 4); passed_over = block.skipped = 99;
            matrix = mat2(1, 2, 3, 4); block.pair = Pair(5, vec2(6, 7)); block.array = float[](8, 9);
        })")});
    const Device& device = shared_device();
    const Buffer first = device.create_buffer(std::vector(7, -1.0F), BufferUsage::StreamOutput);
    const Buffer second = device.create_buffer(std::vector(10, -1.0F), BufferUsage::StreamOutput);
    CommandEncoder encoder = device.create_command_encoder();
    encoder.render_pass({.colors = {{device.create_texture({.format = Format::Rgba8Unorm})}}}, [&](RenderPass& pass) {
        pass.set_pipeline(device.create_render_pipeline(
            {.shaders = program.shaders(),
             .stream_output = program.stream_output(),
             .primitive = {.topology = Topology::PointList, .rasterizer_discard = true}}));
        pass.stream_output({{first, second}}, [&] { pass.draw(1); });
    });
    device.queue().submit(encoder.finish());
    CHECK(read_as<float>(device, first) == std::vector<float>{0, -1, 1, 2, 3, 4, -1});
    CHECK(read_as<float>(device, second) == std::vector<float>{1, 2, 3, 4, 5, 6, 7, 8, 9, 0});
}

}  // namespace
}  // namespace tessera::test
