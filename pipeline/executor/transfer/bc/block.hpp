// Decoders of one block of 4x4 texels, after the Khronos Data Format Specification. Any bits are a valid input.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace tessera::executor::bc {

/// Row by row, each texel as it lies in memory in the format's decoded form.
template <class Texel>
using Texels = std::array<Texel, 16>;

// The specification gives BC1 to BC5 in real numbers, and these round them to the nearest step.
Texels<uint32_t> decode_bc1_rgb(const std::byte* block);
Texels<uint32_t> decode_bc1_rgba(const std::byte* block);
Texels<uint32_t> decode_bc2(const std::byte* block);
Texels<uint32_t> decode_bc3(const std::byte* block);
Texels<uint8_t> decode_bc4_unorm(const std::byte* block);
Texels<uint8_t> decode_bc4_snorm(const std::byte* block);
Texels<uint16_t> decode_bc5_unorm(const std::byte* block);
Texels<uint16_t> decode_bc5_snorm(const std::byte* block);

// These are exact.
Texels<uint64_t> decode_bc6h_ufloat(const std::byte* block);
Texels<uint64_t> decode_bc6h_float(const std::byte* block);
Texels<uint32_t> decode_bc7(const std::byte* block);

}  // namespace tessera::executor::bc
