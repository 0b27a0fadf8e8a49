// Moves what chunks have captured into the stream output buffers, in primitive order.
#pragma once

#include <span>
#include <vector>

#include "pipeline/executor/chunk_output.hpp"
#include "pipeline/executor/draw_plan.hpp"
#include "pipeline/executor/workers.hpp"

namespace tessera::executor {

class StreamWriter {
public:
    void start(std::span<const StreamTarget> targets);
    /// Call it for each wave. Only the running totals are serial; the bytes are copied in parallel.
    void write(std::span<const PreparedDraw> draws, std::span<ChunkOutput> chunks, Workers& workers);
    /// Writes each target's counts.
    void finish() const;

private:
    struct Cursor {
        StreamTarget rest;  ///< Its buffers shrink from the front.
        StreamCounts counts;
    };

    /// Gives the capture its destinations, and cuts it to the whole primitives that fit.
    void place(const PreparedDraw& draw, Capture& capture);

    std::vector<Cursor> cursors_;
};

}  // namespace tessera::executor
