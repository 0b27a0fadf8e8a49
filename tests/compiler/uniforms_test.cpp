#include <cstring>

#include "screen.hpp"

namespace tessera::compiler_test {

TEST_CASE("a uniform is set in every stage that declares it, whatever its layout") {
    const Program program = compile_program(
        device(), {covering("uniform vec3 pad; uniform float k; flat out float v;", "v = k;"), fragment(R"(#version 450
        struct Light { bool on; ivec2 at; };
        uniform float k, weights[3]; uniform mat2x3 m; uniform Light lights[2];
        layout(row_major) uniform Block { mat3 r; } block;
        layout(push_constant) uniform Push { uint n; };
        flat in float v; out vec4 c;
        void main() { c = vec4(k + v, weights[0] + 10 * weights[1] + 100 * weights[2], m[1].z + block.r[0].y,
                               lights[1].on ? lights[1].at.y + n : 0); })")});
    const auto set_up = [](Uniforms& uniforms) {
        uniforms.set("k", 2.0F);
        uniforms.set("weights", std::array{1.0F, 2.0F});
        uniforms.set("weights[2]", 3.0F);
        uniforms.set("m", glm::mat2x3(1, 2, 3, 4, 5, 6));
        uniforms.set("Block.r", glm::mat3(0, 20, 0, 0, 0, 0, 0, 0, 0));
        uniforms.set("lights[1].on", true);
        uniforms.set("lights[1].at", glm::ivec2(1, 7));
        uniforms.set("n", 30U);
    };
    CHECK(draw(program, {set_up})[0] == Color{4, 321, 26, 37});
}

TEST_CASE("a block and a sampler may share a binding, as in OpenGL") {
    const auto set_up = [](Uniforms& uniforms) {
        uniforms.set("k", 2.0F);
        uniforms.set_texture("map", texture_of({1, 2, 3, 4}), device().create_sampler());
    };
    CHECK(shade(R"(#version 450
        layout(binding = 0) uniform sampler2D map; layout(binding = 0) uniform Block { float k; };
        out vec4 c; void main() { c = k * texture(map, vec2(0)); })",
                set_up) == Color{2, 4, 6, 8});
}

TEST_CASE("wrong names and types are refused") {
    const Program program = compile_program(device(), {covering(), fragment(R"(#version 450
        uniform vec3 tint; uniform float w[2]; uniform sampler2D map;
        uniform A { float x; } a; uniform B { float x; } b;
        out vec4 c; void main() { c = texture(map, vec2(a.x, b.x)); })")});
    Uniforms uniforms(device(), program);
    const Texture texture = texture_of({});
    CHECK(uniforms.has("tint"));
    CHECK(uniforms.has("map"));
    CHECK(!uniforms.has("tone"));
    CHECK(refusal([&] { uniforms.set("tone", 1.0F); }) ==
          R"(the program has no uniform value "tone"; it has "tint", "w", "x")");
    CHECK(refusal([&] { uniforms.set("tint", glm::ivec2(1)); }) ==
          R"(uniform "tint": it takes vec3, but the value is ivec2)");
    check_has(refusal([&] { uniforms.set("w[1]", std::array{1.0F, 2.0F}); }), "reaches element 2, but they end at 1");
    check_has(refusal([&] { uniforms.set("w[4294967295]", 1.0F); }), "they end at 1");
    check_has(refusal([&] { uniforms.set("x", 1.0F); }), "both have it");
    CHECK(refusal([&] { uniforms.set_texture("A", texture); }) == R"(the program has no texture "A"; it has "map")");
    check_has(refusal([&] { uniforms.set_texture("map", texture); }), "a sampler too");
    check_has(refusal([&] { uniforms.set_texture("map[1]", texture, device().create_sampler()); }),
              "elements end at 0");
    uniforms.set_buffer("A", device().create_buffer(1.0F, BufferUsage::Uniform));
    check_has(refusal([&] { uniforms.set("A.x", 1.0F); }), "has a buffer");
    check_has(refusal([&] { draw(program); }), "the program uses it, but it has not been set");
}

TEST_CASE("each bind takes the values as they are, in a compute pass too") {
    const Program program = compile_program(device(), {{.glsl = R"(#version 450
        uniform int at; uniform texture2D map; layout(set = 1, binding = 0) uniform sampler how;
        buffer Results { float results[]; };
        void main() { results[at] = textureLod(sampler2D(map, how), vec2(0), 0)[at]; })",
                                                        .name = "a.comp"}});
    const Buffer results = device().create_buffer({.size = sizeof(Color), .usage = BufferUsage::Storage});
    Uniforms uniforms(device(), program);
    uniforms.set_buffer("Results", results);
    uniforms.set_texture("map", texture_of({5, 6, 7, 8}));
    uniforms.set_sampler("how", device().create_sampler());
    CommandEncoder encoder = device().create_command_encoder();
    encoder.compute_pass([&](ComputePass& pass) {
        pass.set_pipeline(device().create_compute_pipeline({program.compute}));
        for (const int at : {1, 3}) {
            uniforms.set("at", at);
            uniforms.bind(encoder, pass);
            pass.dispatch(1);
        }
    });
    device().queue().submit(encoder.finish());
    Color written{};
    std::memcpy(written.data(), device().read(results).data(), sizeof written);
    CHECK(written == Color{0, 6, 0, 8});
}

}  // namespace tessera::compiler_test
