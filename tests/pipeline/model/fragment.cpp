#include "tests/pipeline/model/fragment.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <stdexcept>

namespace tessera::test {

namespace {

using glm::dvec2;
using glm::dvec3;
using glm::dvec4;

dvec3 row(const Triangle& triangle, int c) { return {triangle[0][c], triangle[1][c], triangle[2][c]}; }

dvec4 weighted(const Piece& piece, glm::vec4 Vertex::* varying, dvec3 weights) {
    dvec4 sum(0);
    for (int k = 0; k < 3; ++k) sum += dvec4(piece.corners[k].*varying) * weights[k];
    return sum;
}

dvec3 screen_weights(const Fragment& in) { return weights_at(in.piece.window, in.at) * row(in.piece.window, 3); }

dvec4 frag_coord(const Fragment& in) {
    return dvec4(in.at, in.depth(), glm::dot(weights_at(in.piece.window, in.at), dvec3(1))) * in.parameters;
}

dvec4 point_coord(const Fragment& in) {
    const dvec3 weights = screen_weights(in);
    const auto& corners = in.piece.point_coords;
    return {corners[0] * weights[0] + corners[1] * weights[1] + corners[2] * weights[2], 0, 1};
}

Shaded eight_colors(const Fragment& in) {
    Shaded out;
    for (int i = 0; i < 8; ++i) out.colors[i] = in.color() * ((i + 1) / 8.0);
    return out;
}

Shaded cut_out(const dvec4& color) { return {{color}, color.a < 0.5}; }

ScalarShader giving(const Expected& color, bool per_sample = false) {
    return {[color](const Fragment& in) { return Shaded{{color(in)}}; }, per_sample};
}

std::vector<std::pair<Shader, ScalarShader>> make_twins() {
    using In = const Fragment&;
    const ScalarShader truncated = giving([](In in) { return glm::trunc(dvec4(in.piece.provoking.color)); });
    return {
        {Shader(), {[](In) { return Shaded{}; }}},
        {shaders::color(), giving(&Fragment::color)},
        {shaders::per_sample_color(), giving(&Fragment::color, true)},
        {shaders::linear_color(), giving([](In in) { return weighted(in.piece, &Vertex::color, screen_weights(in)); })},
        {shaders::flat_color(), giving([](In in) { return dvec4(in.piece.provoking.color); })},
        {shaders::uint_color(), truncated},
        {shaders::sint_color(), truncated},
        {shaders::two_colors(), {[](In in) { return Shaded{{in.color(), in.uv()}}; }}},
        {shaders::eight_colors(), {eight_colors}},
        {shaders::cutout(), {[](In in) { return cut_out(in.color()); }}},
        {shaders::early_cutout(), {[](In in) { return cut_out(in.color()); }}},
        {shaders::written_depth(), {[](In in) { return Shaded{.colors = {in.color()}, .depth = in.uv().x}; }}},
        {shaders::written_mask(),
         {[](In in) { return Shaded{{in.color()}, ((int(in.parameters.x) >> in.sample) & 1) == 0}; }}},
        {shaders::frag_coord(), giving(frag_coord)},
        {shaders::facing(), giving([](In in) { return dvec4(in.piece.front_facing ? green : red); })},
        {shaders::point_coord(), giving(point_coord)},
        {shaders::primitive_id(),
         giving([](In in) { return dvec4(in.piece.id, in.piece.provoking.uv.z, in.piece.provoking.uv.w, 1); })},
        {shaders::derivatives(), giving([](In in) { return dvec4(dvec2(in.uv_change(0)), dvec2(in.uv_change(1))); })},
        {shaders::tinted_input(), giving([](In in) { return in.inputs[0] * in.color(); })},
        {shaders::product_of_inputs(), giving([](In in) { return in.inputs[0] * in.inputs[1]; })},
    };
}

}  // namespace

dvec4 Fragment::perspective(glm::vec4 Vertex::* varying, dvec2 point) const {
    const dvec3 weights = weights_at(piece.window, point);
    return weighted(piece, varying, weights / (weights.x + weights.y + weights.z));
}

dvec4 Fragment::uv_change(int axis) const {
    dvec2 first = at, second = at;
    first[axis] -= int(at[axis]) % 2;
    second[axis] = first[axis] + 1;
    return perspective(&Vertex::uv, second) - perspective(&Vertex::uv, first);
}

double Fragment::depth() const {
    // Written so that a primitive at one depth has exactly that depth.
    const Triangle& window = piece.window;
    const double base = window[0].w > 0 ? window[0].z / window[0].w : 0;
    return base + glm::dot(weights_at(window, at), row(window, 2) - base * row(window, 3));
}

ScalarShader scalar_twin(const Shader& shader, const Expected& expected) {
    static const auto twins = make_twins();
    for (const auto& [lanes, scalar] : twins) {
        if (is(shader, lanes)) return scalar;
    }
    if (!expected) throw std::invalid_argument("the model has no twin of this shader: say what is expected of it");
    if (shader.traits.may_discard) return {[expected](const Fragment& in) { return cut_out(expected(in)); }};
    return giving(expected);
}

}  // namespace tessera::test
