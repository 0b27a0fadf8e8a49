// GLSL ES 1.00 and 3.00.
#include "screen.hpp"

namespace tessera::compiler_test {

namespace {

const std::string es_100 = "precision mediump float;\n";
const std::string es_300 = "#version 300 es\nprecision highp float;\n";

void set_map(Uniforms& uniforms, const std::string& name, const Color& color) {
    uniforms.set_texture(name, texture_of(color), device().create_sampler());
}

}  // namespace

TEST_CASE("attributes and varyings work, and depth runs from -1 to 1") {
    const Program program = compile_program(
        device(), {{.glsl = R"(attribute float unused; attribute vec2 corner; varying float b; invariant varying vec2 a;
                    invariant gl_Position;
                    void main() { gl_Position = vec4(corner, -0.5, 1); a = corner; b = 7.; gl_PointSize = 2.; })",
                    .name = "a.vert"},
                   fragment(es_100 + R"(invariant varying vec2 a; varying float b; invariant gl_FragCoord;
                    void main() { gl_FragColor = vec4(a, b, gl_FragCoord.z); })")});
    CHECK(program.attribute("corner") == 1);
    const auto feed = [](RenderPipelineDescriptor& descriptor) {
        descriptor.buffers = {{.stride = 8, .attributes = {{VertexFormat::Float32x2, 0, 1}}}};
    };
    CHECK(draw(program, {.adjust = feed})[0] == Color{-0.5, 0.5, 7, 0.25});
}

TEST_CASE("y runs up the picture") {
    const std::string body = "vec4(gl_FragCoord.xy, dFdy(gl_FragCoord.y), gl_DepthRange.far + gl_DepthRange.near); }";
    const std::string first = es_100 + "void main() { gl_FragColor = " + body;
    CHECK(shade("#extension GL_OES_standard_derivatives : enable\n" + first) == Color{0.5, 1.5, 1, 1});
    CHECK(shade(es_300 + "out vec4 c; void main() { c = " + body) == Color{0.5, 1.5, 1, 1});
    check_has(refusal(first), "GL_OES_standard_derivatives");
}

TEST_CASE("a viewport of negative height lays a pass out as OpenGL does, so that the next can sample it") {
    const ShaderSource vertex{.glsl = R"(attribute vec2 corner; varying vec2 uv;
        void main() { gl_Position = vec4(corner, 0, 1); uv = 0.5 + 0.5 * corner; })",
                              .name = "a.vert"};
    const auto feed = [](RenderPipelineDescriptor& descriptor) {
        descriptor.buffers = {{.stride = 8, .attributes = {{VertexFormat::Float32x2, 0, 0}}}};
    };
    const Program first =
        compile_program(device(), {vertex, fragment("#extension GL_OES_standard_derivatives : enable\n" + es_100 +
                                                    "varying vec2 uv; void main() { gl_FragColor = vec4(uv.y, "
                                                    "gl_FragCoord.y, dFdy(uv.y), gl_FrontFacing); }")});
    const std::vector<Color> on_screen = draw(first, {.adjust = feed});
    CHECK(on_screen[0] == Color{0.75, 1.5, 0.5, 1});

    const Texture between = device().create_texture({.size = {2, 2}, .format = Format::Rgba32Float});
    const auto turn_over = [&](RenderPipelineDescriptor& descriptor) {
        feed(descriptor);
        descriptor.primitive.front_face = FrontFace::Cw;
    };
    CHECK(draw(first, {.adjust = turn_over, .viewport = {0, 2, 2, -2}, .first_target = between})[0] ==
          Color{0.25, 0.5, 0.5, 1});
    const Program second = compile_program(
        device(),
        {vertex,
         fragment(es_100 +
                  "varying vec2 uv; uniform sampler2D map; void main() { gl_FragColor = texture2D(map, uv); }")});
    const auto set_up = [&](Uniforms& uniforms) { uniforms.set_texture("map", between, device().create_sampler()); };
    CHECK(draw(second, {.set_up = set_up, .adjust = feed}) == on_screen);
}

TEST_CASE("gl_PointCoord runs against y, and gl_DepthRange is the viewport's") {
    const Program program = compile_program(
        device(),
        {{.glsl = R"(varying float span; float own = gl_DepthRange.diff;
        void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 2.; span = own; })",
          .name = "a.vert"},
         fragment(
             es_100 +
             "varying float span; void main() { gl_FragColor = vec4(gl_PointCoord, gl_DepthRange.near, span); }")});
    const auto points = [](RenderPipelineDescriptor& descriptor) {
        descriptor.primitive.topology = Topology::PointList;
    };
    CHECK(draw(program, {.adjust = points})[0] == Color{0.25, 0.25, 0, 1});
    CHECK(draw(program, {.adjust = points, .viewport = {0, 2, 2, -2, 0.125, 0.5}})[0] ==
          Color{0.25, 0.75, 0.125, 0.375});
}

