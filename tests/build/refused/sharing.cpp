// Shaders that use what their builds for different instruction sets cannot have in common.
#include <cstdlib>
#include <tessera/shader.hpp>

using namespace tessera;

namespace {
float gain = 1;
const float seed = float(std::rand());
int only_for_the_host = std::rand();
struct LocalError {};

float& setting() {
    static float held = 0;
    return held;
}
}  // namespace

Float defined_elsewhere(const Float& x);
Float only_called_by_the_host(const Float& x);

Shader make(float value) {
    gain = setting() = value + float(++only_for_the_host);
    only_called_by_the_host(value);
    return make_fragment_shader([](Float x) {
        if (any(x < 0.0f)) throw LocalError();
        return defined_elsewhere(x) * gain + seed + setting();
    });
}
