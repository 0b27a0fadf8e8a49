#include "tests/sampling/cases.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "tests/support/formats.hpp"

namespace tessera::test {

namespace {

SamplerState random_sampler(Random& random) {
    const auto mode = [&] { return AddressMode(random.below(5)); };
    const auto filter = [&] { return random.one_in(4) ? Filter::Nearest : Filter::Linear; };
    SamplerState sampler{mode(), mode(), mode(), filter(), filter(), filter()};
    sampler.border = BorderColor(random.below(3));
    if (random.one_in(4)) sampler.lod_bias = random.real(-2, 2);
    if (random.one_in(4)) sampler.lod_min = random.real(0, 2);
    if (random.one_in(4)) sampler.lod_max = sampler.lod_min + random.real(0, 2);
    return sampler;
}

Register random_integers(Random& random, int low, int high) {
    Register lanes{};
    for (uint32_t& lane : lanes.lane) lane = uint32_t(random.between(low, high));
    return lanes;
}

void choose_fetched_texels(const TestImage& image, Call& call, Random& random) {
    for (int i = 0; i < 3; ++i) call.coords[i] = random_integers(random, -1, image.size(random.between(0, 1))[i]);
    call.lod = random_integers(random, random.between(-1, 0), int(std::max(image.view().levels, image.view().samples)));
}

void choose_coordinates(const TestImage& image, Call& call, Random& random) {
    const bool together = random.one_in(2);
    const float pixel = std::exp2(random.real(-3, together ? 1 : 4)) / float(image.view().width);
    for (int i = 0; i < 3; ++i) {
        float centre = image.is_cube() ? random.real(-1, 1) : random.real(0.1F, 0.9F);
        call.coords[i] = float_lanes([&](int lane) {
            if (!together && lane % 4 == 0) centre = random.real(-2.5F, 2.5F);
            return centre + random.real(-pixel, pixel);
        });
        call.ddx[i] = float_lanes([&](int) { return random.real(-pixel, pixel) * 2; });
        call.ddy[i] = float_lanes([&](int) { return random.real(-pixel, pixel) * 2; });
    }
    if (call.op == SampleOp::Gradient || call.op == SampleOp::Gather || random.one_in(3)) return;
    const float highest = together ? 1.5F : float(image.view().levels);
    call.lod = float_lanes([&](int) { return random.real(-1, highest); });
}

}  // namespace

ImageShape random_shape(Random& random) {
    using enum Format;
    ImageShape shape;
    shape.format =
        random.one_in(2)
            ? random.pick({R8Unorm, Rgba8Unorm, Rgba8UnormSrgb, Bgra8Unorm, Rgba16Float, Depth16Unorm, Depth32Float})
            : texel_formats[random.below(texel_formats.size())].format;
    if (format_info(shape.format).stencil) shape.aspect = random.pick({Aspect::Depth, Aspect::Stencil});
    shape.dimension = random.one_in(4) ? ViewDimension::D2 : ViewDimension(random.below(6));
    shape.starts_at_guard = random.one_in(3);
    const auto extent = [&] { return 1 + random.below(random.pick({2, 8, 40})); };
    shape.width = extent();
    shape.height = extent();
    switch (shape.dimension) {
        case ViewDimension::D1: shape.height = 1; break;
        case ViewDimension::D2: shape.samples = random.one_in(8) ? 4 : 1; break;
        case ViewDimension::D2Array: shape.slices = 1 + random.below(4); break;
        case ViewDimension::Cube: shape.height = shape.width, shape.slices = 6; break;
        case ViewDimension::CubeArray: shape.height = shape.width, shape.slices = 6 * (1 + random.below(3)); break;
        case ViewDimension::D3: shape.slices = 1 + random.below(9); break;
    }
    const uint32_t depth = shape.dimension == ViewDimension::D3 ? shape.slices : 1;
    const auto full_chain = uint32_t(std::bit_width(std::max({shape.width, shape.height, depth})));
    if (shape.samples == 1) shape.levels = random.one_in(2) ? full_chain : 1 + random.below(full_chain);
    if (shape.levels == 1) shape.row_padding = random.below(3);
    return shape;
}

Call random_call(const TestImage& image, Random& random) {
    using enum SampleOp;
    const SampledImage& view = image.view();
    Call call{.sampler = random_sampler(random), .op = random.pick({Implicit, Level, Gradient})};
    if ((image.coordinate_count() == 2 || image.is_cube()) && random.one_in(6)) call.op = Gather;
    if (view.samples > 1 || (!image.is_cube() && random.one_in(8))) call.op = Fetch;
    call.component = uint8_t(random.below(4));
    call.layer = random_integers(random, -1, 4);
    if (random.one_in(4)) {
        const int reach = random.pick({2, 8, 127});
        for (int8_t& offset : call.offset) offset = int8_t(random.between(-reach, reach));
    }
    if (call.op == Fetch) {
        choose_fetched_texels(image, call, random);
        return call;
    }
    choose_coordinates(image, call, random);
    if (image.format().depth && view.aspect != Aspect::Stencil && !random.one_in(3)) {
        call.sampler.compare = Compare(random.below(8));
        call.reference = float_lanes([&](int) { return random.real(-0.5F, 1.5F); });
    }
    return call;
}

void make_wild(Call& call, LaneBits lanes, Random& random) {
    using Limits = std::numeric_limits<float>;
    const auto spoil = [&](Register& values) {
        for (int lane = 0; lane < lane_count; ++lane) {
            if (((lanes >> lane) & 1) == 0 || random.one_in(2)) continue;
            const float odd = random.pick({0.0F, 1.0F, 0.99999994F, 1e-9F, 255.9F, 0x1p23F, 0x1p31F, Limits::max(),
                                           Limits::denorm_min(), Limits::infinity(), Limits::quiet_NaN()});
            values.lane[lane] = random.one_in(4) ? random.bits() : as_bits(random.one_in(2) ? odd : -odd);
        }
    };
    for (auto* vector : {&call.coords, &call.ddx, &call.ddy}) std::ranges::for_each(*vector, spoil);
    spoil(call.layer);
    if (call.lod) spoil(*call.lod);
    if (call.reference) spoil(*call.reference);
}

}  // namespace tessera::test
