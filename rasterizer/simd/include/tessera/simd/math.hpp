// GLSL's functions on lanes, built from exact operations so that they give the same bits everywhere.
//
// Each takes Float, Vec, glm vectors and plain numbers in the mixtures that GLSL allows. Errors are within the Vulkan
// specification's "Precision of GLSL.std.450 Instructions". For plain floats alone, see scalar_math.hpp.
#pragma once

#include <tessera/simd/math/common.hpp>
#include <tessera/simd/math/exponential.hpp>
#include <tessera/simd/math/geometric.hpp>
#include <tessera/simd/math/matrix.hpp>
#include <tessera/simd/math/trigonometric.hpp>
