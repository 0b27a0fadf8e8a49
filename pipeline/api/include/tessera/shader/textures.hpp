// Parameters that give a shader its textures and samplers.
#pragma once

#include <algorithm>
#include <tessera/core/sampling.hpp>
#include <tessera/shader/parameter.hpp>
#include <tessera/shader/variables.hpp>

namespace tessera::inline TESSERA_TARGET {

namespace reflection {

template <bool Comparison>
struct SamplerReference {
    const SamplerState* state;
};

template <bool Comparison, uint32_t Group, uint32_t Index>
struct SamplerParameter : SamplerReference<Comparison> {
    static constexpr int binding_count = 1;
    static void declare(Shader& shader) {
        shader.resources.push_back(
            {Comparison ? ResourceKind::ComparisonSampler : ResourceKind::Sampler, Group, Index});
    }
    TESSERA_INLINE explicit SamplerParameter(const Context& context)
        : SamplerReference<Comparison>{static_cast<const SamplerState*>(context.bindings->data)} {}
};

TESSERA_INLINE const Register* registers_of(const auto& lanes) { return reinterpret_cast<const Register*>(&lanes); }

TESSERA_INLINE UInt differing_bits(const Vec2& coords, const Register* others) {
    return (coords.x.raw_bits() ^ UInt::load(others)) | (coords.y.raw_bits() ^ UInt::load(others + 1));
}

/// Where to look in a texture: N coordinates, which convert to this, and in arrays a layer as well: `{uv, layer}`.
template <class T, int N, bool Layered>
struct Place {
    using Coords = std::conditional_t<N == 1, T, Vec<T, N>>;
    Coords coords;

    template <std::convertible_to<Coords> From>
    TESSERA_INLINE Place(const From& at) : coords(at) {}
    TESSERA_INLINE void fill(SampleRequest& request) const { request.coords = registers_of(coords); }
    [[nodiscard]] TESSERA_INLINE bool equals(const LookAhead::Guess& guess) const {
        return all(differing_bits(coords, guess.coords) == 0);
    }
};
template <class T, int N>
struct Place<T, N, true> {
    using Coords = Vec<T, N>;
    Coords coords;
    Int layer;

    TESSERA_INLINE void fill(SampleRequest& request) const {
        request.coords = registers_of(coords);
        request.layer = registers_of(layer);
    }
    [[nodiscard]] TESSERA_INLINE bool equals(const LookAhead::Guess& guess) const {
        return all((differing_bits(coords, guess.coords) | (UInt(layer) ^ UInt::load(guess.layer))) == 0);
    }
};

constexpr int coordinate_count(ViewDimension dimension) {
    if (dimension == ViewDimension::D1) return 1;
    return dimension == ViewDimension::D2 || dimension == ViewDimension::D2Array ? 2 : 3;
}

/// The functions are WGSL's. T is Float, Int or UInt; integer textures can only be loaded and gathered.
template <ViewDimension Dimension, class T, uint32_t Group, uint32_t Index, bool Multisampled = false>
class TextureParameter {
    static constexpr int axes = coordinate_count(Dimension);
    static constexpr bool layered = Dimension == ViewDimension::D2Array || Dimension == ViewDimension::CubeArray;
    static constexpr bool cube = Dimension == ViewDimension::Cube || Dimension == ViewDimension::CubeArray;
    static constexpr bool filterable = std::is_same_v<T, Float> && !Multisampled;

    using At = Place<Float, axes, layered>;
    using Gradient = typename At::Coords;
    template <size_t N>
    using Taps = std::array<typename At::Coords, N>;
    using Texel = Vec<T, 4>;
    using Filtering = SamplerReference<false>;
    using Comparing = SamplerReference<true>;
    /// In texels, the same for all lanes. Cubes ignore it.
    using Offset = std::array<int8_t, 3>;

public:
    static constexpr int binding_count = 1;
    static constexpr bool looks_ahead = filterable && axes == 2;
    static void declare(Shader& shader) {
        shader.resources.push_back({.kind = ResourceKind::Texture,
                                    .group = Group,
                                    .binding = Index,
                                    .dimension = Dimension,
                                    .type = scalar_type_of<T>(),
                                    .multisampled = Multisampled});
        shader.traits.uses_derivatives |= filterable;
    }
    TESSERA_INLINE explicit TextureParameter(const Context& context)
        : image_(static_cast<const SampledImage*>(context.bindings->data)),
          quads_(context.lanes_form_quads),
          packets_(context.packets),
          look_ahead_(context.look_ahead) {}

