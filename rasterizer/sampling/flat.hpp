// Nearly all lookups are in a 2D image or array, with no offset and one filter for all lanes. This takes them through
// the steps of plan.hpp and bilinear.hpp, to the same bits, with all else left out and little kept in memory. A
// function here returns false to leave the job to those.
#pragma once

#include "rasterizer/sampling/bilinear.hpp"
#include "rasterizer/sampling/levels.hpp"
#include "rasterizer/sampling/sites.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

TESSERA_INLINE bool is_plain(const SampleRequest& request) {
    return request.op <= SampleOp::Gradient && (request.offset[0] | request.offset[1]) == 0;
}

/// A `Level` is an Int, or an int that all lanes share.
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
    [[nodiscard]] TESSERA_INLINE bool clamps() const {
        return sampler.address_u == AddressMode::ClampToEdge && sampler.address_v == AddressMode::ClampToEdge;
    }
    [[nodiscard]] TESSERA_INLINE const Vec2& coordinates() const {
        return *reinterpret_cast<const Vec2*>(request.coords);
    }

    [[nodiscard]] TESSERA_INLINE Place place_of(const Vec2& at) const {
        Place place;
        place.at.x = reduce(at.x, sampler.address_u);
        place.at.y = reduce(at.y, sampler.address_v);
        return place;
    }
    /// It starts at each lane's layer.
    [[nodiscard]] TESSERA_INLINE LevelShape shape_of(const auto& level) const {
        LevelShape shape(image, level);
        if (image.slices > 1) shape.start += clamped_layer(lookup(), image.slices) * shape.slice_pitch;
        return shape;
    }

    /// Clamping the position leaves no edge case: a texel past the edge gets no weight, and only has to be readable.
    TESSERA_INLINE static bool find_clamped_site(const Vec2& at, const LevelShape& shape, Site& site) {
        const Vec2 steps =
            clamp(fma(at, shape.steps, Vec2(-0.5F * fraction_steps)), Vec2(0.0F), shape.steps - fraction_steps);
        site.position = {round_in_range(steps.x), round_in_range(steps.y)};
        const Int upper = (site.position.y >> fraction_bits) * shape.pitch + (site.position.x >> fraction_bits);
        const Int lower = upper + select(has_lower_row(site.position), shape.pitch, 0);
        spill(upper + shape.start, site.footprint.index[0]);
        spill(lower + shape.start, site.footprint.index[2]);
        return !any(lower > shape.slice_end - texels_in_read(format));
    }
    TESSERA_INLINE bool find_site(const Vec2& at, const LevelShape& shape, Site& site) const {
        const bool interior =
            clamps() ? find_clamped_site(at, shape, site) : find_interior_site(lookup(), place_of(at), shape, site);
        site.interior = true;
        return interior;
    }

    /// For a level in which some lane's texels wrap around.
    [[gnu::flatten, gnu::noinline]] bool filter_wrapped(const Vec2& at, const Int& level, Vec4& color) const {
        const Place place = place_of(at);
        const LevelShape shape = shape_of(level);
        Site site;
        site.position = {linear_position(place.at.x, shape.steps.x), linear_position(place.at.y, shape.steps.y)};
        site.interior = false;
        find_wrapped(lookup(), place, shape, first_texel(lookup(), site.position), has_lower_row(site.position),
                     site.footprint);
        color = filter_site<Known>(lookup(), compares(), site);
        return site.footprint.is_complete();
    }
    TESSERA_INLINE bool filter_at(const Site& site, bool interior, const Vec2& at, const auto& level,
                                  Vec4& color) const {
        if (interior) [[likely]] {
            color = filter_site<Known>(lookup(), compares(), site);
            return true;
        }
        Vec4 wrapped;
        const bool complete = filter_wrapped(at, level, wrapped);
        color = wrapped;
        return complete;
    }

    [[nodiscard]] TESSERA_INLINE Vec4 read(const Register& index) const {
        Vec4 texel(0.0F);
        read_known<Known>(format, image.texels, index, texel);
        if (compares()) compare_depths(lookup(), format, 1, texel);
        return texel;
    }

    template <class Level>
    [[gnu::flatten, gnu::noinline]] bool filter_one_level(const Vec2& at, Level level, Vec4& color) const {
        Site site;
        const bool interior = find_site(at, shape_of(level), site);
        // Text, icons and post-processing hit the texels' centres.
        if (interior && !any(((site.position.x | site.position.y) & (fraction_steps - 1)) > 0))
            return finish_color(format, compares(), read(site.footprint.index[0]), color);
        Vec4 filtered;
        return filter_at(site, interior, at, level, filtered) && finish_filtered<Known>(compares(), filtered, color);
    }

    template <class Level>
    [[gnu::flatten, gnu::noinline]] bool filter_two_levels(const Vec2& at, Level level, const Int& lod,
                                                           Vec4& color) const {
        // Both sites come first, so that the second's long chain of operations overlaps the first's.
        const Level next_level = level_after(level, image);
        Site site, next_site;
        const bool interior = find_site(at, shape_of(level), site),
                   next_interior = find_site(at, shape_of(next_level), next_site);
        Vec4 filtered, next;
        if (!filter_at(next_site, next_interior, at, next_level, next) ||
            !filter_at(site, interior, at, level, filtered))
            return false;
        return finish_filtered<Known>(compares(), between_levels(format, filtered, next, lod), color);
    }

    /// It blends in the next level if there is a `lod`.
    template <class Level>
    [[gnu::flatten, gnu::noinline]] bool read_nearest(Level level, const Int* lod, Vec4& color) const {
        const Place place = place_of(coordinates());
        Register index;
        if (!find_nearest_texel(lookup(), place, shape_of(level), index)) return false;
        if (lod == nullptr) return finish_color(format, compares(), read(index), color);
        const Vec4 texel = read(index);
        return find_nearest_texel(lookup(), place, shape_of(level_after(level, image)), index) &&
               finish_color(format, compares(), between_levels(format, texel, read(index), *lod), color);
    }

    /// Calls use(level, whether any lane has a weight for the next).
    TESSERA_INLINE static bool with_levels(const Int& lod, auto use) {
        const Int level = lod >> fraction_bits;
        const int first = level[0];
        const bool blended = any((lod & (fraction_steps - 1)) > 0);
        return all(level == first) ? use(predicted(first), blended) : use(level, blended);
    }
    TESSERA_INLINE bool filter(const Vec2& at, const auto& level, bool blended, const Int& lod, Vec4& color) const {
        return blended ? filter_two_levels(at, level, lod, color) : filter_one_level(at, level, color);
    }

    [[gnu::flatten, gnu::noinline]] bool sample_anisotropic(Vec4& color) const {
        if (sampler.mag_filter != Filter::Linear || sampler.min_filter != Filter::Linear) return false;
        TapLine line;
        const Int lod = clamped_lod(lookup(), lod_of_squared(plan_tap_line(lookup(), line), bias_of(lookup())), true);
        return with_levels(lod, [&](const auto& level, bool blended) {
            if (!any(line.count > 1.0F)) return filter(coordinates(), level, blended, lod, color);
            return average_taps(line, lookup().channel_count(), color, [&](const Float& steps, Vec4& tapped) {
                return filter(fma(line.step.xy(), steps, coordinates()), level, blended, lod, tapped);
            });
        });
    }

    [[gnu::flatten, gnu::noinline]] bool sample_levels(Vec4& color) const {
        const Float wanted = biased_lod(lookup(), nullptr);
        bool linear = sampler.mag_filter == Filter::Linear;
        if (sampler.min_filter != sampler.mag_filter) {
            const LaneBits minified = lanes_minified(sampler, wanted);
            if (minified != 0 && minified != all_lanes) return false;
            linear ^= minified != 0;
        }
        const Int lod = clamped_lod(lookup(), wanted, true);
        return with_levels(lod, [&](const auto& level, bool blended) {
            return linear ? filter(coordinates(), level, blended, lod, color)
                          : read_nearest(level, blended ? &lod : nullptr, color);
        });
    }

    TESSERA_INLINE bool sample(Vec4& color) const {
        if (sampler.max_anisotropy > 1 && request.op != SampleOp::Level) return sample_anisotropic(color);
        if (image.levels > 1 || sampler.min_filter != sampler.mag_filter) return sample_levels(color);
        return sampler.mag_filter == Filter::Linear ? filter_one_level(coordinates(), 0, color)
                                                    : read_nearest(0, nullptr, color);
    }
};

}  // namespace tessera::inline TESSERA_TARGET::sampling
