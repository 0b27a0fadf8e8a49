#include "tests/support/geometry.hpp"

namespace tessera::test {

glm::vec4 Pixels::operator()(float x, float y, float depth, float w) const {
    return glm::vec4(2 * x / width - 1, 1 - 2 * y / height, depth, 1) * w;
}

Vertices Pixels::rectangle(glm::vec2 from, glm::vec2 to, glm::vec4 color, float depth) const {
    const auto corner = [&](bool right, bool bottom) {
        return Vertex{(*this)(right ? to.x : from.x, bottom ? to.y : from.y, depth), color, {right, bottom, 0, 0}};
    };
    return quad(corner(false, false), corner(false, true), corner(true, true), corner(true, false));
}

Vertices quad(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) { return {a, b, c, a, c, d}; }

Vertices full_screen(glm::vec4 color, float depth) { return Pixels{1, 1}.rectangle({0, 0}, {1, 1}, color, depth); }

Vertices join(std::initializer_list<Vertices> parts) {
    Vertices all;
    for (const Vertices& part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
}

}  // namespace tessera::test
