// Writing and locating single texels, checked against fetches. A stray write beyond the image is a crash.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstring>

#include "pipeline/executor/kernels.hpp"
#include "tests/sampling/cases.hpp"

namespace tessera::test {
namespace {

/// Some texels of level 0, of which some are out of range and some the same.
struct Texels {
    Texels(const TestImage& image, Random& random) {
        const bool volume = image.view().dimension == ViewDimension::D3;
        const int samples = int(image.view().samples);
        std::array size = image.size(0);
        size[2] /= samples;
        for (int lane = 0; lane < lane_count; ++lane) {
            std::array<int, 3> at{};
            for (size_t i = 0; i < 3; ++i) {
                at[i] = random.one_in(12) ? random.pick({-1, size[i], INT32_MIN}) : random.between(0, size[i] - 1);
            }
            if (image.coordinate_count() == 1) at[1] = 0;
            for (size_t i = 0; i < 3; ++i) coords[i].lane[lane] = uint32_t(at[i]);
            sample.lane[lane] = random.below(samples);
            const auto within = [&](size_t i) { return at[i] >= 0 && at[i] < size[i]; };
            if (within(0) && within(1) && within(2)) {
                address[lane] = image.texel(at[0], at[1], at[2] * samples + int(sample.lane[lane]));
            }
        }
        request = {
            .op = SampleOp::Fetch, .coords = coords.data(), .layer = volume ? nullptr : &coords[2], .lod = &sample};
    }

    std::array<Register, 3> coords{};
    Register sample{};
    SampleRequest request;
    std::array<std::byte*, lane_count> address{};  ///< Null where out of range.
};

SampledImage prepared(const TestImage& image, Isa isa) {
    SampledImage view = image.view();
    executor::kernels_for(isa).prepare_sampling(view);
    return view;
}

TEST_CASE("locating gives each texel's index, in every dimension") {
    for (uint32_t seed = 0; seed < 500; ++seed) {
        Random random(seed);
        const TestImage image(random_shape(random));
        const Texels texels(image, random);
        const SampledImage view = prepared(image, supported_isas()[seed % supported_isas().size()]);
        Register index;
        const LaneBits found = view.locate(view, texels.request, index);
        for (int lane = 0; lane < lane_count; ++lane) {
            const std::byte* const located = view.texels + size_t{index.lane[lane]} * image.format().bytes;
            INFO("seed ", seed, ", lane ", lane);
            REQUIRE((((found >> lane) & 1) != 0 ? located : nullptr) == texels.address[lane]);
        }
    }
}

TEST_CASE("what is written is fetched again, the last lane wins, and no other byte changes") {
    for (uint32_t seed = 0; seed < 2000; ++seed) {
        Random random(seed);
        const ImageShape shape = random_shape(random);
        if (format_info(shape.format).depth) continue;
        const TestImage source({.format = shape.format, .width = lane_count}), image(shape);
        source.fill_with_moderate_noise(random);
        image.fill_with_noise(random);
        Call row{.op = SampleOp::Fetch};
        for (int lane = 0; lane < lane_count; ++lane) row.coords[0].lane[lane] = lane;
        const Result colors = run(source, row);
        std::array<Register, 4> given{}, fetched{};
        for (size_t i = 0; i < 4 * lane_count; ++i) given[i % 4].lane[i / 4] = colors[i / 4][i % 4];

        const Texels texels(image, random);
        const LaneBits lanes = random.bits() & all_lanes;
        std::vector before(image.bytes().begin(), image.bytes().end());
        const SampledImage view = prepared(image, supported_isas()[seed % supported_isas().size()]);
        view.write(view, texels.request, given.data(), lanes);
        view.sample(view, {}, texels.request, fetched.data());

        INFO("seed ", seed, ", ", image.format().name);
        std::vector<std::byte*> taken{nullptr};
        for (int lane = lane_count - 1; lane >= 0; --lane) {
            std::byte* const texel = texels.address[lane];
            if (((lanes >> lane) & 1) == 0 || std::ranges::count(taken, texel) > 0) continue;
            taken.push_back(texel);
            for (size_t c = 0; c < 4; ++c) REQUIRE(fetched[c].lane[lane] == given[c].lane[lane]);
            std::memcpy(&before[texel - image.bytes().data()], texel, image.format().bytes);
        }
        REQUIRE(std::ranges::equal(before, image.bytes()));
    }
}

}  // namespace
}  // namespace tessera::test
