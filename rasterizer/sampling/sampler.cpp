// The sampling operations, and the choice of the formats that have code of their own.
#include "rasterizer/sampling/adapters.hpp"
#include "rasterizer/sampling/bilinear.hpp"
#include "rasterizer/sampling/flat.hpp"
#include "rasterizer/sampling/levels.hpp"
#include "rasterizer/sampling/plan.hpp"
#include "rasterizer/sampling/sampling.hpp"
#include "rasterizer/sampling/single_texels.hpp"
#include "rasterizer/sampling/taps.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace sampling {
namespace {

constexpr FormatInfo stencil_format{.format = Format::Depth32FloatStencil8,
                                    .name = "Stencil8",
                                    .encoding = Encoding::Uint,
                                    .bytes = 8,
                                    .channel_count = 1,
                                    .channels = {{{.offset = 32, .bits = 8}}}};

TESSERA_INLINE void fetch(const Lookup& lookup, const FormatInfo& format, Vec4& result) {
    Register index;
    const Bool inside = Bool::from_bits(locate_texels(lookup.image, lookup.request, index));
    Vec4 color;
    lookup.read(format, lookup.image.texels, index, color);
    TESSERA_EACH_COMPONENT(c, 4) result[c] = select(inside, visible_channel(format, false, color, c), 0.0F);
}

[[gnu::noinline]] void gather_component(const Lookup& lookup, Vec4& result) {
    Place place;
    find_place(lookup, place);
    std::array<Vec4, 4> corners;
    read_gathered(lookup, place, corners);
    const bool compared = lookup.request.reference != nullptr;
    const int component = compared ? 0 : lookup.request.component & 3;
    constexpr std::array order{2, 3, 1, 0};
    for (int k = 0; k < 4; ++k) {
        const Float value = visible_channel(lookup.format, compared, corners[order[k]], component);
        result[k] = is_floating(lookup.format) ? canonical(value) : value;
    }
}

[[gnu::noinline]] void query_lod(const Lookup& lookup, Vec4& result) {
    const bool filterable = lookup.format.scalar_type() == ScalarType::Float;
    TapLine line;
    const Float wanted = biased_lod(lookup, filterable && spreads_taps(lookup) ? &line : nullptr);
    const Float read(LevelChooser(lookup, filterable).choose(wanted).lod);
    result = Vec4(read, wanted, 0, 0) * Float(1.0F / fraction_steps);
}

/// Filters the plan's one or two levels with the general taps.
[[gnu::noinline]] void filter_levels(const Lookup& lookup, const Plan& plan, Vec4& result) {
    const Int level = plan.levels.lod >> fraction_bits;
    Vec4 color;
    tap_any(lookup, plan.place, level, plan.levels.linear, color);
    if (plan.levels.reads_next_level) {
        Vec4 next;
        tap_any(lookup, plan.place, level_after(level, lookup.image), plan.levels.linear, next);
        blend(color, next, fraction_of(plan.levels.lod), lookup.channel_count());
    }
    const FormatInfo& format = lookup.format;
    const bool compared = lookup.request.reference != nullptr;
    TESSERA_EACH_COMPONENT(c, 4) {
        const Float value = visible_channel(format, compared, color, c);
        // A blend with no weight can still turn -0 into 0. Doing that always hides whether such a blend was skipped.
        result[c] = is_floating(format) ? canonical(value + 0.0F) : value;
    }
}

TESSERA_INLINE void filter_place(const Lookup& lookup, const Plan& plan, Vec4& result) {
    const PacketBits linear = plan.levels.linear & 1;
    const Filters filters{linear ^ 1, linear, PacketBits{plan.levels.reads_next_level}};
    if (!plan.has_sites || lookup.filter_sites(lookup, filters, &plan.reads, &result) == 0) {
        filter_levels(lookup, plan, result);
    }
}

[[gnu::noinline]] void filter_line(const Lookup& lookup, Plan& plan, Vec4& result) {
    for (int i = 0, taps = most_taps(plan.line); i < taps; ++i) {
        Vec4 tapped;
        move_plan(lookup, steps_to_tap(plan.line, i), plan);
        filter_place(lookup, plan, tapped);
        add_tap(plan.line, i, tapped, lookup.channel_count(), result);
    }
    finish_mean(result);
}

TESSERA_INLINE void sample(const Lookup& lookup, const FormatInfo& format, Register* registers) {
    Vec4 result;
    if (lookup.request.op == SampleOp::Fetch) {
        fetch(lookup, format, result);
    } else if (lookup.request.op == SampleOp::Gather) {
        gather_component(lookup, result);
    } else if (lookup.request.op == SampleOp::Lod) {
        query_lod(lookup, result);
    } else {
        Plan plan;
        make_plan(lookup, plan);
        plan.anisotropic ? filter_line(lookup, plan, result) : filter_place(lookup, plan, result);
    }
    store_color(result, registers);
}

void sample_any(const SampledImage& image, const SamplerState& sampler, const SampleRequest& request,
                Register* result) {
    if (counts_texels(image, sampler, request)) return sample_in_texels(image, sampler, request, result);
    const FormatInfo& format = image.aspect == Aspect::Stencil ? stencil_format : format_info(image.format);
    for (size_t p = 0; p < request.packets; ++p) {
        sample({image, sampler, request.packet(p), format, read_any, nullptr}, format, result + 4 * p);
    }
}

template <Format Known>
[[gnu::noinline]] void sample_known(const SampledImage& image, const SamplerState& sampler,
                                    const SampleRequest& request, Register* result) {
    constexpr const FormatInfo& format = FixedCodec<Known>::info;
    if (!format.depth && request.reference != nullptr) return sample_any(image, sampler, request, result);
    for (size_t p = 0; p < request.packets; ++p) {
        sample({image, sampler, request.packet(p), format, read_known<Known>, filter_sites<Known>}, format,
               result + 4 * p);
    }
}

template <Format Known>
void sample_known_flat(const SampledImage& image, const SamplerState& sampler, const SampleRequest& request,
                       Register* result) {
    if (counts_texels(image, sampler, request)) return sample_in_texels(image, sampler, request, result);
    static constexpr FlatCode code{FixedCodec<Known>::info, filter_sites<Known>, sample_known<Known>};
    sample_flat(image, sampler, request, result, code);
}

template <Format Known>
SampleFunction sampler_for(const SampledImage& image) {
    const bool flat = image.dimension == ViewDimension::D2 || image.dimension == ViewDimension::D2Array;
    return flat ? sample_known_flat<Known> : sample_known<Known>;
}

SampleFunction select_sampler(const SampledImage& image) {
    if (image.dimension == ViewDimension::D1 || image.dimension == ViewDimension::D3) return sample_any;
    switch (image.format) {
        case Format::R8Unorm: return sampler_for<Format::R8Unorm>(image);
        case Format::Rgba8Unorm: return sampler_for<Format::Rgba8Unorm>(image);
        case Format::Rgba8UnormSrgb: return sampler_for<Format::Rgba8UnormSrgb>(image);
        case Format::Bgra8Unorm: return sampler_for<Format::Bgra8Unorm>(image);
        case Format::Rgba16Float: return sampler_for<Format::Rgba16Float>(image);
        case Format::Depth16Unorm: return sampler_for<Format::Depth16Unorm>(image);
        case Format::R32Float:
        case Format::Depth32Float: return sampler_for<Format::Depth32Float>(image);
        default: return sample_any;
    }
}

LevelFacts facts_of(const SampledImage& image, uint32_t level) {
    const auto halved = [&](uint32_t size) { return int32_t(std::max(size >> level, 1U)); };
    const int32_t width = halved(image.width), height = halved(image.height), pitch = halved(image.row_pitch);
    const auto start = int32_t(image.level_start.lane[level]), slice_pitch = height * pitch;
    const bool next_follows =
        level + 1 < image.levels && image.level_start.lane[level + 1] == start + image.slices * slice_pitch;
    return {width,
            height,
            pitch,
            start,
            float(width) * fraction_steps,
            float(height * fraction_steps),
            slice_pitch,
            slice_pitch - pitch + width + (next_follows ? 1 : 0)};
}

}  // namespace
}  // namespace sampling

void prepare_sampling(SampledImage& image) {
    image.sample_unswizzled = sampling::select_sampler(image);
    image.sample = image.swizzle == identity_swizzle ? image.sample_unswizzled : sampling::sample_swizzled;
    image.write = sampling::write_texels;
    image.locate = sampling::locate_texels;
    for (uint32_t level = 0; level < image.levels; ++level) image.facts[level] = sampling::facts_of(image, level);
}

}  // namespace tessera::inline TESSERA_TARGET
