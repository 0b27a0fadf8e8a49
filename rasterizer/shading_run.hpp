// Some packets of one draw on their way through interpolation, the shader and the output merger.
#pragma once

#include "rasterizer/depth_stencil.hpp"
#include "rasterizer/packets.hpp"

namespace tessera::inline TESSERA_TARGET {

template <class Packet>
struct ShadingRun {
    const Tile& tile;
    const RasterState& state;
    const typename Packet::Source* sources;
    size_t packets;
    int sample;  ///< The one being shaded, or -1 for the whole pixel.
    Register* inputs;
    Register* outputs;
    Coverage* coverage;  ///< By packet: what is still to be drawn.

    [[nodiscard]] TESSERA_INLINE Packet packet(size_t p) const { return {sources + p * Packet::sources}; }
};

/// A packet's view of its primitives' planes.
template <class Packet>
struct PacketPlanes {
    Packet packet;
    const PrimitivePlanes* planes;

    /// The four members from `first` on.
    [[nodiscard]] TESSERA_INLINE auto from(float PrimitivePlanes::* first) const {
        return packet.record([&](uint32_t primitive) { return &(planes[primitive].*first); });
    }
    /// Each lane's pixel centre, measured from its primitive's first vertex.
    [[nodiscard]] TESSERA_INLINE Vec2 offset() const {
        const auto origin = from(&PrimitivePlanes::x0);
        return {packet.x() - origin[0], packet.y() - origin[1]};
    }
    [[nodiscard]] TESSERA_INLINE DepthPlane depth() const {
        const auto plane = from(&PrimitivePlanes::z0);
        const auto range = from(&PrimitivePlanes::z_low);
        return {plane[0], plane[1], plane[2], range[0], range[1]};
    }
    [[nodiscard]] TESSERA_INLINE Bool back_facing() const {
        return Int(from(&PrimitivePlanes::z_low)[2].raw_bits()) < 0;
    }
    [[nodiscard]] TESSERA_INLINE UInt id() const { return from(&PrimitivePlanes::z_low)[3].raw_bits(); }
};

/// Fills the shader's inputs.
template <class Packet>
void interpolate(const ShadingRun<Packet>& run);

/// Takes from the coverage what the shader discarded or masked and, if they are late, what fails the depth and stencil
/// tests.
template <class Packet>
void finish_coverage(const ShadingRun<Packet>& run, const LaneBits* live, SampleCounts& counts);

/// Blends the shader's colours into the tile.
template <class Packet>
void write_colors(const ShadingRun<Packet>& run);

}  // namespace tessera::inline TESSERA_TARGET
