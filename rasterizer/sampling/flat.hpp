// Nearly all lookups are in a 2D image or array, with no offset. This takes them through the steps of plan.hpp and
// bilinear.hpp, to the same bits, with all else left out. Each step is a loop over several packets, so that the CPU
// works on one while another waits for a result or a texel.
#pragma once

#include "rasterizer/sampling/lookup.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

/// One format's.
struct FlatCode {
    const FormatInfo& format;
    SiteFunction filter_sites;
    SampleFunction sample_anyhow;
};

/// More at a time would overlap no better, and their reads would crowd the cache.
inline constexpr uint32_t most_packets = 8;

/// Some of a request's packets.
struct Flat {
    const SampledImage& image;
    const SamplerState& sampler;
    const SampleRequest& request;
    const FlatCode& code;
    size_t first, count;

    [[nodiscard]] TESSERA_INLINE PacketBits packets() const { return (1U << count) - 1; }
    [[nodiscard]] TESSERA_INLINE SampleRequest packet(size_t p) const { return request.packet(first + p); }
    /// It knows nothing of layers.
    [[nodiscard]] TESSERA_INLINE Lookup lookup(const SampleRequest& own, const SamplerState& state) const {
        return {image, state, own, code.format, nullptr, nullptr, ViewDimension::D2, false};
    }
    [[nodiscard]] TESSERA_INLINE Lookup lookup(const SampleRequest& own) const { return lookup(own, sampler); }
};

/// A SampleFunction, given the format's code.
void sample_flat(const SampledImage& image, const SamplerState& sampler, const SampleRequest& request, Register* result,
                 const FlatCode& code);

}  // namespace tessera::inline TESSERA_TARGET::sampling
