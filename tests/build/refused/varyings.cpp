// The vertex shader gives a colour, and the fragment shader wants texture coordinates.
#include <tessera/tessera.hpp>

using namespace tessera;

struct Coloured {
    Vec3 color;
};
struct Textured {
    Vec2 uv;
};

constexpr auto place = [](Vec2 position, Vec3 color) { return VertexOutput{Vec4(position, 0, 1), Coloured{color}}; };
constexpr auto paint = [](Textured in) { return Vec4(in.uv, 0, 1); };

RenderPipelineDescriptor describe() { return {.shaders = {place, paint}}; }
