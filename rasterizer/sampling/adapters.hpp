// Lookups that are the ordinary ones with their coordinates or their results rearranged.
#pragma once

#include <tessera/core/sampling.hpp>
#include <tessera/simd/target.hpp>

namespace tessera::inline TESSERA_TARGET::sampling {

/// A fetch has no sampler to look at.
TESSERA_INLINE bool counts_texels(const SampledImage& image, const SamplerState& sampler,
                                  const SampleRequest& request) {
    return request.op != SampleOp::Fetch && sampler.unnormalized_coordinates &&
           image.dimension <= ViewDimension::D2Array;
}

/// For a lookup that counts_texels().
void sample_in_texels(const SampledImage& image, const SamplerState& sampler, const SampleRequest& request,
                      Register* result);

void sample_swizzled(const SampledImage& image, const SamplerState& sampler, const SampleRequest& request,
                     Register* result);

}  // namespace tessera::inline TESSERA_TARGET::sampling
