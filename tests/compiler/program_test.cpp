#include "pipeline/spirv/glsl/glsl.hpp"
#include "screen.hpp"

namespace tessera::compiler_test {

namespace {

std::string link_refusal(const std::vector<ShaderSource>& sources) {
    return refusal([&] { compile_program(device(), sources); });
}

}  // namespace

TEST_CASE("varyings without a location are matched by name, and the others by location") {
    const ShaderSource vertex =
        covering("out float b; out Block { float c; } v; out float a; layout(location = 5) out float p;",
                 "a = 1; b = 2; v.c = 3; p = 4;");
    const ShaderSource paint = fragment(R"(#version 450
        in float a, never_read; in Block { float c; } f; layout(location = 9) in float b; layout(location = 5) in float q;
        out vec4 color; void main() { color = vec4(a, b, f.c, q); })");
    CHECK(draw(compile_program(device(), {paint, vertex}))[0] == Color{1, 2, 3, 4});
}

TEST_CASE("stages that do not fit are refused by name") {
    const ShaderSource paint = fragment("#version 450\nin vec2 uv; out vec4 c; void main() { c = uv.xyxy; }");
    CHECK(link_refusal({covering("out vec2 st, xy;"), paint}) ==
          R"(a.frag: it takes the varying "uv", which a.vert does not give; that gives "st", "xy")");
    check_has(link_refusal({covering("out vec3 uv;"), paint}), R"("uv" as vec2, but a.vert gives vec3)");
    check_has(link_refusal({covering(), covering()}), "as its vertex shader already");
    check_has(link_refusal({covering(), {.glsl = "#version 450\nvoid main() {}", .name = "a.comp"}}), "by itself");
    check_has(link_refusal({}), "no sources");
}

TEST_CASE("attributes are found by name") {
    const Program program = compile_program(device(), {covering("in vec3 a; in mat3 model; in vec2 b;")});
    CHECK(program.attribute("model") == 1);
    CHECK(program.attribute("model[2]") == 3);
    CHECK(program.attribute("b") == 4);
    CHECK(refusal([&] { (void)program.attribute("c"); }) ==
          R"(the program has no attribute "c"; it has "a", "b", "model")");
}

TEST_CASE("all five stages link, and the evaluation shader takes the control shader's points") {
    const ShaderSource control{.glsl = R"(#version 450
        layout(vertices = 3) out;
        in float a[]; patch out float whole; out float other[], b[];
        void main() {
            gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
            b[gl_InvocationID] = a[gl_InvocationID] + 1; whole = 10;
            gl_TessLevelOuter = float[](1, 1, 1, 1); gl_TessLevelInner = float[](1, 1);
        })",
                               .name = "a.tesc"};
    ShaderSource evaluation{.glsl = R"(#version 450
        layout(triangles, fractional_odd_spacing) in;
        in float b[]; patch in float whole; out float c;
        void main() { gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position) * gl_TessCoord;
                      c = b[2] + whole; })",
                            .name = "a.tese"};
    const ShaderSource geometry{.glsl = R"(#version 450
        layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        in float unused[], c[]; flat out float d;
        void main() { for (int i = 0; i < 3; ++i) { gl_Position = gl_in[i].gl_Position; d = 2 * c[i]; EmitVertex(); } })",
                                .name = "a.geom"};
    SUBCASE("from GLSL") {}
    SUBCASE("from SPIR-V that does not come with its stage") {
        std::string& text = evaluation.glsl;
        text.replace(text.find("in float b[]"), 0, "layout(location = 2) ");
        text.replace(text.find("patch in"), 0, "layout(location = 0) ");
        evaluation = {.spirv = glsl::compile(text, ShaderStage::TessEvaluation, "").words};
    }
    const Program program = compile_program(
        device(), {evaluation, covering("out float a;", "a = 1;"), geometry, control,
                   fragment("#version 450\nflat in float d; out vec4 color; void main() { color = vec4(d); }")});
    CHECK(program.evaluation.input_vertices == 3);
    CHECK(program.tessellation_state.spacing == Spacing::FractionalOdd);
    const auto patches = [](RenderPipelineDescriptor& descriptor) {
        descriptor.primitive.topology = Topology::PatchList;
    };
    CHECK(draw(program, {.adjust = patches})[0] == Color{24, 24, 24, 24});
}

}  // namespace tessera::compiler_test
