// Some packets of one draw on their way through interpolation, the shader and the output merger.
#pragma once

#include "rasterizer/depth_stencil.hpp"
#include "rasterizer/packets.hpp"

namespace tessera::inline TESSERA_TARGET {

inline constexpr size_t longest_run = 24;  ///< In packets.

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

    [[nodiscard]] TESSERA_INLINE Packet packet(size_t p) const { return Packet(sources + p * Packet::sources); }
};

/// The planes of each lane's primitive. Places are measured from the primitive's first vertex.
class PacketPlanes {
public:
    TESSERA_INLINE PacketPlanes(const auto& packet, const TileScratch& scratch)
        : first_(packet.record([&](uint32_t p) { return &scratch.primitives[p].x0; })),
          second_(packet.record([&](uint32_t p) { return &scratch.primitives[p].a2; })) {}

    TESSERA_INLINE explicit PacketPlanes(const TilePrimitive& one)
        : first_(one.x0, one.y0, one.a1, one.b1), second_(one.a2, one.b2, one.r1, one.r2) {}

    /// The centres of the pixels of a packet that has the same primitives.
    [[nodiscard]] TESSERA_INLINE Vec2 centre(const auto& packet) const {
        return {packet.x() - first_.x, packet.y() - first_.y};
    }
    [[nodiscard]] TESSERA_INLINE Weights screen_weights(const Vec2& at) const {
        return {fma(at.x, first_.z, at.y * first_.w), fma(at.x, second_.x, at.y * second_.y)};
    }
    /// 1 / w over the first vertex's.
    [[nodiscard]] TESSERA_INLINE Float relative_inverse_w(const Weights& screen) const {
        return fma(screen.second, second_.z - 1.0F, fma(screen.third, second_.w - 1.0F, 1.0F));
    }
    [[nodiscard]] TESSERA_INLINE Weights in_perspective(const Weights& screen) const {
        // Outside the primitive 1 / w can be exactly 0, and infinite weights would turn a constant varying into NaN.
        const Float w = 1.0F / (relative_inverse_w(screen) + 0x1p-60F);
        return {screen.second * second_.z * w, screen.third * second_.w * w};
    }

private:
    Vec4 first_, second_;
};

TESSERA_INLINE DepthPlane depth_plane(const auto& packet, const TileScratch& scratch) {
    const Vec4 plane = packet.record([&](uint32_t p) { return &scratch.depths[p].z0; });
    const Vec4 range = packet.record([&](uint32_t p) { return &scratch.depths[p].low; });
    return {plane.x, plane.y, plane.z, range.x, range.y};
}

struct Identity {
    Bool back_facing;
    UInt id;
};

TESSERA_INLINE Identity identity(const auto& packet, const TileScratch& scratch) {
    const Vec4 words = packet.record([&](uint32_t p) { return scratch.primitives[p].identity(); });
    return {Int(words.z.raw_bits()) < 0, words.w.raw_bits()};
}

/// From a pixel's centre to one of its samples, in pixels; for sample -1, nothing.
TESSERA_INLINE glm::vec2 sample_position(int samples, int sample) {
    const SampleOffset offset = sample < 0 ? SampleOffset{} : sample_offset(samples, sample);
    return glm::vec2(offset.x, offset.y) / float(subpixels);
}

/// These two fill the shader's inputs.
template <class Packet>
void interpolate(const ShadingRun<Packet>& run);
template <class Packet>
void fill_built_ins(const ShadingRun<Packet>& run);

/// Takes from the coverage what the shader discarded or masked and, if they are late, what fails the depth and stencil
/// tests.
template <class Packet>
void finish_coverage(const ShadingRun<Packet>& run, const LaneBits* live, SampleCounts* counts);

/// Blends the shader's colours into the tile.
template <class Packet>
void write_colors(const ShadingRun<Packet>& run);

}  // namespace tessera::inline TESSERA_TARGET
