#include "rasterizer/sampling/flat.hpp"

#include "rasterizer/sampling/flat_levels.hpp"
#include "rasterizer/sampling/sites.hpp"

namespace tessera::inline TESSERA_TARGET::sampling {

namespace {

/// Where some packets are sampled.
struct Places {
    const Register* coords;
    size_t stride;

    TESSERA_INLINE Vec2 operator[](size_t p) const {
        return {Float::load(coords + p * stride), Float::load(coords + p * stride + 1)};
    }
};

TESSERA_INLINE Places places_of(const Flat& flat) { return {flat.packet(0).coords, flat.request.stride}; }

TESSERA_INLINE Place place_of(const SamplerState& sampler, const Vec2& at) {
    Place place;
    place.at.x = reduce(at.x, sampler.address_u);
    place.at.y = reduce(at.y, sampler.address_v);
    return place;
}

TESSERA_INLINE Int layer_start(const Flat& flat, size_t p, const LevelShape& shape) {
    return clamped_layer(flat.lookup(flat.packet(p)), flat.image.slices) * shape.slice_pitch;
}

/// For lanes at different levels, or across a seam.
[[gnu::flatten, gnu::noinline]] bool find_any_sites(const Flat& flat, size_t p, const Vec2& at, FlatReads& all) {
    return find_each_site(flat.lookup(flat.request), place_of(flat.sampler, at), all.choice(p), all.reads[p],
                          [&](const Int& level) {
                              LevelShape shape(flat.image, level);
                              if (flat.image.slices > 1) shape.start += layer_start(flat, p, shape);
                              return shape;
                          });
}

/// Packets that read one level with one filter. Each way to find their sites returns the packets that it could not.
class LevelSites {
public:
    TESSERA_INLINE LevelSites(const Flat& flat, Places places, PacketBits packets, int level, Reads* reads, size_t site)
        : flat_(flat),
          places_(places),
          packets_(packets),
          shape_(flat.image, level),
          readable_(flat.image.facts[level].readable),
          reads_(reads),
          site_(site) {}

    /// The two commonest pairs of address modes are constants in loops of their own.
    [[nodiscard]] TESSERA_INLINE PacketBits find(bool linear) const {
        static constexpr SamplerState clamping{}, repeating{AddressMode::Repeat, AddressMode::Repeat};
        const SamplerState& own = flat_.sampler;
        const auto is = [&](const SamplerState& other) {
            return own.address_u == other.address_u && own.address_v == other.address_v;
        };
        if (is(clamping)) return linear ? find_clamped() : find_nearest(clamping);
        if (is(repeating)) return linear ? find_wrapped(repeating) : find_nearest(repeating);
        return linear ? find_wrapped(own) : find_nearest(own);
    }

    TESSERA_INLINE void add_layers(bool linear) const {
        each([&](size_t p, Site& site) {
            const Int start = layer_start(flat_, p, shape_);
            auto& index = site.footprint.index;
            (Int::load(index.data()) + start).store(index.data());
            if (linear) (Int::load(&index[2]) + start).store(&index[2]);
        });
    }

private:
    TESSERA_INLINE void each(auto visit) const {
        for (PacketBits rest = packets_; rest != 0; rest &= rest - 1) {
            const auto p = size_t(std::countr_zero(rest));
            visit(p, reads_[p].sites[site_]);
        }
    }

    /// Clamping the position leaves no edge case: a texel past the edge gets no weight, and only has to be readable.
    [[nodiscard]] TESSERA_INLINE PacketBits find_clamped() const {
        const Vec2 last = shape_.steps - fraction_steps;
        Int farthest = 0;
        each([&](size_t p, Site& site) {
            const Vec2 steps = clamp(fma(places_[p], shape_.steps, Vec2(-0.5F * fraction_steps)), Vec2(0.0F), last);
            const IVec2 position(round_in_range(steps.x), round_in_range(steps.y));
            const Int upper =
                (position.y >> fraction_bits) * shape_.pitch + (position.x >> fraction_bits) + shape_.start;
            const Int lower = upper + to_lower_row(position, shape_);
            upper.store(site.footprint.index.data());
            lower.store(&site.footprint.index[2]);
            site.position = position, site.interior = true;
            farthest = max(farthest, lower);
        });
        return any(farthest > shape_.start + readable_ - texels_in_read(flat_.code.format)) ? packets_ : 0;
    }

    [[nodiscard]] TESSERA_INLINE PacketBits find_wrapped(const SamplerState& sampler) const {
        const Lookup lookup = flat_.lookup(flat_.request, sampler);
        const int reach = texels_in_read(lookup.format);
        PacketBits unfound = 0;
        each([&](size_t p, Site& site) {
            if (!find_interior_site(lookup, place_of(sampler, places_[p]), shape_, reach, site)) unfound |= 1U << p;
        });
        return unfound;
    }

    [[nodiscard]] TESSERA_INLINE PacketBits find_nearest(const SamplerState& sampler) const {
        const Lookup lookup = flat_.lookup(flat_.request, sampler);
        PacketBits unfound = 0;
        each([&](size_t p, Site& site) {
            if (!find_nearest_texel(lookup, place_of(sampler, places_[p]), shape_, site.footprint.index[0])) {
                unfound |= 1U << p;
            }
        });
        return unfound;
    }

