// Turns a request's coordinates into a place in the image, the levels to read and the filter to use.
#pragma once

#include "rasterizer/sampling/footprint.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

/// An anisotropic filter's taps: evenly spaced on a line through the request's coordinates.
struct TapLine {
    Float count;
    Vec3 step;
};

/// Where one level of a 2D or cube image is read. The nearest filter has only the footprint's first corner.
struct Site {
    Footprint footprint;
    IVec2 position;  ///< Its fractions are the weights.
    /// No lane is near an edge. Only the two left corners are set, and a word's worth of texels follows each.
    bool interior;
};

struct LevelChoice {
    Int lod;                ///< In fixed point: the level, and the weight of the next.
    LaneBits linear;        ///< The other lanes take the nearest texel.
    bool reads_next_level;  ///< Whether any lane has a weight above zero for it.
};

/// Where one packet reads.
struct Reads {
    Int lod;                    ///< Needed only for the weight of a second level.
    std::array<Site, 2> sites;  ///< One for each level that is read.
};

struct Plan {
    Place place;
    LevelChoice levels;
    Reads reads;
    TapLine line;      ///< Set only if `anisotropic`.
    bool anisotropic;  ///< Whether any lane has more than one tap. If so, move_plan() comes next.
    bool has_sites;    ///< Whether the lookup's filter_sites applies.
};

/// `level` is an Int or an int.
TESSERA_INLINE auto level_after(const auto& level, const SampledImage& image) {
    using std::min;
    return min(level + 1, int(image.levels) - 1);
}

/// For the operations Implicit, Level and Gradient.
void make_plan(const Lookup& lookup, Plan& plan);

/// Moves the place and the sites by `steps` along the plan's line from the request's coordinates.
void move_plan(const Lookup& lookup, const Float& steps, Plan& plan);

/// The place at the request's coordinates.
void find_place(const Lookup& lookup, Place& place);

}  // namespace tessera::inline TESSERA_TARGET::sampling
