// The sampling operations, and the choice of the formats that have code of their own.
#include "rasterizer/sampling/bilinear.hpp"
#include "rasterizer/sampling/plan.hpp"
#include "rasterizer/sampling/sampling.hpp"

namespace tessera::inline TESSERA_TARGET {

namespace sampling {
namespace {

constexpr FormatInfo stencil_format{.format = Format::Depth32FloatStencil8,
                                    .name = "Stencil8",
                                    .encoding = Encoding::Uint,
                                    .bytes = 8,
                                    .channel_count = 1,
                                    .channels = {{{.offset = 32, .bits = 8}}}};

/// Channel `c` as the shader sees it. `format` is the lookup's, and folds away where it is a constant.
TESSERA_INLINE Float visible_channel(const Lookup& lookup, const FormatInfo& format, const Vec4& color, int c) {
    if (lookup.request.reference != nullptr) return c == 0 ? color.x : missing_channel(ScalarType::Float, c);
    return c < format.channel_count ? scaled_channel(format, color[c], c) : missing_channel(format.scalar_type(), c);
}

/// The index of the texel that a fetch names. Lanes where there is none are added to `outside`, and get the first.
void find_fetched(const Lookup& lookup, Register& index, Bool& outside) {
    const SampledImage& image = lookup.image;
    const SampleRequest& request = lookup.request;
    const auto given = [](const Register* from) { return from != nullptr ? Int::load(from) : Int(0); };
    const auto coordinate = [&](int i) { return Int::load(request.coords + i) + lookup.offset(i); };
    const bool multisampled = image.samples > 1;
    const Int level_or_sample = given(request.lod);
    outside = is_outside(level_or_sample, multisampled ? image.samples : image.levels);
    const Int level = select(outside, 0, level_or_sample);

    const LevelShape shape(image, level);
    const Int x = coordinate(0), y = lookup.is_line() ? Int(0) : coordinate(1);
    Int slice = lookup.is_volume() ? coordinate(2) : given(request.layer);
    outside |= is_outside(x, shape.width) | is_outside(y, shape.height) |
               is_outside(slice, lookup.is_volume() ? size_at(image.slices, level) : Int(image.slices));
    if (multisampled) slice = slice * image.samples + level_or_sample;
    select(outside, image.level_start.lane[0], shape.index(x, y, slice)).store(&index);
}

TESSERA_INLINE void fetch(const Lookup& lookup, const FormatInfo& format, Register* result) {
    Register index;
    Bool outside;
    find_fetched(lookup, index, outside);
    Vec4 color;
    lookup.read(format, lookup.image.texels, index, color);
    TESSERA_EACH_COMPONENT(c, 4) select(outside, 0.0F, visible_channel(lookup, format, color, c)).store(result + c);
}

[[gnu::noinline]] void gather_component(const Lookup& lookup, Register* result) {
    Place place;
    find_place(lookup, lookup.request.coords, place);
    std::array<Vec4, 4> corners;
    read_gathered(lookup, place, corners);
    const int component = lookup.request.reference != nullptr ? 0 : lookup.request.component & 3;
    for (const int corner : {2, 3, 1, 0}) {
        const Float value = visible_channel(lookup, lookup.format, corners[corner], component);
        (is_floating(lookup.format) ? canonical(value) : value).store(result++);
    }
}

/// Taps the plan's one or two levels at `place`. `bilinear` is the format's own tap, if it has one that applies.
TESSERA_INLINE void filter_levels(const Lookup& lookup, const FormatInfo& format, const Plan& plan, const Place& place,
                                  TapFunction bilinear, Vec4& color) {
    const auto tap = [&](const Int& level, Vec4& to) {
        if (bilinear != nullptr && plan.linear == all_lanes) return bilinear(lookup, place, level, to);
        tap_any(lookup, place, level, plan.linear, to);
    };
    tap(plan.level, color);
    if (!plan.reads_next_level) return;
    Vec4 next;
    tap(min(plan.level + 1, lookup.image.levels - 1), next);
    if (bilinear == nullptr || format.depth || is_floating(format)) {
        return blend(color, next, plan.next_level_weight, lookup.channel_count());
    }
    TESSERA_EACH_COMPONENT(c, 4) {
        if (c < format.channel_count) color[c] = lerp(color[c], next[c], plan.next_level_weight);
    }
}

/// The mean of the taps on the plan's line. It is a running mean, so that equal taps give exactly their value.
[[gnu::noinline]] void filter_line(const Lookup& lookup, const Plan& plan, TapFunction bilinear, Vec4& color) {
    const Float last = plan.line.count - 1.0F;
    const int most = reduce_max(truncate_in_range(plan.line.count));
    for (int tap = 0; tap < most; ++tap) {
        const Float steps = min(float(tap), last) - last * 0.5F;
        std::array<Register, 3> coordinates;
        for (int i = 0; i < lookup.coordinate_count(); ++i) {
            fma(plan.line.step[i], steps, Float::load(lookup.request.coords + i)).store(&coordinates[i]);
        }
        Place place;
        find_place(lookup, coordinates.data(), place);
        Vec4 tapped;
        filter_levels(lookup, lookup.format, plan, place, bilinear, tap == 0 ? color : tapped);
        if (tap == 0) continue;
        blend(color, tapped, select(float(tap) <= last, 1.0F / float(tap + 1), 0.0F), lookup.channel_count());
    }
}

TESSERA_INLINE void sample(const Lookup& lookup, const FormatInfo& format, TapFunction bilinear, Register* result) {
    if (lookup.request.op == SampleOp::Fetch) return fetch(lookup, format, result);
    if (lookup.request.op == SampleOp::Gather) return gather_component(lookup, result);
    Plan plan;
    make_plan(lookup, plan);
    Vec4 color;
    if (plan.anisotropic) {
        filter_line(lookup, plan, bilinear, color);
    } else {
        filter_levels(lookup, format, plan, plan.place, bilinear, color);
    }
    // A blend with no weight can still turn -0 into 0. Doing that always hides whether such a blend was skipped.
    if (is_floating(format)) {
        for (int c = 0; c < lookup.channel_count(); ++c) color[c] = canonical(color[c] + 0.0F);
    }
    TESSERA_EACH_COMPONENT(c, 4) visible_channel(lookup, format, color, c).store(result + c);
}

void sample_any(const SampledImage& image, const SamplerState& sampler, const SampleRequest& request,
                Register* result) {
    const FormatInfo& format = image.aspect == Aspect::Stencil ? stencil_format : format_info(image.format);
    sample({image, sampler, request, format, read_any}, format, nullptr, result);
}

template <Format Known>
void read_known(const FormatInfo& /*format*/, const std::byte* texels, const Register& index, Vec4& color) {
    constexpr const FormatInfo& format = FixedCodec<Known>::info;
    const TexelWords words = read_words(format.bytes, texels, index);
    TESSERA_EACH_COMPONENT(c, format.channel_count) color[c] = unscaled_channel(format, words, c);
}

template <Format Known>
void sample_known(const SampledImage& image, const SamplerState& sampler, const SampleRequest& request,
                  Register* result) {
    constexpr const FormatInfo& format = FixedCodec<Known>::info;
    if (!format.depth && request.reference != nullptr) return sample_any(image, sampler, request, result);
    sample({image, sampler, request, format, read_known<Known>}, format, tap_bilinear<Known>, result);
}

}  // namespace
}  // namespace sampling

SampleFunction select_sampler(const SampledImage& image) {
    using namespace sampling;
    if (image.dimension == ViewDimension::D1 || image.dimension == ViewDimension::D3) return sample_any;
    switch (image.format) {
        case Format::R8Unorm: return sample_known<Format::R8Unorm>;
        case Format::Rgba8Unorm: return sample_known<Format::Rgba8Unorm>;
        case Format::Rgba8UnormSrgb: return sample_known<Format::Rgba8UnormSrgb>;
        case Format::Rgba16Float: return sample_known<Format::Rgba16Float>;
        case Format::Depth32Float: return sample_known<Format::Depth32Float>;
        default: return sample_any;
    }
}

}  // namespace tessera::inline TESSERA_TARGET
