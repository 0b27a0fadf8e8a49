// Shaders in C++: lambdas without captures, over types that hold one value for each of 16 lanes.
// docs/shaders.md is the guide.
#pragma once

#include <tessera/render_pipeline.hpp>
#include <tessera/shader/buffers.hpp>
#include <tessera/shader/fragment.hpp>
#include <tessera/shader/primitives.hpp>
#include <tessera/shader/stage.hpp>
#include <tessera/shader/textures.hpp>
#include <tessera/shader/variables.hpp>
#include <tessera/simd/math.hpp>
#include <tessera/simd/vector.hpp>
