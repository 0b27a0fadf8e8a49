// Shaded vertices and the primitives that join them: what each stage before clipping hands to the next.
#pragma once

#include <cstdint>
#include <tessera/simd/register.hpp>

#include "rasterizer/scratch_array.hpp"

namespace tessera::executor {

constexpr uint32_t packets_for(uint32_t lanes) { return (lanes + lane_count - 1) / lane_count; }

struct Mesh {
    ScratchArray<Register> vertices;  ///< A shader's outputs, packet by packet. Unused lanes hold some vertex too.
    uint32_t registers = 0;
    uint32_t vertex_count = 0;

    ScratchArray<uint32_t> corners;  ///< A list of primitives, in the order and with the vertices that Vulkan gives.
    uint32_t corners_each = 1;
    ScratchArray<uint32_t> ids;  ///< By primitive, if some stage reads them.

    void start(uint32_t registers_each, uint32_t corners_in_primitive) {
        registers = registers_each;
        corners_each = corners_in_primitive;
        clear();
    }
    void clear() {
        vertex_count = 0;
        vertices.set_size(0);
        corners.set_size(0);
        ids.set_size(0);
    }
    /// Keeps the vertices that it has, and returns the first packet.
    Register* hold_vertices(uint32_t count, uint32_t registers_each) {
        vertex_count = count;
        registers = registers_each;
        return vertices.resize(size_t{packets_for(count)} * registers);
    }

    [[nodiscard]] uint32_t primitive_count() const { return uint32_t(corners.size() / corners_each); }
    /// The index among all the words of the first output of each lane's vertex.
    template <class T>
    [[nodiscard]] T first_word(const T& vertex) const {
        return (vertex & -lane_count) * registers + (vertex & (lane_count - 1));
    }
    [[nodiscard]] uint32_t& word(uint32_t vertex, int output) const {
        return vertices[size_t{vertex / lane_count} * registers + output].lane[vertex % lane_count];
    }
};

}  // namespace tessera::executor