TEST_CASE("with GL_EXT_draw_buffers, gl_FragColor goes to every target and gl_FragData to its own") {
    const auto program = [](const std::string& start, const std::string& output) {
        return compile_program(device(),
                               {covering(), fragment(start + "void main() { " + output + " = vec4(1, 2, 3, 4); }")});
    };
    const std::string extension = "#extension GL_EXT_draw_buffers : require\n";
    CHECK(draw(program(extension, "gl_FragColor"), {.targets = 3}) == std::vector(12, Color{1, 2, 3, 4}));
    check_has(refusal([&] { program("", "gl_FragData[1]"); }), "a.frag:1: 'gl_FragData' : any element but the first");
    check_has(refusal([&] { draw(program("", "gl_FragColor"), {.targets = 2}); }),
              "no fragment shader output feeds it");
    check_has(refusal([&] { draw(program(extension, "gl_FragData[0]"), {.targets = 2}); }),
              "no fragment shader output feeds it");
}

TEST_CASE("in 1.00 a parameter's length may come before its name, as in browsers") {
    CHECK(shade(es_100 + R"(float pick(float[2], vec2[2]);
        float pick(float[2] a, in vec2[1 + 1]b) { return a[1] + b[0].y; }
        void main() { float a[2]; vec2 b[2]; a[1] = 3.; b[0] = vec2(4); gl_FragColor = vec4(pick(a, b)); })") ==
          Color{7, 7, 7, 7});
    check_has(refusal(es_100 + "void main() { float[2] a; }"), "a.frag:2:");
}

TEST_CASE("macros and comments mean what they do at the shader's own version") {
    CHECK(shade(R"(/* #version 450
        */ // #version 300 es
        #if defined(GL_ES) && GL_FRAGMENT_PRECISION_HIGH
        precision highp float;
        #endif
        #define OUT gl_FragColor
        #define QUALIFIER varying /* attribute */
        #define MINUS(x) -x
        #define sample(a, b) \
            (a - MINUS(b))
        void main() { float i = 1.e+0; OUT = vec4(__VERSION__, __LINE__, sample(.5, i), 0x1E+1); } // texture2D()") ==
          Color{100, 11, 1.5, 31});
}

TEST_CASE("names that later became keywords or built-ins are the author's") {
    const std::string text = es_100 + R"(
        struct buffer { float length, x, shared; };
        uniform sampler2D texture, textureCube;
        uniform buffer sample;
        uniform float layout, smooth, active, step;
        float inverse(float uint) { return 1. / uint; }
        float round(float filter) { return filter + 10.; }
        float texture2DLodEXT_(float patch) { float distance = distance(patch, 1.); return distance; }
        void main() {
            gl_FragColor = vec4(texture2D(texture, vec2(0)).g + texture2DProj(textureCube, vec3(1)).r,
                                inverse(sample.length) + sample.x, round(layout) + step + active, texture2DLodEXT_(sample.shared));
        })";
    CHECK(shade(text, [](Uniforms& uniforms) {
              set_map(uniforms, "texture", {0, 2, 0, 0});
              set_map(uniforms, "textureCube", {1, 0, 0, 0});
              uniforms.set("sample.length", 4.0F);
              uniforms.set("sample.x", 1.0F);
              uniforms.set("sample.shared", 6.0F);
              uniforms.set("layout", 1.0F);
              uniforms.set("active", 2.0F);
              uniforms.set("step", 0.5F);
          }) == Color{3, 1.25, 13.5, 5});
    CHECK(shade(es_300 + R"(layout(shared) uniform buffer { float fma; }; layout(location = 0) out vec4 location;
        float texture2D(float textureGather) { return textureGather; }
        void main() { float[2] frexp; location = vec4(texture2D(fma), frexp.length(), inverse(mat2(2))[0].x, gl_MaxFragmentInputVectors); })",
                [](Uniforms& uniforms) { uniforms.set("buffer.fma", 3.0F); }) == Color{3, 2, 0.5, 32});
}

