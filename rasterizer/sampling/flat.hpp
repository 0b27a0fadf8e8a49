// Nearly all lookups filter a 2D image linearly, with no offset. This takes them through the same steps as plan.hpp and
// bilinear.hpp do, to the same bits, with everything else left out and nothing kept in memory between the steps.
#pragma once

#include "rasterizer/sampling/bilinear.hpp"
#include "rasterizer/sampling/levels.hpp"
#include "rasterizer/sampling/sites.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

TESSERA_INLINE bool is_plainly_linear(const SamplerState& sampler, const SampleRequest& request) {
    return request.op <= SampleOp::Gradient && (request.offset[0] | request.offset[1]) == 0 &&
           sampler.mag_filter == Filter::Linear && sampler.min_filter == Filter::Linear;
}

/// Clamping the position needs no edge case: a texel past the edge gets no weight, and only has to be readable.
template <Format Known>
TESSERA_INLINE bool find_clamped_site(const Vec2& at, const LevelShape& shape, Site& site) {
    const auto position = [](const Float& coordinate, const Int& size) {
        const Float steps(size << fraction_bits);
        return round_in_range(clamp(fma(coordinate, steps, -0.5F * fraction_steps), 0.0F, steps - fraction_steps));
    };
    site.position = {position(at.x, shape.width), position(at.y, shape.height)};
    const Int upper =
        shape.start + (site.position.y >> fraction_bits) * shape.pitch + (site.position.x >> fraction_bits);
    const Int lower = upper + select(has_lower_row(site.position), shape.pitch, 0);
    spill(upper, site.footprint.index[0]);
    spill(lower, site.footprint.index[2]);
    const Int end = shape.start + (shape.height - 1) * shape.pitch + shape.width;
    return !any(lower > end - texels_in_read(FixedCodec<Known>::info));
}

template <Format Known>
struct FlatFilter {
    static constexpr const FormatInfo& format = FixedCodec<Known>::info;

    const SampledImage& image;
    const SamplerState& sampler;
    const SampleRequest& request;

    [[nodiscard]] TESSERA_INLINE Lookup lookup() const {
        return {image, sampler, request, format, nullptr, nullptr, ViewDimension::D2, false};
    }
    [[nodiscard]] TESSERA_INLINE bool compares() const { return format.depth && request.reference != nullptr; }
    [[nodiscard]] TESSERA_INLINE Place place_of(const Vec2& at) const {
        Place place;
        place.at.x = reduce(at.x, sampler.address_u);
        place.at.y = reduce(at.y, sampler.address_v);
        return place;
    }

    /// For a level in which some lane's texels wrap around. Returns false if some lie in the border.
    [[gnu::flatten, gnu::noinline]] bool filter_wrapped(const Vec2& at, const Int& level, Vec4& color) const {
        const Place place = place_of(at);
        const LevelShape shape(image, level);
        Site site;
        site.position = {linear_position(place.at.x, shape.width), linear_position(place.at.y, shape.height)};
        site.interior = false;
        find_wrapped(lookup(), place, shape, first_texel(lookup(), site.position), has_lower_row(site.position),
                     site.footprint);
        color = filter_site<Known>(lookup(), compares(), site);
        return site.footprint.is_complete();
    }

    /// `level` is an Int, or an int that all lanes share.
    TESSERA_INLINE bool filter_level(const Vec2& at, const auto& level, Vec4& color) const {
        const LevelShape shape(image, level);
        const bool clamped =
            sampler.address_u == AddressMode::ClampToEdge && sampler.address_v == AddressMode::ClampToEdge;
        Site site;
        if (clamped ? find_clamped_site<Known>(at, shape, site)
                    : find_interior_site(lookup(), place_of(at), shape, site)) [[likely]] {
            site.interior = true;
            color = filter_site<Known>(lookup(), compares(), site);
            return true;
        }
        Vec4 wrapped;
        const bool complete = filter_wrapped(at, level, wrapped);
        color = wrapped;
        return complete;
    }

    /// Returns false to leave the job to the general taps.
    template <class Level>
    [[gnu::flatten, gnu::noinline]] bool filter_one_level(const Vec2& at, Level level, Vec4& color) const {
        Vec4 filtered;
        if (!filter_level(at, level, filtered)) return false;
        return finish_filtered<Known>(compares(), filtered, color);
    }
    template <class Level>
    [[gnu::flatten, gnu::noinline]] bool blend_levels(const Vec2& at, Level level, const Int& lod, Vec4& color) const {
        Vec4 filtered, next;
        if (!filter_level(at, level_after(level, image), next) || !filter_level(at, level, filtered)) return false;
        const Float weight = fraction_of(lod);
        TESSERA_EACH_COMPONENT(c, format.channel_count) filtered[c] = lerp(filtered[c], next[c], weight);
        return finish_filtered<Known>(compares(), filtered, color);
    }

    /// Calls filter(at, color), which filters at `lod`, through `use`.
    TESSERA_INLINE bool with_filter_for(const Int& lod, auto use) const {
        const Int level = lod >> fraction_bits;
        const int first = level[0];
        const bool one_level = all(level == first), blended = any((lod & (fraction_steps - 1)) > 0);
        const int shared = one_level ? predicted(first) : 0;
        return use([&](const Vec2& at, Vec4& color) {
            if (one_level) return blended ? blend_levels(at, shared, lod, color) : filter_one_level(at, shared, color);
            return blended ? blend_levels(at, level, lod, color) : filter_one_level(at, level, color);
        });
    }

    [[nodiscard]] TESSERA_INLINE const Vec2& coordinates() const {
        return *reinterpret_cast<const Vec2*>(request.coords);
    }

    [[gnu::flatten, gnu::noinline]] bool sample_anisotropic(Vec4& color) const {
        TapLine line{};
        const Int lod = clamped_lod(lookup(), biased_lod(lookup(), &line), true);
        return with_filter_for(lod, [&](auto filter) {
            if (!any(line.count > 1.0F)) return filter(coordinates(), color);
            return average_taps(line, lookup().channel_count(), color, [&](const Float& steps, Vec4& tapped) {
                return filter(fma(line.step.xy(), steps, coordinates()), tapped);
            });
        });
    }

    TESSERA_INLINE bool sample(Vec4& color) const {
        if (sampler.max_anisotropy > 1 && request.op != SampleOp::Level) return sample_anisotropic(color);
        if (image.levels == 1) return filter_one_level(coordinates(), 0, color);
        const Int lod = clamped_lod(lookup(), biased_lod(lookup(), nullptr), true);
        return with_filter_for(lod, [&](auto filter) { return filter(coordinates(), color); });
    }
};

}  // namespace tessera::inline TESSERA_TARGET::sampling