    /// The level follows from how the coordinates change across the quad. Outside fragment shaders it is 0.
    [[nodiscard]] TESSERA_INLINE Texel sample(Filtering sampler, const At& at, Offset offset = {}) const
        requires filterable
    {
        if constexpr (looks_ahead) {
            if ((offset[0] | offset[1]) == 0) return run_ahead({sampler.state, quads_ ? LookAhead::implicit : 0}, at);
        }
        return run(*sampler.state, at, {.op = implicit_op(), .offset = offset});
    }
    [[nodiscard]] TESSERA_INLINE Texel sample_bias(Filtering sampler, const At& at, const Float& bias,
                                                   Offset offset = {}) const
        requires filterable
    {
        return run(*sampler.state, at, {.op = implicit_op(), .offset = offset, .lod = registers_of(bias)});
    }
    [[nodiscard]] TESSERA_INLINE Texel sample_level(Filtering sampler, const At& at, const Float& level,
                                                    Offset offset = {}) const
        requires filterable
    {
        return run(*sampler.state, at, {.op = SampleOp::Level, .offset = offset, .lod = registers_of(level)});
    }
    [[nodiscard]] TESSERA_INLINE Texel sample_level(Filtering sampler, const At& at, float level,
                                                    Offset offset = {}) const
        requires filterable
    {
        if constexpr (looks_ahead) {
            if ((offset[0] | offset[1]) == 0) {
                return run_ahead({sampler.state, std::bit_cast<uint32_t>(level + 0.0F)}, at);
            }
        }
        return sample_level(sampler, at, Float(level), offset);
    }
    [[nodiscard]] TESSERA_INLINE Texel sample_grad(Filtering sampler, const At& at, const Gradient& ddx,
                                                   const Gradient& ddy, Offset offset = {}) const
        requires filterable
    {
        return run(*sampler.state, at,
                   {.op = SampleOp::Gradient, .offset = offset, .ddx = registers_of(ddx), .ddy = registers_of(ddy)});
    }
    /// The filtered share of texels for which `reference` passes the sampler's comparison.
    [[nodiscard]] TESSERA_INLINE Float sample_compare(Comparing sampler, const At& at, const Float& reference,
                                                      Offset offset = {}) const
        requires filterable
    {
        return run(*sampler.state, at, {.op = implicit_op(), .offset = offset, .reference = registers_of(reference)}).x;
    }
    /// The same at level 0.
    [[nodiscard]] TESSERA_INLINE Float sample_compare_level(Comparing sampler, const At& at, const Float& reference,
                                                            Offset offset = {}) const
        requires filterable
    {
        return run(*sampler.state, at, {.op = SampleOp::Level, .offset = offset, .reference = registers_of(reference)})
            .x;
    }
    // The taps of a filter take much less time together than one by one, and give the same values.
    template <size_t N>
    [[nodiscard]] TESSERA_INLINE std::array<Texel, N> sample(Filtering sampler, const Taps<N>& taps) const
        requires(filterable && !layered)
    {
        return run(*sampler.state, taps, {.op = implicit_op()});
    }
    template <size_t N>
    [[nodiscard]] TESSERA_INLINE std::array<Texel, N> sample_level(Filtering sampler, const Taps<N>& taps,
                                                                   const Float& level) const
        requires(filterable && !layered)
    {
        return run(*sampler.state, taps, {.op = SampleOp::Level, .lod = registers_of(level)});
    }
    template <size_t N>
    [[nodiscard]] TESSERA_INLINE std::array<Float, N> sample_compare_level(Comparing sampler, const Taps<N>& taps,
                                                                           const Float& reference) const
        requires(filterable && !layered)
    {
        const auto texels = run(*sampler.state, taps, {.op = SampleOp::Level, .reference = registers_of(reference)});
        std::array<Float, N> shares;
        for (size_t i = 0; i < N; ++i) shares[i] = texels[i].x;
        return shares;
    }

