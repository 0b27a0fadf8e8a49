// One function for each workload. The seed varies what it draws, but not the kind or the amount.
// The counts in their comments are for a scale of 1.
#pragma once

#include "bench/workloads/builder.hpp"
#include "bench/workloads/random.hpp"

namespace tessera::bench::scenes {

// amplified.cpp
void tessellated(FrameBuilder& frame, Random& random);
void sprites(FrameBuilder& frame, Random& random);

// batches.cpp
void interface(FrameBuilder& frame, Random& random);
void layers(FrameBuilder& frame, Random& random);

// courtyard.cpp
void textured(FrameBuilder& frame, Random& random);
void multisample(FrameBuilder& frame, Random& random);
void shadow(FrameBuilder& frame, Random& random);
void deferred(FrameBuilder& frame, Random& random);

// flat.cpp
void rectangles(FrameBuilder& frame, Random& random);
void canvas(FrameBuilder& frame, Random& random);

// geometry.cpp
void dense(FrameBuilder& frame, Random& random);
void draws(FrameBuilder& frame, Random& random);
void skinned(FrameBuilder& frame, Random& random);
void lines(FrameBuilder& frame, Random& random);
void points(FrameBuilder& frame, Random& random);

// maps.cpp
void map(FrameBuilder& frame, Random& random);
void paths(FrameBuilder& frame, Random& random);

// pixels.cpp
void triangle(FrameBuilder& frame, Random& random);
void thumbnail(FrameBuilder& frame, Random& random);
void pbr(FrameBuilder& frame, Random& random);
void foliage(FrameBuilder& frame, Random& random);
void particles(FrameBuilder& frame, Random& random);

// post.cpp
void post(FrameBuilder& frame, Random& random);

// solids.cpp
void cad(FrameBuilder& frame, Random& random);
void scan(FrameBuilder& frame, Random& random);

// voxels.cpp
void voxels(FrameBuilder& frame, Random& random);

}  // namespace tessera::bench::scenes
