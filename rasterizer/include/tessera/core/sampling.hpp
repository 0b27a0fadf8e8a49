// How a shader calls the library's samplers: on arrays of 16 lanes, through a pointer chosen when the view was made.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <tessera/core/limits.hpp>
#include <tessera/core/state.hpp>
#include <tessera/simd/register.hpp>

namespace tessera {

enum class SampleOp : uint8_t {
    Implicit,  ///< The level comes from differences across each quad, plus `lod` (within -16..16) if given.
    Level,     ///< The level is `lod`, or 0 without it.
    Gradient,  ///< The level comes from `ddx` and `ddy`.
    Gather,    ///< One component of each of the four texels that bilinear filtering would use at level 0.
    Fetch,     ///< One texel, by integer coordinates and level (or sample); zeros when out of range.
    Lod,       ///< No texel: the level that Implicit would read, then the same before any clamping.
};

struct SampleRequest {
    SampleOp op = SampleOp::Implicit;
    uint8_t component = 0;
    std::array<int8_t, 3> offset{};    ///< In texels.
    const Register* coords = nullptr;  ///< One to three, by dimension; a direction for cubes.
    const Register* layer = nullptr;   ///< Integers, for arrays.
    const Register* lod = nullptr;
    const Register* ddx = nullptr;
    const Register* ddy = nullptr;
    const Register* reference = nullptr;  ///< If given, texels are compared with it before filtering.

    /// One lookup is a long chain of dependent steps, so several at once take far less time than one after another.
    /// Each further packet has its coordinates and its layer this many registers on, and shares the other operands.
    uint32_t packets = 1;
    uint32_t stride = 0;
    bool own_references = false;  ///< Each further packet has its reference `stride` registers on too.

    /// The request for one of the packets.
    [[nodiscard, gnu::always_inline]] SampleRequest packet(size_t p) const {
        const Register* const own_layer = layer != nullptr ? layer + p * stride : nullptr;
        return {op, component, offset, coords + p * stride, own_layer, lod, ddx, ddy, reference_of(p)};
    }
    [[nodiscard, gnu::always_inline]] const Register* reference_of(size_t p) const {
        return own_references && reference != nullptr ? reference + p * stride : reference;
    }
};

struct SampledImage;

/// Writes four registers a packet. Any coordinates are safe, and no lane's result depends on a lane outside its quad.
/// Weights between texels and between levels have 8 fractional bits. Integer formats always take the nearest texel.
using SampleFunction = void (*)(const SampledImage&, const SamplerState&, const SampleRequest&, Register* result);

/// Stores four registers to the texels that a Fetch request names, for those of `lanes` that are in range, in order.
using WriteFunction = void (*)(const SampledImage&, const SampleRequest&, const Register* color, LaneBits lanes);
/// Gives the indices of those texels, and returns the lanes that are in range.
using LocateFunction = LaneBits (*)(const SampledImage&, const SampleRequest&, Register& index);

/// What samplers would otherwise work out for every packet.
struct LevelFacts {
    int32_t width, height, pitch, start;
    float width_in_steps, height_in_steps;
    int32_t slice_pitch;
    int32_t readable;  ///< How many texels from the start of any slice lie in the view's memory.
};

/// A view of a texture as samplers see it. Texel (x, y) of slice s, which is a layer, a face, a sample or a z, lies at
/// index level_start[level] + (s * level's height + y) * level's pitch + x, where sizes and pitch halve with each
/// level.
struct SampledImage {
    Register level_start{};  ///< In texels from `texels`, for the view's first slice.
    const std::byte* texels = nullptr;
    SampleFunction sample = nullptr;
    Format format = Format::Undefined;
    Aspect aspect = Aspect::All;
    ViewDimension dimension = ViewDimension::D2;
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t slices = 1;
    uint32_t row_pitch = 1;  ///< In texels. It equals the width if there is more than one level.
    uint32_t levels = 1;
    uint32_t samples = 1;
    Swizzle swizzle = identity_swizzle;
    std::array<LevelFacts, limits::mip_levels> facts{};  ///< These and the functions follow from the rest.
    SampleFunction sample_unswizzled = nullptr;
    WriteFunction write = nullptr;
    LocateFunction locate = nullptr;
};

}  // namespace tessera
