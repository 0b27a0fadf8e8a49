// Normals for files that have none, or some that are of no use.
#pragma once

#include "scene/model.hpp"

namespace tessera::scene::assimp {

/// Which edges look smooth where normals have to be made.
enum class Smoothing : uint8_t {
    None,
    ByAngle,  ///< Those where faces meet at less than 41 degrees: a scan is smooth, and a chamfer is crisp.
    All,
};

/// Leaves every normal of length 1, and winds each triangle to agree with its normals, since the back of a triangle is
/// lit as if they pointed the other way. A triangle's normals that are absent, zero or NaN are made from the faces
/// around them, however those are wound.
void settle_normals(Primitive& primitive, Smoothing smoothing);

}  // namespace tessera::scene::assimp
