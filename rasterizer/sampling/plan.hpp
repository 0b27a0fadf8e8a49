// Turns a request's coordinates into a place in the image, the levels to read and the filter to use.
#pragma once

#include "rasterizer/sampling/lookup.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

/// An anisotropic filter's taps: evenly spaced on a line through the request's coordinates.
struct TapLine {
    Float count;
    Vec3 step;
};

struct Plan {
    Place place;
    Int level;
    Float next_level_weight;
    TapLine line;           ///< Set only if `anisotropic`.
    LaneBits linear;        ///< The other lanes take the nearest texel.
    bool reads_next_level;  ///< Whether any weight is above zero.
    bool anisotropic;       ///< Whether any lane has more than one tap.
};

/// For the operations Implicit, Level and Gradient.
void make_plan(const Lookup& lookup, Plan& plan);

/// `coordinates` are as many as the request's.
void find_place(const Lookup& lookup, const Register* coordinates, Place& place);

}  // namespace tessera::inline TESSERA_TARGET::sampling
