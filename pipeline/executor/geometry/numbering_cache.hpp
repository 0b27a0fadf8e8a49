// A pass often draws one mesh many times. A thread keeps how it numbered the vertices of the segments that it has met
// twice, and so finds them only once more.
#pragma once

#include <array>
#include <cstdint>

#include "pipeline/executor/draw_plan.hpp"
#include "rasterizer/scratch_array.hpp"

namespace tessera::executor {

/// What number_vertices() made of a segment. It is empty until that is stored.
struct NumberedSegment {
    ScratchArray<uint32_t> corners;
    ScratchArray<uint32_t> vertices;
    bool in_order = false;
};

class NumberingCache {
public:
    /// Indices may change between passes.
    void forget() { keys_.fill({}); }

    /// The segment's entry, if the last segment to come to its place had the same indices.
    NumberedSegment* seen_before(const PreparedDraw& draw, const Segment& segment) {
        if (!draw.command->indexed || !draw.is_plain_list()) return nullptr;
        const Bytes indices = draw.indices_from(segment.begin);
        const Key key{indices.data(), indices.size(), segment.end - segment.begin, draw.command->index_format,
                      draw.state->program->vertex_side_effects};
        const size_t place = (reinterpret_cast<uintptr_t>(key.first) + key.count) * golden_ratio >> (64 - place_bits);
        if (keys_[place] == key) return &segments_[place];
        keys_[place] = key;
        segments_[place].corners.set_size(0);
        return nullptr;
    }

private:
    static constexpr int place_bits = 6;
    static constexpr uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;

    /// All that the numbering depends on.
    struct Key {
        const std::byte* first = nullptr;
        size_t readable_bytes = 0;
        uint32_t count = 0;
        IndexFormat format{};
        bool side_effects = false;

        bool operator==(const Key&) const = default;
    };

    std::array<Key, 1 << place_bits> keys_;
    std::array<NumberedSegment, 1 << place_bits> segments_;
};

}  // namespace tessera::executor
