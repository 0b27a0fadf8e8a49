// What became of a draw's primitives and samples, and what a pass cost.
#pragma once

#include <array>
#include <cstdint>

namespace tessera {

/// Each count is the same for any thread count, instruction set and tuning.
struct DrawCounters {
    uint64_t vertices = 0;  ///< Vertices or indices read, over all instances.
    uint64_t patches = 0;
    uint64_t patches_dropped = 0;  ///< For an outer level that is zero, negative or NaN.
    uint64_t geometry_invocations = 0;
    uint64_t streamed = 0;        ///< Primitives that stream output wrote.
    uint64_t stream_dropped = 0;  ///< Those for which it had no room.

    /// Points, lines or triangles that the last stage gave. Each is in at most one of the next five.
    uint64_t primitives = 0;

    uint64_t not_finite = 0;  ///< A position was NaN or infinite.
    uint64_t outside = 0;     ///< Wholly clipped away, by the view volume or by clip or cull distances.
    uint64_t degenerate = 0;  ///< No area or length after snapping.
    uint64_t culled = 0;      ///< Removed by cull_mode.
    uint64_t missed = 0;      ///< Its bounding box holds no sample inside the scissor rectangle.
    uint64_t clipped = 0;     ///< Went through the clipper, and some part was left.

    uint64_t samples_covered = 0;    ///< The sum of the next four.
    uint64_t samples_discarded = 0;  ///< By the shader, its sample mask or alpha-to-coverage.
    uint64_t samples_failed_stencil = 0;
    uint64_t samples_failed_depth = 0;
    uint64_t samples_written = 0;  ///< Passed every test, even if a later draw hides them.
};

enum class Activity : uint8_t {
    Vertices,    ///< Assembly, fetch, and every shader before the fragment shader.
    Setup,       ///< Clipping, culling and binning, and in the tiles reading the bins and finding edges.
    Visibility,  ///< Coverage, the early tests, and striking out what is hidden.
    Shading,     ///< Packing, interpolation and the fragment shader.
    Blending,    ///< The late tests, and writing colours to the tile.
    Transfer,    ///< Clearing, loading, resolving and storing tiles.
    Idle,        ///< Threads that wait, and what one thread does while they do.
};
inline constexpr size_t activity_count = 7;

/// Zeros, unless the device's Tuning asks for it.
struct PassProfile {
    std::array<double, activity_count> milliseconds{};  ///< By Activity, summed over the threads.
    double serial_milliseconds = 0;                     ///< Outside the phases that threads share.
    uint64_t lanes_shaded = 0;                          ///< 16 for each packet that a fragment shader ran on.
    uint64_t lanes_useful = 0;                          ///< Those that stood for a covered pixel, or a whole primitive.
};

/// The bytes count the whole area, although a tile that is loaded and has nothing drawn in it is skipped.
struct PassCounters {
    double milliseconds = 0;
    uint64_t bytes_loaded = 0;  ///< From attachments into tiles.
    uint64_t bytes_stored = 0;  ///< From tiles to attachments and resolve targets.
    PassProfile profile{};
};

}  // namespace tessera
