#include <tessera/simd/dispatch.hpp>

#include "pipeline/executor/kernels.hpp"
#include "rasterizer/sampling/sampling.hpp"

extern "C" constexpr tessera::executor::Kernels TESSERA_FOR_THIS_TARGET(tessera_kernels){
    .select_sampler = tessera::select_sampler,
    .downsample = tessera::downsample,
};
