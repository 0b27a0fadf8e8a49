// Divides a patch's domain into points, lines or triangles, by the rules of Vulkan's "Tessellation" chapter.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <tessera/core/state.hpp>

#include "rasterizer/scratch_array.hpp"

namespace tessera::executor {

/// Four outer levels, then two inner ones.
using PatchLevels = std::array<float, 6>;

class Tessellator {
public:
    /// Coordinates are whole numbers of this part of 1, so that an edge's points are exactly symmetric.
    static constexpr int32_t unit = 1 << 16;

    /// Returns false for a patch that is to be dropped. Levels that round to the last patch's cost nothing.
    bool tessellate(const TessellationState& state, const PatchLevels& levels);

    [[nodiscard]] std::span<const int32_t> u() const { return u_.span(); }
    [[nodiscard]] std::span<const int32_t> v() const { return v_.span(); }
    /// One, two or three indices of points for each primitive. A packet may be read from any of them.
    [[nodiscard]] std::span<const uint32_t> corners() const { return corners_.span(); }

private:
    /// The points along one side of a ring, both ends included.
    struct Side;
    class Subdivision;

    uint32_t add_point(int32_t u, int32_t v);
    void add_triangle(uint32_t a, uint32_t b, uint32_t c);
    void add_cell(uint32_t a, uint32_t b, uint32_t c, uint32_t d);
    Side add_edge(uint32_t from, uint32_t to, float level);
    void stitch(const Side& outer, const Side& inner);
    std::array<Side, 3> add_triangle_ring(const Subdivision& steps, int ring);
    void add_grid(const Subdivision& across, const Subdivision& up);
    void make_triangles();
    void make_quads();
    void make_isolines();

    TessellationState state_{};
    PatchLevels levels_{};  ///< Clamped, and rounded if the spacing is equal. Zeros before the first patch.
    ScratchArray<int32_t> u_, v_;
    ScratchArray<uint32_t> corners_;
};

}  // namespace tessera::executor
