// A chunk shades each of its vertices once, but a mesh whose triangles come in no order has each vertex in about six
// chunks. Such a draw's vertices are shaded ahead, and its chunks only cull and bin.
#pragma once

#include <span>
#include <vector>

#include "pipeline/executor/kernels.hpp"
#include "pipeline/executor/transfer/memory.hpp"
#include "pipeline/executor/workers.hpp"

namespace tessera::executor {

/// It is kept from pass to pass, so that a steady frame allocates nothing here.
class VertexSharing {
public:
    /// Sets `shared` in the draws that gain by it. It stays valid until the next call.
    void shade(std::span<PreparedDraw> draws, const Kernels& kernels, Workers& workers,
               PerWorker<GeometryScratch>& scratch);

    [[nodiscard]] size_t reserved_bytes() const { return memory_.capacity(); }

private:
    struct Chosen {
        PreparedDraw* draw;
        SharedVertices vertices;
        size_t first_record;
        size_t first_task;
        bool clipped = false;
    };

    void choose(std::span<PreparedDraw> draws);

    std::vector<Chosen> chosen_;
    size_t records_ = 0;
    size_t tasks_ = 0;
    Memory memory_;
};

}  // namespace tessera::executor
