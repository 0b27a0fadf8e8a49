// What holds bit for bit, for any input. Every image here touches an inaccessible page, so a stray read is a crash.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstring>

#include "tests/sampling/cases.hpp"
#include "tests/support/formats.hpp"

namespace tessera::test {
namespace {

/// Calls check(image, call, random) on seeded cases. Half of the images may hold infinities and NaN.
void for_each_case(uint32_t images, auto check) {
    for (uint32_t seed = 0; seed < images; ++seed) {
        Random random(seed);
        const TestImage image(random_shape(random));
        seed % 2 == 0 ? image.fill_with_noise(random) : image.fill_with_moderate_noise(random);
        for (int i = 0; i < 8; ++i) {
            Call call = random_call(image, random);
            if (random.one_in(4)) call.sampler.max_anisotropy = random.pick({2U, 5U, 16U, 1000U});
            if (random.one_in(3)) make_wild(call, random.bits(), random);
            INFO("seed ", seed, ", call ", i, ", ", image.format().name);
            check(image, call, random);
        }
    }
}

TEST_CASE("all instruction sets give the same bits and stay inside the image, whatever the coordinates") {
    for_each_case(2000, [](const TestImage& image, const Call& call, Random&) {
        const Result portable = run(image, call, Isa::Portable);
        for (const Isa isa : supported_isas()) REQUIRE(run(image, call, isa) == portable);
    });
}

/// Makes every quad, or every lane, a copy of the one that starts at `first`.
Call replicated(Call call, int first, int group) {
    const auto replicate = [&](Register& values) {
        for (int lane = 0; lane < lane_count; ++lane) values.lane[lane] = values.lane[first + lane % group];
    };
    for (auto* vector : {&call.coords, &call.ddx, &call.ddy}) std::ranges::for_each(*vector, replicate);
    replicate(call.layer);
    if (call.lod) replicate(*call.lod);
    if (call.reference) replicate(*call.reference);
    return call;
}

// Equal lanes take every shortcut that their values allow, and wild neighbours take none.
TEST_CASE("a lane's result depends on no other lane, or with implicit derivatives on no other quad") {
    for_each_case(2000, [](const TestImage& image, const Call& call, Random& random) {
        const int group = call.op == SampleOp::Implicit ? 4 : 1;
        const int first = int(random.below(lane_count / group)) * group;
        Call among_wild = call;
        make_wild(among_wild, ~(((1U << group) - 1) << first), random);
        const Result result = run(image, call);
        for (const Result& other : {run(image, replicated(call, first, group)), run(image, among_wild)}) {
            for (int lane = first; lane < first + group; ++lane) REQUIRE(other[lane] == result[lane]);
        }
    });
}

/// The same lookup somewhere else: beside the first, where it is likely to read the same levels, or anywhere.
Call moved(const TestImage& image, Call call, Random& random) {
    const Call other = random_call(image, random);
    call.layer = other.layer;
    if (random.one_in(3)) {
        call.coords = other.coords;
        return call;
    }
    const float step = float(random.below(4)) / float(image.view().width);
    for (uint32_t& x : call.coords[0].lane) x = as_bits(as_float(x) + step);
    return call;
}

TEST_CASE("packets that are sampled together get what each would get alone") {
    for_each_case(600, [](const TestImage& image, const Call& call, Random& random) {
        std::vector<Call> calls(2 + random.below(18));
        std::ranges::generate(calls, [&] { return moved(image, call, random); });
        if (call.reference && !random.one_in(3)) {
            for (Call& each : calls) each.reference = float_lanes([&](int) { return random.real(-0.5F, 1.5F); });
        }
        for (const Isa isa : supported_isas()) {
            const std::vector<Result> together = run_together(image, calls, isa);
            for (size_t p = 0; p < calls.size(); ++p) REQUIRE(together[p] == run(image, calls[p]));
        }
    });
}

TEST_CASE("formats with code of their own give the bits of the general path, which volumes take") {
    for_each_case(3000, [](const TestImage& image, Call call, Random&) {
        const SampledImage& view = image.view();
        if (view.dimension != ViewDimension::D2 || call.op == SampleOp::Gather || call.op == SampleOp::Fetch) return;
        const TestImage volume({.format = view.format,
                                .dimension = ViewDimension::D3,
                                .width = view.width,
                                .height = view.height,
                                .levels = view.levels,
                                .row_padding = view.row_pitch - view.width,
                                .aspect = view.aspect});
        std::ranges::copy(image.bytes(), volume.bytes().begin());
        call.coords[2] = all_lanes_at(0.5F);
        call.ddx[2] = call.ddy[2] = {};
        call.offset[2] = 0;
        REQUIRE(run(image, call) == run(volume, call));
    });
}

TEST_CASE("a constant image filters to exactly its value") {
    for_each_case(1000, [](const TestImage& image, Call call, Random&) {
        if (call.op == SampleOp::Gather || call.op == SampleOp::Fetch) return;
        const std::span<std::byte> bytes = image.bytes();
        for (size_t at = image.format().bytes; at < bytes.size(); ++at) bytes[at] = bytes[at - image.format().bytes];
        for (AddressMode* mode : {&call.sampler.address_u, &call.sampler.address_v, &call.sampler.address_w}) {
            if (*mode == AddressMode::ClampToBorder) *mode = AddressMode::Repeat;
        }
        call.reference.reset();
        const auto texel = run(image, {})[0];
        for (const auto& lane : run(image, call)) REQUIRE(lane == texel);
    });
}

TEST_CASE("at texel centres a linear filter gives what a fetch does, even beside infinities") {
    for (const FormatInfo& format : texel_formats) {
        Random random{uint32_t(format.format)};
        const TestImage image({.format = format.format, .width = 23, .height = 7});
        INFO(image.format().name);
        image.fill_with_moderate_noise(random);
        std::memset(image.texel(0, 4), 0xFF, size_t{23} * image.format().bytes);
        Call fetch{.op = SampleOp::Fetch}, filter{.sampler = trilinear};
        for (int lane = 0; lane < lane_count; ++lane) fetch.coords[0].lane[lane] = lane, fetch.coords[1].lane[lane] = 3;
        filter.coords = {float_lanes([](int lane) { return (lane + 0.5) / 23; }), all_lanes_at(3.5F / 7)};
        CHECK(run(image, filter) == run(image, fetch));
    }
}

}  // namespace
}  // namespace tessera::test