    const Flat& flat_;
    Places places_;
    PacketBits packets_;
    LevelShape shape_;
    int32_t readable_;
    Reads* reads_;
    size_t site_;
};

[[gnu::flatten, gnu::noinline]] PacketBits find_in_level(const Flat& flat, Places places, PacketBits packets, int level,
                                                         bool linear, Reads* __restrict reads, size_t site) {
    const LevelSites sites(flat, places, packets, level, reads, site);
    const PacketBits unfound = sites.find(linear);
    if (flat.image.slices > 1) sites.add_layers(linear);

    return unfound;
}

/// Text, icons and post-processing hit the texels' centres, where the nearest texel is all that has weight.
TESSERA_INLINE void skip_needless_filters(PacketBits packets, FlatReads& all) {
    for (; packets != 0; packets &= packets - 1) {
        const IVec2& position = all.reads[std::countr_zero(packets)].sites[0].position;
        if (has_fraction(position.x | position.y)) return;
        all.filters.linear ^= packets & -packets, all.filters.nearest ^= packets & -packets;
    }
}

/// Returns the packets that are done.
[[gnu::flatten]] inline PacketBits filter_at(const Flat& flat, Places places, FlatReads& all, Vec4* colors) {
    Filters& filters = all.filters;
    filters.nearest &= flat.packets(), filters.linear &= flat.packets();
    PacketBits unfound = (filters.nearest | filters.linear) & ~all.one_level;
    for (PacketBits rest = (filters.nearest | filters.linear) & all.one_level; rest != 0;) {
        const int first = std::countr_zero(rest), level = int(all.level[first]);
        const bool linear = ((filters.linear >> first) & 1) != 0;
        const PacketBits alike =
            rest & (Int::load(all.level) == level).bits() & (linear ? filters.linear : filters.nearest);
        unfound |= find_in_level(flat, places, alike, level, linear, all.reads, 0);
        if (const PacketBits blended = alike & filters.two_levels & ~unfound; blended != 0) {
            unfound |= find_in_level(flat, places, blended, level_after(level, flat.image), linear, all.reads, 1);
        }
        rest ^= alike;
    }
    skip_needless_filters(filters.linear & ~(filters.two_levels | unfound), all);
    for_each_lane(unfound, [&](int p) {
        if (!find_any_sites(flat, p, places[p], all)) filters.nearest &= ~(1U << p), filters.linear &= ~(1U << p);
    });
    Lookup lookup = flat.lookup(flat.request);
    lookup.first_packet = flat.first;
    return flat.code.filter_sites(lookup, filters, all.reads, colors);
}

/// One packet's taps go through the steps together. Returns false to leave it to the general code.
TESSERA_INLINE bool average_taps(const Flat& flat, size_t p, const TapLine& line, const LevelChoice& choice,
                                 Vec4& mean) {
    const SampleRequest request = flat.packet(p);
    for (int first = 0, taps = most_taps(line); first < taps; first += most_packets) {
        const Flat own{flat.image, flat.sampler, request, flat.code, 0, std::min<size_t>(taps - first, most_packets)};
        FlatReads all;
        all.set_all(own.count, choice);
        Vec2 places[most_packets];
        for (int i = 0; i < int(own.count); ++i) {
            places[i] = fma(line.step.xy(), steps_to_tap(line, first + i), places_of(flat)[p]);
        }
        Vec4 colors[most_packets];
        if (filter_at(own, {reinterpret_cast<const Register*>(places), 2}, all, colors) != own.packets()) return false;
        for (int i = 0; i < int(own.count); ++i) {
            add_tap(line, first + i, colors[i], flat.lookup(request).channel_count(), mean);
        }
    }
    finish_mean(mean);
    return true;
}

[[gnu::flatten, gnu::noinline]] PacketBits sample_anisotropic(const Flat& flat, Vec4* colors) {
    FlatReads all;
    TapLine lines[most_packets];
    const LevelChooser chooser(flat.lookup(flat.request), true);
    Bool several = false;
    for (size_t p = 0; p < flat.count; ++p) {
        all.set(p, chooser.choose(biased_lod(flat.lookup(flat.packet(p)), &lines[p])));
        several |= lines[p].count > 1.0F;
    }
    if (!any(several)) return filter_at(flat, places_of(flat), all, colors);
    PacketBits done = 0;
    for_each_lane(all.filters.nearest | all.filters.linear, [&](int p) {
        Vec4 mean;
        if (!average_taps(flat, p, lines[p], all.choice(p), mean)) return;
        store_color(mean, colors + p);
        done |= 1U << p;
    });
    return done;
}

TESSERA_INLINE PacketBits sample_isotropic(const Flat& flat, Vec4* colors) {
    FlatReads all;
    choose_levels(flat, all);
    return filter_at(flat, places_of(flat), all, colors);
}

}  // namespace

[[gnu::noinline]] void sample_flat(const SampledImage& image, const SamplerState& sampler, const SampleRequest& request,
                                   Register* result, const FlatCode& code) {
    if (request.op > SampleOp::Gradient || (request.offset[0] | request.offset[1]) != 0 ||
        (request.reference != nullptr && !code.format.depth)) {
        return code.sample_anyhow(image, sampler, request, result);
    }
    for (uint32_t first = 0; first < request.packets; first += most_packets) {
        const Flat flat{image, sampler, request, code, first, std::min(request.packets - first, most_packets)};
        Vec4* const colors = reinterpret_cast<Vec4*>(result) + first;
        const PacketBits done =
            spreads_taps(flat.lookup(request)) ? sample_anisotropic(flat, colors) : sample_isotropic(flat, colors);
        for_each_lane(flat.packets() & ~done, [&](int p) {
            code.sample_anyhow(image, sampler, flat.packet(p), reinterpret_cast<Register*>(colors + p));
        });
    }
}

}  // namespace tessera::inline TESSERA_TARGET::sampling
