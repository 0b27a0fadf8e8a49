#include "pipeline/executor/chunk_planner.hpp"

#include <algorithm>
#include <cstring>

namespace tessera::executor {

namespace {

/// Starting a segment costs about as much as this many primitives.
constexpr uint32_t segment_cost = 16;
/// A draw of heavy primitives is not split just to fill less room than this.
constexpr uint32_t smallest_piece = 256;

/// Each tile pays for each chunk that reaches it, so a large pass puts several helpings into one chunk, as long as that
/// leaves enough chunks to share out evenly.
constexpr double most_helpings = 8;
constexpr double chunks_per_worker = 16;

/// How many elements each further primitive takes.
uint32_t element_step(const PreparedDraw& draw) { return draw.is_plain_list() ? draw.state->corners : 1; }

}  // namespace

uint32_t PreparedDraw::find_restart(uint32_t begin, uint32_t end) const {
    const size_t size = command->index_format == IndexFormat::Uint16 ? 2 : 4;
    const Bytes indices = command->indices;
    const uint64_t first = arguments.first_index, stop = std::min<uint64_t>((first + end) * size, indices.size());
    // All of its bytes are 0xFF, which is rare in other indices, and the search for one byte is vectorised.
    for (uint64_t from = (first + begin) * size; from < stop;) {
        const auto* found = static_cast<const std::byte*>(std::memchr(&indices[from], 0xFF, stop - from));
        if (found == nullptr) break;
        const auto position = uint32_t(size_t(found - indices.data()) / size - first);
        if (index_at(position) == restart_index()) return position;
        from = (first + position + 1) * size;
    }
    return end;
}

double plain_primitives_of(const PreparedDraw& draw) {
    const uint32_t primitives = draw.arguments.index_count / element_step(draw);
    return draw.state->weight == 1 ? double(primitives) * draw.arguments.instance_count : 0;
}

void ChunkPlanner::start(std::span<const PreparedDraw> draws, double plain_primitives, unsigned workers) {
    const double helpings = plain_primitives / chunk_primitives / (chunks_per_worker * workers);
    helpings_ = uint32_t(std::clamp(helpings, 1.0, most_helpings));
    draws_ = draws;
    next_ = {};
    segments_.clear();
    chunk_ends_.clear();
}

size_t ChunkPlanner::plan(size_t count) {
    while (chunk_ends_.size() < count && plan_chunk()) {
    }
    return chunk_ends_.size();
}

std::span<const Segment> ChunkPlanner::chunk(size_t index) const {
    return {segments_.data() + (index == 0 ? 0 : chunk_ends_[index - 1]), segments_.data() + chunk_ends_[index]};
}

void ChunkPlanner::drop(size_t count) {
    if (count == 0) return;
    const size_t dropped = chunk_ends_[count - 1];
    segments_.erase(segments_.begin(), segments_.begin() + ptrdiff_t(dropped));
    chunk_ends_.erase(chunk_ends_.begin(), chunk_ends_.begin() + ptrdiff_t(count));
    for (size_t& end : chunk_ends_) end -= dropped;
}

bool ChunkPlanner::plan_chunk() {
    const size_t first = segments_.size();
    const auto at_large_draw = [&] {
        if (segments_.size() == first || segments_.back().draw == next_.draw) return false;
        return std::max(draws_[segments_.back().draw].arguments.index_count,
                        draws_[next_.draw].arguments.index_count) >= large_draw;
    };
    for (uint32_t helping = 0; helping < helpings_; ++helping) {
        uint32_t room = chunk_primitives;
        while (next_.draw < draws_.size() && room > 0 && !at_large_draw()) room -= plan_segment(room);
        // What a draw that amplifies makes of one helping is all that memory should have to hold.
        const auto amplifies = [&](const Segment& segment) { return draws_[segment.draw].state->weight > 1; };
        if (std::any_of(segments_.begin() + ptrdiff_t(first), segments_.end(), amplifies)) break;
    }
    if (segments_.size() == first) return false;
    chunk_ends_.push_back(segments_.size());
    return true;
}

uint32_t ChunkPlanner::plan_segment(uint32_t room) {
    const PreparedDraw& draw = draws_[next_.draw];
    __builtin_prefetch(draws_.data() + std::min<size_t>(next_.draw + 24, draws_.size()));
    const uint32_t step = element_step(draw), weight = draw.state->weight;
    // Plain draws are cut at the same places whatever the room, which keeps the two halves of a rectangle together, and
    // gives the same segments each time that a mesh is drawn.
    const uint32_t fitting = weight == 1 ? chunk_primitives : room / weight;
    const uint32_t left = (draw.arguments.index_count - next_.begin) / step;  // at most
    if (left == 0 || draw.arguments.instance_count == 0) {
        next_ = {.draw = next_.draw + 1};
        return 0;
    }
    // Every slice must get the same patches, so each starts a helping.
    if ((weight > 1 && left > fitting && room < std::max(smallest_piece, weight)) ||
        (draw.state->slices > 1 && room < chunk_primitives)) {
        return room;
    }

    const uint32_t primitives = std::min(left, fitting);
    __builtin_prefetch(segments_.data() + std::min(segments_.size() + 24, segments_.capacity()), 1);
    Segment& segment = segments_.emplace_back(next_);
    segment.end = segment.begin + primitives * step;
    const uint32_t instances = segment.begin == 0 ? draw.arguments.instance_count - segment.first_instance : 1;
    segment.instances = instances == 1 ? 1 : std::clamp(room / weight / primitives, 1U, instances);
    if (++next_.slice < draw.state->slices) return room;
    next_.slice = 0;
    if (primitives < left) {
        advance_within_instance(draw, segment.end);
    } else {
        advance_instances(draw, segment.instances);
    }
    return std::min(room, primitives * segment.instances * weight + segment_cost);
}

void ChunkPlanner::advance_within_instance(const PreparedDraw& draw, uint32_t end) {
    const Topology topology = draw.state->primitive.topology;

    if (draw.restarts()) {
        next_.first_primitive -= primitives_in_strip(topology, next_.begin - next_.strip_start);
        for (uint32_t at = draw.find_restart(next_.begin, end); at < end; at = draw.find_restart(at + 1, end)) {
            next_.first_primitive += primitives_in_strip(topology, at - next_.strip_start);
            next_.strip_start = at + 1;
        }
        next_.first_primitive += primitives_in_strip(topology, end - next_.strip_start);
    } else {
        next_.first_primitive = is_list(topology) ? end / draw.state->corners : primitives_in_strip(topology, end);
    }
    next_.begin = end;
}

void ChunkPlanner::advance_instances(const PreparedDraw& draw, uint32_t count) {
    const uint32_t instance = next_.first_instance + count;
    const bool done = instance == draw.arguments.instance_count;
    next_ = {.draw = next_.draw + (done ? 1 : 0), .first_instance = done ? 0 : instance};
}

}  // namespace tessera::executor
