// The code that is compiled once for each instruction set, as seen from the code that is not.
#pragma once

#include <span>
#include <tessera/core/sampling.hpp>
#include <tessera/simd/isa.hpp>

#include "pipeline/executor/geometry/scratch.hpp"
#include "rasterizer/surface.hpp"
#include "rasterizer/tile.hpp"
#include "rasterizer/tile_scratch.hpp"

namespace tessera::executor {

struct Kernels {
    void (*process_chunk)(std::span<const PreparedDraw> draws, std::span<const Segment> segments,
                          GeometryScratch& scratch, BinMemory& memory, ChunkOutput& output);
    bool (*shade_shared)(const PreparedDraw& draw, const SharedVertices& shared, uint32_t first, uint32_t end,
                         GeometryScratch& scratch);
    void (*render_tile)(const raster::TileJob& job, raster::TileScratch& scratch);
    void (*prepare_sampling)(SampledImage& image);
    void (*downsample)(std::span<const Surface> from, std::span<const float> weights, const Surface& to,
                       uint32_t first_row, uint32_t rows);
    void (*pick_row)(const Surface& from, const Register* columns, const Surface& to, Aspect aspect);
    void (*filter_row)(const SampledImage& from, const Register* columns, float v, float w, const Surface& to);
};

/// `isa` is one of supported_isas().
const Kernels& kernels_for(Isa isa);

}  // namespace tessera::executor
