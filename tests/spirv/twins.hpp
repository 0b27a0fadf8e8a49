// Draws that must come out the same with a compiled shader as with another.
#pragma once

#include "tests/pipeline/configurations.hpp"
#include "tests/spirv/kernel.hpp"
#include "tests/support/random.hpp"

namespace tessera::test {

/// A fragment shader for shaders::place(), which has `color`, `uv` and `parameters`, and gives `result`.
inline Shader fragment(const std::string& declarations, const std::string& statements,
                       const Device& device = shared_device()) {
    return compile_shader(device, glsl(ShaderStage::Fragment, R"(
        layout(location = 0) in vec4 color;
        layout(location = 1) in vec4 uv;
        layout(location = 0) out vec4 result;
        layout(push_constant) uniform Parameters { vec4 parameters; };
        )" + declarations + "\nvoid main() {" + statements + "}"));
}

/// Overlapping, in perspective, facing both ways, with colours in 0..1 and uv in -1..2.
inline Vertices jumble() {
    Random random(7);
    const auto vector = [&] {
        return glm::vec4{random.real(0, 1), random.real(0, 1), random.real(0, 1), random.real(0, 1)};
    };
    Vertices vertices(60);
    for (Vertex& vertex : vertices) {
        const glm::vec4 place = vector();
        vertex = {Pixels()(place.x * 80 - 8, place.y * 80 - 8, place.z, 1 + place.w), vector(), vector() * 3.0F - 1.0F,
                  5, place.w - 0.3F};
    }
    return vertices;
}

inline Frame frame_of(Draw draw, uint32_t samples = 1) {
    if (draw.vertices.empty()) draw.vertices = jumble();
    return {
        .formats = {Format::Rgba32Float}, .depth_format = Format::Depth32Float, .samples = samples, .draws = {draw}};
}

/// Checks that the frame is not blank, and is the same with the other fragment shader.
inline void check_twin(Frame frame, const Shader& twin) {
    const Snapshot expected = snapshot(shared_device(), frame);
    frame.draws.back().fragment = twin;
    CHECK((snapshot(shared_device(), frame).images == expected.images));
    frame.draws.clear();
    CHECK((snapshot(shared_device(), frame).images != expected.images));
}

}  // namespace tessera::test
