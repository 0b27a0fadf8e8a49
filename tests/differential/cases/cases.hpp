// Seeded cases. Each adds its resources and passes to a frame, which many share so that llvmpipe compiles less.
//
// Lines are always multisampled, since only then does OpenGL draw them as rectangles, as Tessera does. They are flat in
// colour and depth, since llvmpipe 22.3 then takes their varyings half a pixel from the centre.
#pragma once

#include "bench/frames/frame.hpp"
#include "tests/differential/cases/choices.hpp"

namespace tessera::test {

struct PictureResult {
    bench::Slice slice{};
    Aspect aspect = Aspect::All;
};

/// How much of a buffer the specifications fix.
enum class Fixed : uint8_t {
    Bytes,
    Points,      ///< It holds DomainPoints: which there are, but not how they are ordered or joined.
    PointCount,  ///< Likewise, but only how many different ones each patch has.
};

struct BufferResult {
    bench::BufferId buffer = 0;
    Fixed fixed = Fixed::Bytes;
};

struct Case {
    std::vector<Choice> choices;
    std::vector<PictureResult> pictures;
    std::vector<BufferResult> buffers;
};

/// llvmpipe compiles code for each new state, so this many seeds in a row share the state that it compiles.
inline constexpr uint32_t seeds_per_state = 4;

/// Every draw has a viewport of its own.
using Generator = Case (*)(bench::Frame& frame, uint32_t seed);

Case raster_case(bench::Frame& frame, uint32_t seed);
Case texture_case(bench::Frame& frame, uint32_t seed);
Case tessellation_case(bench::Frame& frame, uint32_t seed);
Case geometry_case(bench::Frame& frame, uint32_t seed);

}  // namespace tessera::test