TEST_CASE("in 1.00 a shader may overload built-ins for integers, and hide a parameter") {
    CHECK(shade(es_100 + R"(
        int abs(int a) { return 100 + a; }
        int clamp(int a, int low, int high) { return low + high; }
        float hide(float a) { float a = 2.; return a; }
        void main() { gl_FragColor = vec4(abs(1), abs(-3.) + hide(9.), clamp(0, 3, 4), clamp(vec2(9), 0., 6.).y); })") ==
          Color{101, 5, 7, 6});
}

TEST_CASE("errors are those of the shader's own version, with its names and lines") {
    CHECK(refusal(es_100 + "/*\n*/\n#define A \\\n 1\nvoid main() {\n  gl_FragColor = texture;\n}") ==
          "a.frag:7: 'texture' : undeclared identifier\n    gl_FragColor = texture;");
    check_has(refusal(es_100 + "void main() { float x = 1; }"), "a.frag:2: '=' :  cannot convert");
    check_has(refusal("void main() { filter; }"), "a.frag:1: 'filter' : undeclared");
    check_has(refusal("void main() { float x; }"), "default precision");
    check_has(refusal(es_300 + "void main() { gl_FragColor = vec4(1); }"), "a.frag:3: 'gl_FragColor' : undeclared");
    CHECK(refusal(es_100 + "#line 20\nstruct A { sampler2D s; };\nstruct B { A a; };\nvoid main() {}") ==
          "a.frag:21: 'A' : a struct with a sampler cannot be a member of another\n    struct B { A a; };");
}

TEST_CASE("WebGL 1's extensions and its initializers work") {
    const Program program = compile_program(device(), {covering(), fragment(R"(
        #extension GL_EXT_draw_buffers : require
        #extension GL_EXT_shader_texture_lod : enable
        precision mediump float;
        uniform sampler2D map;
        uniform float k;
        float twice = 2. * k;
        void main() {
            gl_FragData[0] = texture2DLodEXT(map, vec2(0), 1.) + texture2DGradEXT(map, vec2(0), vec2(0), vec2(0));
        #ifdef GL_EXT_draw_buffers
            gl_FragData[1] = vec4(twice, gl_MaxDrawBuffers, 0, 0);
        #endif
        })")});
    CHECK(program.fragment.names.outputs == std::vector<std::string>{"gl_FragData[0]", "gl_FragData[1]"});
    const auto set_up = [](Uniforms& uniforms) {
        set_map(uniforms, "map", {1, 2, 3, 4});
        uniforms.set("k", 3.0F);
    };
    const std::vector<Color> pixels = draw(program, {set_up, 2});
    CHECK(pixels[0] == Color{2, 4, 6, 8});
    CHECK(pixels[4] == Color{6, 8, 0, 0});

    const CompiledShader deep = compile_shader(
        device(), fragment("#extension GL_EXT_frag_depth : enable\nvoid main() { gl_FragDepthEXT = 0.5; }"));
    CHECK(deep.outputs.at(0).semantic == Semantic::FragDepth);
}

TEST_CASE("structs may hold samplers") {
    const std::string text = es_100 + R"(
        struct Material { lowp sampler2D map, other; float gain;
        #line 50
        };
        struct Pair { sampler2D maps[2]; };
        uniform Material wall, layers[2];
        uniform Pair pair;
        uniform struct { sampler2D only; } nameless;
        float red(Material, float);
        float red(Material m, float bias) { return texture2D(m.map, vec2(0)).r * m.gain + bias; }
        float same(float wall) { float pair = abs(wall); return abs(pair); }
        void main() {
            gl_FragColor = vec4(red(wall, 0.5), red(layers[1], same(0.)), texture2D(pair.maps[1], vec2(0)).r,
                                texture2D(nameless.only, vec2(0)).r + texture2D(layers[0].map, vec2(0)).r);
        })";
    CHECK(shade(text, [](Uniforms& uniforms) {
              float red = 0;
              for (const char* name : {"wall.map", "layers[0].map", "layers[1].map", "pair.maps[0]", "pair.maps[1]",
                                       "nameless.only", "wall.other", "layers[0].other", "layers[1].other"}) {
                  set_map(uniforms, name, {++red, 0, 0, 0});
              }
              uniforms.set("wall.gain", 2.0F);
              uniforms.set("layers[1].gain", 3.0F);
          }) == Color{2.5, 9, 5, 8});
}

}  // namespace tessera::compiler_test
