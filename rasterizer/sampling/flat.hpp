// Nearly all lookups are in a 2D image or array, with no offset and one filter for all lanes. This takes them through
// the steps of plan.hpp and bilinear.hpp, to the same bits, with all else left out and little kept in memory. Only the
// commonest packets, which read one level or two away from any seam, have code for each format.
#pragma once

#include "rasterizer/sampling/bilinear.hpp"
#include "rasterizer/sampling/sites.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

struct FlatLookup;

/// One format's. Those that give a bool return false to leave the job to slower code.
struct FlatCode {
    const FormatInfo& format;
    bool (*filter_one_level)(const FlatLookup&, const Vec2& at, int level, Vec4& color);
    bool (*filter_two_levels)(const FlatLookup&, const Vec2& at, int level, const Int& lod, Vec4& color);
    /// Reads the first index, and with a `lod` blends in the second.
    bool (*read_nearest)(const FlatLookup&, const Register* indices, const Int* lod, Vec4& color);
    SiteFunction filter_sites;
    SampleFunction sample_anyhow;
};

struct FlatLookup {
    const SampledImage& image;
    const SamplerState& sampler;
    const SampleRequest& request;
    const FlatCode& code;

    /// Layers are left to shape_of().
    [[nodiscard]] TESSERA_INLINE Lookup lookup(const FormatInfo& format) const {
        return {image, sampler, request, format, nullptr, nullptr, ViewDimension::D2, false};
    }
    [[nodiscard]] TESSERA_INLINE Lookup lookup() const { return lookup(code.format); }

    [[nodiscard]] TESSERA_INLINE Place place_of(const Vec2& at) const {
        Place place;
        place.at.x = reduce(at.x, sampler.address_u);
        place.at.y = reduce(at.y, sampler.address_v);
        return place;
    }
    /// It starts at each lane's layer. `level` is an Int, or an int that all lanes share.
    [[nodiscard]] TESSERA_INLINE LevelShape shape_of(const auto& level) const {
        LevelShape shape(image, level);
        if (image.slices > 1) shape.start += clamped_layer(lookup(), image.slices) * shape.slice_pitch;
        return shape;
    }

    /// Returns false unless the site is interior. Clamping the position leaves no edge case: a texel past the edge gets
    /// no weight, and only has to be readable.
    TESSERA_INLINE bool find_inner_site(const FormatInfo& format, const Vec2& at, const LevelShape& shape,
                                        Site& site) const {
        if (sampler.address_u != AddressMode::ClampToEdge || sampler.address_v != AddressMode::ClampToEdge)
            return find_interior_site(lookup(format), place_of(at), shape, site);
        const Vec2 steps =
            clamp(fma(at, shape.steps, Vec2(-0.5F * fraction_steps)), Vec2(0.0F), shape.steps - fraction_steps);
        site.position = {round_in_range(steps.x), round_in_range(steps.y)};
        const Int upper = (site.position.y >> fraction_bits) * shape.pitch + (site.position.x >> fraction_bits);
        const Int lower = upper + select(has_lower_row(site.position), shape.pitch, 0);
        spill(upper + shape.start, site.footprint.index[0]);
        spill(lower + shape.start, site.footprint.index[2]);
        return site.interior = !any(lower > shape.slice_end - texels_in_read(format));
    }
};

/// A SampleFunction, given the format's code.
void sample_flat(const SampledImage& image, const SamplerState& sampler, const SampleRequest& request, Register* result,
                 const FlatCode& code);

template <Format Known>
struct FlatFilters {
    static constexpr const FormatInfo& format = FixedCodec<Known>::info;

    TESSERA_INLINE static bool compares(const FlatLookup& flat) {
        return format.depth && flat.request.reference != nullptr;
    }

    TESSERA_INLINE static Vec4 read(const FlatLookup& flat, const Register& index) {
        Vec4 texel(0.0F);
        read_known<Known>(format, flat.image.texels, index, texel);
        if (compares(flat)) compare_depths(flat.lookup(format), format, 1, texel);
        return texel;
    }
    TESSERA_INLINE static Vec4 filter(const FlatLookup& flat, const Site& site) {
        return filter_site<Known, true>(flat.lookup(format), compares(flat), site);
    }

    [[gnu::flatten, gnu::noinline]] static bool read_nearest(const FlatLookup& flat, const Register* indices,
                                                             const Int* lod, Vec4& color) {
        Vec4 texel = read(flat, indices[0]);
        if (lod != nullptr) texel = between_levels(format, texel, read(flat, indices[1]), *lod);
        return finish_color(format, compares(flat), texel, color);
    }

    [[gnu::flatten]] static bool filter_one_level(const FlatLookup& flat, const Vec2& at, int level, Vec4& color) {
        Site site;
        if (!flat.find_inner_site(format, at, flat.shape_of(level), site)) return false;
        // Text, icons and post-processing hit the texels' centres.
        if (!any(((site.position.x | site.position.y) & (fraction_steps - 1)) > 0))
            return read_nearest(flat, site.footprint.index.data(), nullptr, color);
        return finish_filtered<Known>(compares(flat), filter(flat, site), color);
    }

    [[gnu::flatten]] static bool filter_two_levels(const FlatLookup& flat, const Vec2& at, int level, const Int& lod,
                                                   Vec4& color) {
        // The smaller level is the likelier to meet a seam.
        Site site, next_site;
        if (!flat.find_inner_site(format, at, flat.shape_of(level_after(level, flat.image)), next_site) ||
            !flat.find_inner_site(format, at, flat.shape_of(level), site))
            return false;
        const Vec4 next = filter(flat, next_site);
        return finish_filtered<Known>(compares(flat), between_levels(format, filter(flat, site), next, lod), color);
    }
};

}  // namespace tessera::inline TESSERA_TARGET::sampling
