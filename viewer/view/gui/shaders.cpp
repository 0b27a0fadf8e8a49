#include "view/gui/shaders.hpp"

#include <tessera/shader.hpp>

namespace tessera::viewer {
namespace {

struct Ink {
    Vec2 uv;
    Vec4 color;
};

constexpr auto place = [](Vec2 position, Vec2 uv, Vec4 color, PushConstants<GuiConstants> constants) {
    const Vec2 share = position / constants->target_size;
    return VertexOutput{Vec4(2 * share.x - 1, 1 - 2 * share.y, 0, 1), Ink{uv, color}};
};

constexpr auto paint = [](Ink in, Texture2D<0, 0> atlas, TextureSampler<0, 1> sampler) {
    return Vec4(in.color.rgb(), in.color.w * atlas.sample_level(sampler, in.uv, 0).x);
};

}  // namespace

Shaders gui_shaders() { return {place, paint}; }

}  // namespace tessera::viewer
