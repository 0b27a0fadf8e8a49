// Shaders for the cases of tessellation, geometry shaders and stream output. Each one's GLSL is followed by its C++.
#include <tessera/shader.hpp>

#include "tests/differential/programs/programs.hpp"

namespace tessera::test {

using namespace bench;

namespace {

struct Point {
    Position position;
    Vec4 value;
    Flat<Vec4> tint;
    PointSize size;
};

struct LayeredPoint {
    Point point;
    Layer layer;
};

constexpr const char* point_glsl = R"(
    out Point { vec4 position; vec4 value; flat vec4 tint; } point;
    void set_point(vec4 position, vec4 value, vec4 tint) {
        gl_Position = point.position = position;
        point.value = value;
        point.tint = tint;
        gl_PointSize = 2;
    })";
constexpr const char* points_glsl = "in Point { vec4 position; vec4 value; flat vec4 tint; } points[];";

template <uint32_t Count>
constexpr auto frame_patch = [](const Vertices<Point, Count>& in, PrimitiveId patch) {
    return ControlOutput<Point, 3, Vec4>{{{in[0], in[1], in[Count - 1]}},
                                         {in[0].value, in[1].value.xy()},
                                         Vec4(in[Count - 1].value.xyz(), Float(patch))};
};

OptionalStage control(uint32_t points) {
    const std::string glsl = std::string(points_glsl) + R"(
        patch out vec4 marks;
        void main() {
            int last = gl_PatchVerticesIn - 1;
            gl_out[gl_InvocationID].gl_Position = points[gl_InvocationID == 2 ? last : gl_InvocationID].position;
            for (int i = 0; i < 4; ++i) gl_TessLevelOuter[i] = points[0].value[i];
            for (int i = 0; i < 2; ++i) gl_TessLevelInner[i] = points[1].value[i];
            marks = vec4(points[last].value.xyz, gl_PrimitiveID);
        })";
    if (points == 3) return {glsl, make_control_shader(frame_patch<3>)};
    return {glsl, points == 4 ? make_control_shader(frame_patch<4>) : make_control_shader(frame_patch<32>)};
}

OptionalStage evaluation() {
    const std::string glsl = std::string(point_glsl) + R"(
        patch in vec4 marks;
        void main() {
            vec4 origin = gl_in[2].gl_Position;
            set_point(origin + gl_TessCoord.x * (gl_in[0].gl_Position - origin)
                             + gl_TessCoord.y * (gl_in[1].gl_Position - origin),
                      vec4(gl_TessCoord, marks.w), vec4(marks.xyz, float(gl_PrimitiveID) / 8));
        })";
    const auto shader = [](const Vertices<Point, 3>& in, const PerPatch<Vec4>& marks, TessCoord at, PrimitiveId patch) {
        const Vec4 origin = in[2].position;
        return Point{origin + at.x * (in[0].position - origin) + at.y * (in[1].position - origin),
                     Vec4(at.xyz(), marks.w), Vec4(marks.xyz(), Float(patch) / 8), 2.0F};
    };
    return {glsl, make_evaluation_shader(shader)};
}

/// Turns each triangle over.
OptionalStage reversal() {
    const std::string glsl = std::string(points_glsl) + point_glsl + R"(
        void main() {
            for (int i = 2; i >= 0; --i) {
                set_point(points[i].position, points[i].value, points[i].tint);
                EmitVertex();
            }
        })";
    const auto shader = [](const Vertices<Point, 3>& in, Emitter<Point, Topology::TriangleStrip, 3> out) {
        for (int i = 2; i >= 0; --i) out.emit(in[i]);
    };
    return {glsl, make_geometry_shader(shader)};
}

constexpr int most_copies = 7;

constexpr const char* scatter_glsl = R"(
    void main() {
        int count = (int(points[0].value.x * 256) + gl_InvocationID) & 7;
        int ends = int(points[0].value.y * 256) & int(points[0].value.z * 256);
        for (int i = 0; i < count; ++i) {
            int from = i % points.length();
            vec4 shift = vec4(i + 3 * gl_InvocationID, (i & 1) * 5 - gl_InvocationID, 0, 0) / 32;
            set_point(points[from].position + shift, points[from].value,
                      vec4(i, gl_InvocationID, gl_PrimitiveIDIn, 8) / 8);
            gl_Layer = (gl_PrimitiveIDIn + gl_InvocationID) % 3;
            EmitVertex();
            if (((ends >> i) & 1) != 0) EndPrimitive();
        }
    })";

