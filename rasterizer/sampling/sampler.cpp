#include "rasterizer/sampling/sampling.hpp"

namespace tessera::inline TESSERA_TARGET {

SampleFunction select_sampler(const SampledImage& /*image*/) { __builtin_trap(); }
void downsample(std::span<const Surface>, std::span<const float>, const Surface&, uint32_t, uint32_t) {
    __builtin_trap();
}

}  // namespace tessera::inline TESSERA_TARGET
