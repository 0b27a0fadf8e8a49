#include "tests/api/shaders.hpp"

#include <stdexcept>
#include <tessera/shader.hpp>

namespace tessera::test {

namespace {

Vec4 covering_corner(const UInt& index) {
    return Vec4(select(index == 1, Float(3.0F), Float(-1.0F)), select(index == 2, Float(3.0F), Float(-1.0F)), 0.5F,
                1.0F);
}

}  // namespace

Shader cover() {
    return make_vertex_shader([](const VertexIndex& index) { return covering_corner(index); });
}
Shader gated_cover() {
    return make_vertex_shader([](const VertexIndex& index) {
        gate_open.wait(false);
        return covering_corner(index);
    });
}
Shader opening_cover() {
    return make_vertex_shader([](const VertexIndex& index) {
        gate_open = true;
        gate_open.notify_all();
        return covering_corner(index);
    });
}
Shader throwing_cover() {
    return make_vertex_shader([]() -> Vec4 { throw std::domain_error("from a vertex shader"); });
}
Shader pass_position() {
    return make_vertex_shader([](const Vec4& position) { return position; });
}
Shader cover_if_texel() {
    return make_vertex_shader([](const VertexIndex& index, Texture2D<0, 0> texture) {
        Vec4 corner = covering_corner(index);
        corner.x *= texture.load(Vec<Int, 2>(255, 255)).x;
        return corner;
    });
}
Shader cover_if_counted() {
    return make_vertex_shader([](const VertexIndex& index, Uniform<uint32_t, 1, 0> count) {
        return covering_corner(*count == 65536 ? UInt(index) : UInt(0U));
    });
}

Shader white() {
    return make_fragment_shader([] { return Vec4(1, 1, 1, 1); });
}
Shaders derived_beside_lambda() {
    struct Derived : Shader {};
    return {Derived{cover()}, [] { return Vec4(1.0F); }};
}
Shader gated_white() {
    return make_fragment_shader([] {
        gate_open.wait(false);
        return Vec4(1, 1, 1, 1);
    });
}
Shader discard_all() {
    return make_fragment_shader([](Discard discard) {
        discard(true);
        return Vec4(1, 1, 1, 1);
    });
}
Shader throwing_color() {
    return make_fragment_shader([]() -> Vec4 { throw std::domain_error("from a fragment shader"); });
}
Shader uniform_color() {
    return make_fragment_shader([](Uniform<glm::vec4, 0, 0> color) { return Vec4(*color); });
}
Shader three_uniforms() {
    return make_fragment_shader([](Uniform<float, 0, 3> red, Uniform<float, 0, 1> green, Uniform<float, 2, 0> blue) {
        return Vec4(*red, *green, *blue, 1);
    });
}
Shader pushed_color() {
    return make_fragment_shader([](PushConstants<glm::vec4> color) { return Vec4(*color); });
}
Shader copy_texel() {
    return make_fragment_shader(
        [](const FragCoord& at, Texture2D<0, 0> texture) { return texture.load(Vec<Int, 2>(Int(at.x), Int(at.y))); });
}
Shader array_texel() {
    return make_fragment_shader([](Texture2DArray<0, 0> texture) { return texture.load({Vec<Int, 2>(0, 0), 1}, 1); });
}
Shader copy_input() {
    return make_fragment_shader([](const InputAttachment<0>& input) { return Vec4(input); });
}
Shader count_fragments() {
    return make_fragment_shader([](WritableStorage<uint32_t, 1, 0> counter) {
        counter.atomic_add(0, 1);
        return Vec4(1, 1, 1, 1);
    });
}

}  // namespace tessera::test
