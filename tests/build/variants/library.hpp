// What variants_test.cpp shares with the files of a static library.
#pragma once

#include <stdexcept>
#include <tessera/shader.hpp>

struct Input {
    tessera::Float x;
};

struct TooBig : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Each file that includes this has a lambda of its own by this name...
constexpr auto plus_one = [](Input in) { return in.x + 1.0f; };
/// ...and all have this one in common.
inline constexpr auto plus_two = [](Input in) { return in.x + 2.0f; };

// library.cpp
tessera::Shader library_plus_one();
tessera::Shader library_plus_two();
tessera::Shader library_namesake();
tessera::Shader library_scaled();

// helpers.cpp
extern float scale;
extern int initialisations;
tessera::Float scaled(const tessera::Float& x);

// plain.cpp, which is not given to tessera_shader_sources()
tessera::Shader plain_plus_one();
