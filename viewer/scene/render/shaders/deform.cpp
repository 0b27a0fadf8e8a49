#include "scene/render/shaders/deform.hpp"

#include <tessera/shader.hpp>

#include "scene/model.hpp"
#include "scene/render/shaders/direction.hpp"

namespace tessera::scene {
namespace {

template <class Vector>
struct Morphed {
    Vector value;
};

template <class Vector>
constexpr auto morph =
    [](Vector value, VertexIndex vertex, Storage<glm::vec4, 0, 0> deltas, Storage<ActiveTarget, 0, 1> targets) {
        for (uint32_t i = 0; i < targets.size(); ++i) {
            const Vec4 delta = deltas[vertex + targets[i].first_delta];
            for (int c = 0; c < Vector::size; ++c) value[c] = fma(delta[c], targets[i].weight, value[c]);
        }
        return VertexOutput{Vec4(0.0F), Morphed<Vector>{value}};
    };

struct Frame {
    Vec3 position;
    Vec3 normal;
    Vec4 tangent;
};

constexpr auto skin = [](const Frame& in, VertexIndex vertex, PushConstants<uint32_t> vertex_count,
                         Storage<Influences, 0, 0> influences, Storage<glm::vec4, 0, 1> joint_rows) {
    std::array rows{Vec4(0.0F), Vec4(0.0F), Vec4(0.0F)};
    for (uint32_t set = 0; set < influences.size(); set += *vertex_count) {
        const UVec4 joints = influences.load(vertex + set, &Influences::joints);
        const Vec4 weights = influences.load(vertex + set, &Influences::weights);
        for (int i = 0; i < 4; ++i) {
            // An unused joint may have any matrix, so its rows are read from beyond the end, as zeros.
            const Bool unused = weights[i] == 0.0F;
            if (all(unused)) continue;
            const UInt first_row = select(unused, UInt(joint_rows.size()), joints[i] * 3);
            for (uint32_t row = 0; row < 3; ++row) rows[row] = fma(joint_rows[first_row + row], weights[i], rows[row]);
        }
    }
    const Mat3 linear = transpose(Mat3(rows[0].xyz(), rows[1].xyz(), rows[2].xyz()));
    const Mat3 for_normals = cofactors(linear);
    const Float handedness = select(dot(linear[0], for_normals[0]) < 0.0F, Float(-1.0F), Float(1.0F));
    return VertexOutput{Vec4(0.0F), Frame{linear * in.position + Vec3(rows[0].w, rows[1].w, rows[2].w),
                                          direction_of(for_normals * in.normal) * handedness,
                                          Vec4(direction_of(linear * in.tangent.xyz()), in.tangent.w * handedness)}};
};

}  // namespace

Shader morph_shader(uint32_t components) {
    if (components == 2) return make_vertex_shader(morph<Vec2>);
    return components == 3 ? make_vertex_shader(morph<Vec3>) : make_vertex_shader(morph<Vec4>);
}

Shader skin_shader() { return make_vertex_shader(skin); }

}  // namespace tessera::scene
