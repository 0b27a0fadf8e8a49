#include "library.hpp"

tessera::Shader plain_plus_one() { return tessera::make_fragment_shader(plus_one); }
