// Desktop GLSL and GLSL ES from 3.10: versions, errors, and what the compiler places itself.
#include <map>
#include <set>

#include "screen.hpp"

namespace tessera::compiler_test {

TEST_CASE("each supported version compiles, with loose uniforms and without locations") {
    for (const std::string version : {"330", "400 core", "450", "460", "310 es", "320 es"}) {
        CAPTURE(version);
        CHECK(shade("#version " + version +
                        "\nprecision highp float; uniform float k; out vec4 c; void main() { c = vec4(k); }",
                    [](Uniforms& uniforms) { uniforms.set("k", 2.0F); }) == Color{2, 2, 2, 2});
    }
    CHECK(shade("#version 330\nvoid main() { gl_FragColor = vec4(3); }") == Color{3, 3, 3, 3});
    check_has(refusal("// Old.\n#version 120\nvoid main() {}"), "a.frag:2: this #version is not supported");
}

TEST_CASE("an error gives the file, the line and the line's text") {
    CHECK(refusal("#version 450\nout vec4 c;\nvoid main() {\n\tc = colour;  // Here.\n}") ==
          "a.frag:4: 'colour' : undeclared identifier\n    c = colour;  // Here.");
    CHECK(refusal("\xEF\xBB\xBF#version 450\r\nvoid main() {\r\n x = 1;\r\n}") ==
          "a.frag:3: 'x' : undeclared identifier\n    x = 1;");
    check_has(refusal("#version 450\nvoid other() {}"), "a.frag: Linking fragment stage: Missing entry point");
    check_has(refusal("#version 450\nvoid f(int);\nvoid main() { f(1); }"), "No function definition (body) found: f");
    check_has(refusal("#version 450\n#error stop: now\n"), "a.frag:2: '#error' : stop");
    check_has(refusal("#version 450\nuniform float k = 2;\nvoid main() {}"), "a.frag:2: a uniform cannot have an init");
    check_has(refusal("#version 450\nuniform double k; out vec4 c; void main() { c = vec4(k * k); }"), "a.frag: ");
}

TEST_CASE("#line changes an error's number and file, but not the text that is shown") {
    CHECK(refusal("#version 450\n#if 0\n#line 7\n#endif\nint a;\n# line 2\nint b;\nint c = d;\n#line 3\nint e;") ==
          "a.frag:3: 'd' : undeclared identifier\n    int c = d;");
    CHECK(refusal("#version 450\n#extension GL_GOOGLE_cpp_style_line_directive : enable\n#line 40 \"lib.glsl\"\nint c "
                  "= d;") == "lib.glsl:40: 'd' : undeclared identifier\n    int c = d;");
}

TEST_CASE("a source needs one language and, for GLSL, a stage") {
    const auto refused = [](const ShaderSource& source) { return refusal([&] { compile_shader(device(), source); }); };
    check_has(refused({}), "shader: it has neither GLSL nor SPIR-V");
    check_has(refused({.glsl = "x", .spirv = {1}}), "both GLSL and SPIR-V");
    check_has(refused({.glsl = "x", .name = "a.txt"}), "a.txt: its stage is unknown");
    check_has(refused({.glsl = "void main() {}", .stage = ShaderStage::Compute}), "compute shader: GLSL ES 1.00 and");
    check_has(refused({.spirv = {1, 2, 3}, .name = "b.spv"}), "b.spv: ");
    CHECK(compile_shader(device(), {.glsl = covering().glsl, .name = "a.vert.glsl"}).stage == ShaderStage::Vertex);
}

TEST_CASE("of many sources, the first that is wrong gives the error") {
    const std::vector<ShaderSource> sources{covering(), {.glsl = "#version 450\nx", .name = "b.frag"}, {.name = "c"}};
    CHECK(refusal([&] { compile_shaders(device(), sources); }).starts_with("b.frag:2: "));
    CHECK(compile_shaders(device(), {}).empty());
}

TEST_CASE("missing locations go in order of declaration, around those that are given") {
    const CompiledShader shader = compile_shader(device(), fragment(R"(#version 450
        in vec2 z;
        in mat2 m;
        layout(location = 2) in vec4 given;
        in Plain { vec3 n; float q; } plain;
        in Placed { layout(location = 8) vec3 n; layout(location = 7) float q; } placed;
        in float unused, a[2];
        out vec4 c;
        void main() { c = a[1] + plain.q + placed.q + m[0].x + given + z.x; })"));
    std::map<std::string, uint32_t> locations;
    for (const auto& [name, location] : shader.names.declared_inputs) locations[name] = location;
    CHECK(locations == std::map<std::string, uint32_t>{{"z", 0},
                                                       {"given", 2},
                                                       {"m[0]", 3},
                                                       {"m[1]", 4},
                                                       {"Plain.n", 5},
                                                       {"Plain.q", 6},
                                                       {"Placed.q", 7},
                                                       {"Placed.n", 8},
                                                       {"unused", 9},
                                                       {"a[0]", 10},
                                                       {"a[1]", 11}});
}

TEST_CASE("missing bindings collide with nothing, and given ones stay") {
    const std::string declarations = R"(
        uniform float loose;
        uniform sampler2D open;
        buffer Open { float x; };
        layout(binding = 0) uniform sampler2D zero;
        layout(binding = 0) uniform Zero { float y; };
        layout(binding = 0, rgba8) uniform image2D image_zero;
        layout(binding = 0) buffer BufferZero { float w; };
        layout(set = 2, binding = 1) uniform One { float z; };)";
    const Program program = compile_program(
        device(), {covering(declarations), fragment("#version 450\n" + declarations + "void main() {}")});
    std::set<uint32_t> chosen;
    for (const CompiledShader* shader : {&program.vertex, &program.fragment}) {
        for (const NamedResource& resource : shader->names.resources) {
            CAPTURE(resource.name);
            CHECK(resource.group == (resource.name == "One" ? 2 : 0));
            if (resource.name.ends_with("ero") || resource.name == "One") {
                CHECK(resource.binding == (resource.name == "One" ? 1 : 0));
            } else {
                CHECK(resource.binding > 65535);
                chosen.insert(resource.binding);
            }
        }
    }
    CHECK(chosen.size() == 6);
}

}  // namespace tessera::compiler_test
