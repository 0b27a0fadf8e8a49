#include "library.hpp"

using namespace tessera;

namespace {
constexpr auto namesake = [](Input in) { return in.x + 100.0f; };
}  // namespace

Shader library_plus_one() { return make_fragment_shader(plus_one); }
Shader library_plus_two() { return make_fragment_shader(plus_two); }
Shader library_namesake() { return make_fragment_shader(namesake); }
Shader library_scaled() {
    return make_fragment_shader([](Input in) { return scaled(in.x); });
}
