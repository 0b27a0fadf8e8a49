#include <tessera/simd/dispatch.hpp>

#include "pipeline/executor/geometry/stages.hpp"
#include "pipeline/executor/kernels.hpp"
#include "rasterizer/sampling/sampling.hpp"
#include "rasterizer/tile_renderer.hpp"

extern "C" constexpr tessera::executor::Kernels TESSERA_FOR_THIS_TARGET(tessera_kernels){
    .process_chunk = tessera::process_chunk,
    .shade_shared = tessera::shade_shared,
    .render_tile = tessera::render_tile,
    .prepare_sampling = tessera::prepare_sampling,
    .downsample = tessera::downsample,
    .pick_row = tessera::pick_row,
    .filter_row = tessera::filter_row,
};