template <uint32_t Count, Topology Output, uint32_t Invocations>
constexpr auto scatter = [](const Vertices<Point, Count>& in, PrimitiveId primitive, Invocation<Invocations> invocation,
                            Emitter<LayeredPoint, Output, most_copies> out) {
    const Float turn(invocation);
    const Int count = (Int(in[0].value.x * 256) + Int(turn)) & 7;
    const Int ends = Int(in[0].value.y * 256) & Int(in[0].value.z * 256);
    for (int i = 0; i < most_copies; ++i) {
        const Point& from = in[i % Count];
        const Vec4 shift = Vec4(float(i) + 3 * turn, float((i & 1) * 5) - turn, 0, 0) / 32;
        const Point point{from.position + shift, from.value, Vec4(float(i), turn, Float(primitive), 8) / 8, 2.0F};
        out.emit({point, (primitive + invocation) % scatter_layers}, i < count);
        out.end_primitive(((ends >> i) & 1) != 0);
    }
};

/// Each kind of input, and each kind of output, meets one invocation and several.
template <uint32_t Count>
Shader scatter_shader(Topology output) {
    constexpr uint32_t invocations = Count % 2 == 0 ? 1 : 3;
    if (output == Topology::PointList) return make_geometry_shader(scatter<Count, Topology::PointList, invocations>);
    if (output == Topology::LineStrip) return make_geometry_shader(scatter<Count, Topology::LineStrip, invocations>);
    return make_geometry_shader(scatter < Count, Topology::TriangleStrip, Count % 2 == 0 ? 2 : 1 >);
}

}  // namespace

Program direct_program() {
    const std::string vertex_glsl = std::string(point_glsl) + R"(
        layout(location = 0) in vec4 position;
        layout(location = 1) in vec4 value;
        void main() { set_point(position + vec4(gl_InstanceIndex, 0, 0, 0) / 8, value, value.wzyx); })";
    const auto vertex = [](Vec4 position, Vec4 value, InstanceIndex instance) {
        return Point{position + Vec4(Float(instance), 0, 0, 0) / 8, value, Vec4(value.w, value.z, value.y, value.x),
                     2.0F};
    };
    const char* fragment_glsl = R"(
        in Point { vec4 position; vec4 value; flat vec4 tint; } point;
        out vec4 color;
        void main() { color = vec4(point.value.xy + point.tint.xy, point.tint.z, point.tint.w) * (gl_FrontFacing ? 0.75 : 0.25); })";
    const auto fragment = [](Vec4 value, Flat<Vec4> tint, FrontFacing front) {
        return Vec4(value.xy() + tint.xy(), tint.zw()) * select(Bool(front), Float(0.75F), Float(0.25F));
    };
    return {.vertex_glsl = vertex_glsl,
            .fragment_glsl = fragment_glsl,
            .shaders = {vertex, fragment},
            .output_names = {"Point.position", "Point.value", "Point.tint"}};
}

void shade_flat(Program& program) {
    program.fragment_glsl = R"(
        in Point { vec4 position; vec4 value; flat vec4 tint; } point;
        out vec4 color;
        void main() { color = point.tint; })";
    program.shaders.fragment = make_fragment_shader([](Vec4 /*value*/, Flat<Vec4> tint) -> Vec4 { return tint; });
}

Program patch_program(uint32_t points, bool through_geometry_shader) {
    Program program = direct_program();
    program.control = control(points);
    program.evaluation = evaluation();
    if (through_geometry_shader) program.geometry = reversal();
    return program;
}

Program scatter_program(uint32_t input_vertices, Topology output) {
    constexpr std::array shaders{scatter_shader<1>, scatter_shader<2>, scatter_shader<3>, scatter_shader<4>,
                                 scatter_shader<6>};
    Program program = direct_program();
    program.geometry = {std::string(points_glsl) + point_glsl + scatter_glsl,
                        shaders.at(std::min(input_vertices, 5U) - 1)(output)};
    return program;
}

}  // namespace tessera::test
