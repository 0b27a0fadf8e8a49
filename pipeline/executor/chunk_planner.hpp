// Cuts a pass's draws into chunks of about equal work: large draws are split, and small draws and instances merged.
#pragma once

#include <span>
#include <vector>

#include "pipeline/executor/draw_plan.hpp"

namespace tessera::executor {

/// About how many primitives a draw has, or 0 if they are heavier than a triangle.
double plain_primitives_of(const PreparedDraw& draw);

/// It plans only as far ahead as it is asked to, so a draw of any size needs little memory.
class ChunkPlanner {
public:
    /// `plain_primitives` is the sum of plain_primitives_of() over the draws.
    void start(std::span<const PreparedDraw> draws, double plain_primitives, unsigned workers);
    /// Plans until there are `count` chunks or no draws left, and returns how many there are.
    size_t plan(size_t count);
    [[nodiscard]] std::span<const Segment> chunk(size_t index) const;
    /// Forgets the first chunks, and numbers the rest from 0.
    void drop(size_t count);
    [[nodiscard]] bool finished() const { return chunk_ends_.empty() && next_.draw == draws_.size(); }

private:
    bool plan_chunk();
    /// Adds a segment of about `room` primitives, if there is a worthwhile one, and returns the room that it took.
    uint32_t plan_segment(uint32_t room);
    void advance_within_instance(const PreparedDraw& draw, uint32_t end);
    void advance_instances(const PreparedDraw& draw, uint32_t count);

    std::span<const PreparedDraw> draws_;
    uint32_t helpings_ = 1;  ///< Of chunk_primitives each, in one chunk.
    Segment next_{};         ///< Where the next segment starts.
    std::vector<Segment> segments_;
    std::vector<size_t> chunk_ends_;
};

}  // namespace tessera::executor
