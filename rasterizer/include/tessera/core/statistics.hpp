// What became of a draw's primitives and samples, and what a pass cost.
#pragma once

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

/// The bytes count the whole area, although a tile that is loaded and has nothing drawn in it is skipped.
struct PassCounters {
    double milliseconds = 0;
    uint64_t bytes_loaded = 0;  ///< From attachments into tiles.
    uint64_t bytes_stored = 0;  ///< From tiles to attachments and resolve targets.
};

}  // namespace tessera
