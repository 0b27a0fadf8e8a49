// Moves a packet's colours between the blend functions and the tile's planes.
#include "rasterizer/blend.hpp"
#include "rasterizer/shading_run.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace {

/// The commonest case, inlined: a common format, replaced.
template <Format Known, int Samples, class Packet>
[[gnu::flatten, gnu::noinline]] void replace_known(const ShadingRun<Packet> run, const ColorOutput& output) {
    Plane* const planes = run.tile.planes + output.plane;
    const std::array<int, 4> source = output.source;
    const uint32_t stride = run.state.program->output_registers;
    for (size_t p = 0; p < run.packets; ++p) {
        const Coverage coverage = run.coverage[p];
        if (coverage == 0) continue;
        const Packet packet = run.packet(p);
        const TexelWords words = FixedCodec<Known>::pack(whole_color(source, run.outputs + p * stride));
        constexpr int word_count = FixedCodec<Known>::info.words();
        TESSERA_EACH_COMPONENT(w, word_count) {
            TESSERA_EACH_COMPONENT(s, Samples)
            packet.store(planes[w * Samples + s], lanes_of_sample(coverage, s), words[w]);
        }
    }
}

/// Returns false if the output has no code of its own.
template <int Samples, class Packet>
TESSERA_INLINE bool replace_if_known(const ShadingRun<Packet>& run, const ColorOutput& output) {
    switch (output.format) {
        case Format::Rgba8Unorm: return replace_known<Format::Rgba8Unorm, Samples>(run, output), true;
        case Format::Rgba8UnormSrgb: return replace_known<Format::Rgba8UnormSrgb, Samples>(run, output), true;
        case Format::Rgba16Float: return replace_known<Format::Rgba16Float, Samples>(run, output), true;
        default: return false;
    }
}

/// The next commonest: one sample of Rgba8Unorm, blended.
template <class Blend, class Packet>
[[gnu::flatten]] void blend_rgba8(const ShadingRun<Packet> run, const ColorOutput& output) {
    Plane& plane = run.tile.planes[output.plane];
    const std::array<int, 4> source = output.source;
    const uint32_t stride = run.state.program->output_registers;
    for (size_t p = 0; p < run.packets; ++p) {
        const Packet packet = run.packet(p);
        const Vec4 color = whole_color(source, run.outputs + p * stride);
        if (Blend::leaves_alone(color)) continue;
        if (std::is_same_v<Packet, BlockPacket> && Blend::replaces(color)) {
            packet.store(plane, LaneBits(run.coverage[p]), pack_unorm_bytes(color));
            continue;
        }
        const Blend blend(color);
        packet.in_order([&](Coverage lanes) {
            packet.update(plane, Bool::from_bits(LaneBits(run.coverage[p] & lanes)),
                          [&](const UInt& texel) { return blend.over(texel); });
        });
    }
}

template <class Packet>
class ColorWriter {
public:
    ColorWriter(const ShadingRun<Packet>& run, const ColorOutput& output)
        : output_(output),
          planes_(run.tile.planes + output.plane),
          blend_(select_blend(output)),
          samples_(run.state.samples),
          words_(format_info(output.format).words()) {}

    /// All samples get the same bits, so they are made once.
    TESSERA_INLINE void replace(Packet packet, const Register* outputs, Coverage coverage) const {
        TexelWords texel;
        blend_(output_, outputs, texel);
        for (int s = 0; s < samples_; ++s) store(packet, s, lanes_of_sample(coverage, s), texel);
    }

    TESSERA_INLINE void modify(Packet packet, const Register* outputs, Coverage coverage) const {
        for (int s = 0; s < samples_; ++s) {
            const LaneBits lanes = lanes_of_sample(coverage, s);
            if (lanes == 0) continue;
            TexelWords texel;
            for (int w = 0; w < words_; ++w) texel[w] = packet.load(plane(w, s));
            blend_(output_, outputs, texel);
            store(packet, s, lanes, texel);
        }
    }

private:
    TESSERA_INLINE void store(Packet packet, int sample, LaneBits lanes, const TexelWords& texel) const {
        for (int w = 0; w < words_; ++w) {
            UInt word = texel[w];
            if (!output_.writes_all_bits) word ^= (word ^ packet.load(plane(w, sample))) & ~output_.written_bits[w];
            packet.store(plane(w, sample), lanes, word);
        }
    }

    [[nodiscard]] TESSERA_INLINE Plane& plane(int word, int sample) const { return planes_[word * samples_ + sample]; }

    const ColorOutput& output_;
    Plane* planes_;
    BlendFunction blend_;
    int samples_, words_;
};

template <class Packet>
[[gnu::flatten]] void write_any(const ShadingRun<Packet> run, const ColorOutput& output) {
    const ColorWriter<Packet> writer(run, output);
    const uint32_t stride = run.state.program->output_registers;
    for (size_t p = 0; p < run.packets; ++p) {
        const Packet packet = run.packet(p);
        const Register* const outputs = run.outputs + p * stride;
        const Coverage coverage = run.coverage[p];
        if (coverage == 0) continue;
        if (!output.blend) {
            writer.replace(packet, outputs, coverage);
        } else {
            packet.in_order([&](Coverage lanes) { writer.modify(packet, outputs, coverage & lanes); });
        }
    }
}

/// Returns false if the output has no code of its own.
template <class Packet>
TESSERA_INLINE bool write_if_common(const ShadingRun<Packet>& run, const ColorOutput& output) {
    if (!output.writes_all_bits || output.source[3] < 0) return false;
    // Pixel packets are opaque and have one sample.
    if constexpr (!std::is_same_v<Packet, PixelPacket>) {
        if (run.state.samples > 1) return !output.blend && replace_if_known<limits::samples>(run, output);
        const auto blend = [&]<class Blend>(std::type_identity<Blend>) { blend_rgba8<Blend>(run, output); };
        if (output.blend) return with_code_blend(output, blend);
    }
    return replace_if_known<1>(run, output);
}

}  // namespace

template <class Packet>
void write_colors(const ShadingRun<Packet>& run) {
    for (const ColorOutput& output : run.state.colors()) {
        if (!write_if_common(run, output)) write_any(run, output);
    }
}

template void write_colors(const ShadingRun<BlockPacket>&);
template void write_colors(const ShadingRun<QuadPacket>&);
template void write_colors(const ShadingRun<PixelPacket>&);

}  // namespace tessera::inline TESSERA_TARGET