    /// One component of the four texels around the point: lower left, lower right, upper right, upper left.
    [[nodiscard]] TESSERA_INLINE Texel gather(int component, Filtering sampler, const At& at, Offset offset = {}) const
        requires((axes == 2 || cube) && !Multisampled)
    {
        return run(*sampler.state, at, {.op = SampleOp::Gather, .component = uint8_t(component & 3), .offset = offset});
    }
    [[nodiscard]] TESSERA_INLINE Texel gather_compare(Comparing sampler, const At& at, const Float& reference,
                                                      Offset offset = {}) const
        requires((axes == 2 || cube) && filterable)
    {
        return run(*sampler.state, at,
                   {.op = SampleOp::Gather, .offset = offset, .reference = registers_of(reference)});
    }
    /// One texel by its integer coordinates; zeros when they are out of range.
    [[nodiscard]] TESSERA_INLINE Texel load(const Place<Int, axes, layered>& at, const Int& level_or_sample = 0) const
        requires(!cube)
    {
        static constexpr SamplerState unused{};
        return run(unused, at, {.op = SampleOp::Fetch, .lod = registers_of(level_or_sample)});
    }

    /// Width, height, and depth or layers (or cubes).
    [[nodiscard]] glm::ivec3 size(uint32_t level = 0) const {
        const auto halved = [&](uint32_t extent) { return int(std::max(extent >> std::min(level, 31U), 1U)); };
        const int slices =
            Dimension == ViewDimension::D3 ? halved(image_->slices) : int(image_->slices / (cube ? 6 : 1));
        return {halved(image_->width), halved(image_->height), slices};
    }
    [[nodiscard]] uint32_t level_count() const { return image_->levels; }
    [[nodiscard]] uint32_t sample_count() const { return image_->samples; }

private:
    [[nodiscard]] TESSERA_INLINE SampleOp implicit_op() const { return quads_ ? SampleOp::Implicit : SampleOp::Level; }
    /// A copy of the request would read it in wider pieces than it was written in, and wait for those stores.
    TESSERA_INLINE Texel run(const SamplerState& sampler, const auto& at, SampleRequest&& request) const {
        at.fill(request);
        Texel result;
        image_->sample(*image_, sampler, request, reinterpret_cast<Register*>(&result));
        return result;
    }

    template <size_t N>
    TESSERA_INLINE std::array<Texel, N> run(const SamplerState& sampler, const Taps<N>& taps,
                                            SampleRequest&& request) const {
        request.coords = registers_of(taps), request.packets = N, request.stride = axes;
        std::array<Texel, N> results;
        image_->sample(*image_, sampler, request, reinterpret_cast<Register*>(&results));
        return results;
    }
    [[nodiscard]] TESSERA_INLINE Texel run_ahead(LookAhead::Manner manner, const At& at) const {
        const Register* texel = nullptr;
        if (look_ahead_->covers(manner, packets_) && at.equals(look_ahead_->guess(packets_))) [[likely]] {
            texel = look_ahead_->result(packets_);
        } else {
            // Passing copies lets the originals stay in registers when the guess is right.
            const At copy = at;
            texel = look_ahead_->sample(*image_, manner, registers_of(copy), layered, PacketsAhead(packets_));
        }
        TESSERA_RETURN_COMPONENTS(Texel, T::load(texel + i));
    }

    const SampledImage* image_;
    bool quads_;
    PacketsAhead packets_;
    LookAhead* look_ahead_;
};

}  // namespace reflection

template <uint32_t Group, uint32_t Index>
using TextureSampler = reflection::SamplerParameter<false, Group, Index>;
template <uint32_t Group, uint32_t Index>
using ComparisonSampler = reflection::SamplerParameter<true, Group, Index>;

template <uint32_t Group, uint32_t Index, class T = Float>
using Texture1D = reflection::TextureParameter<ViewDimension::D1, T, Group, Index>;
template <uint32_t Group, uint32_t Index, class T = Float>
using Texture2D = reflection::TextureParameter<ViewDimension::D2, T, Group, Index>;
template <uint32_t Group, uint32_t Index, class T = Float>
using Texture2DArray = reflection::TextureParameter<ViewDimension::D2Array, T, Group, Index>;
template <uint32_t Group, uint32_t Index, class T = Float>
using TextureCube = reflection::TextureParameter<ViewDimension::Cube, T, Group, Index>;
template <uint32_t Group, uint32_t Index, class T = Float>
using TextureCubeArray = reflection::TextureParameter<ViewDimension::CubeArray, T, Group, Index>;
template <uint32_t Group, uint32_t Index, class T = Float>
using Texture3D = reflection::TextureParameter<ViewDimension::D3, T, Group, Index>;
template <uint32_t Group, uint32_t Index, class T = Float>
using TextureMultisampled = reflection::TextureParameter<ViewDimension::D2, T, Group, Index, true>;

}  // namespace tessera::inline TESSERA_TARGET
