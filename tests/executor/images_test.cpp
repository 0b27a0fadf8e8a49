// Clears and resolves of parts of images.
#include <doctest/doctest.h>

#include <bit>
#include <cstring>
#include <functional>

#include "pipeline/executor/transfer/blit.hpp"
#include "pipeline/executor/transfer/clear.hpp"

namespace tessera::executor {
namespace {

struct Place {
    uint32_t level, layer, sample, x, y;

    [[nodiscard]] bool within(const Rect& rect) const { return x - rect.x < rect.width && y - rect.y < rect.height; }
};
using Texels = std::function<uint64_t(const Place&)>;

/// An image of texels of up to 8 bytes, which starts as zeros.
class OwnImage {
public:
    explicit OwnImage(const ImageLayout& layout)
        : memory_(*Memory::allocate(layout.byte_count())), image_{layout, memory_.bytes()} {}

    [[nodiscard]] const ImageMemory& image() const { return image_; }
    void fill(const Texels& value) const {
        for_each_texel([&](const Place& place, std::byte* texel, size_t size) {
            const uint64_t bits = value(place);
            std::memcpy(texel, &bits, size);
        });
    }
    [[nodiscard]] size_t differences_from(const Texels& value) const {
        size_t count = 0;
        for_each_texel([&](const Place& place, const std::byte* texel, size_t size) {
            const uint64_t bits = value(place);
            count += std::memcmp(texel, &bits, size) != 0 ? 1 : 0;
        });
        return count;
    }

private:
    void for_each_texel(const auto& visit) const {
        const ImageLayout& layout = image_.layout;
        for (uint32_t level = 0; level < layout.levels; ++level) {
            for (uint32_t slice = 0; slice < layout.layers_at(level) * layout.samples; ++slice) {
                const Surface surface = image_.surface(level, slice / layout.samples, layout.format);
                for (uint32_t i = 0; i < surface.width * surface.height; ++i) {
                    const Place place{level, slice / layout.samples, slice % layout.samples, i % surface.width,
                                      i / surface.width};
                    visit(place, surface.at(place.x, place.y, place.sample), format_info(layout.format).bytes);
                }
            }
        }
    }

    Memory memory_;
    ImageMemory image_;
};

struct Machine {
    Isa isa = supported_isas().back();
    Workers workers{2};
    Executor executor{isa, workers, {}};
};

constexpr uint32_t quarter = std::bit_cast<uint32_t>(0.25F), one = std::bit_cast<uint32_t>(1.0F);

/// A texel of depth 1 and stencil 5, once the aspect has been cleared to a quarter and 9.
uint64_t cleared_texel(Aspect aspect) {
    return (aspect == Aspect::Stencil ? one : quarter) | uint64_t{aspect == Aspect::Depth ? 5U : 9U} << 32;
}
constexpr uint64_t uncleared_texel = one | uint64_t{5} << 32;

TEST_CASE_FIXTURE(Machine, "a clear takes the levels and layers that it names, and all of a volume's depth") {
    for (const bool volume : {false, true}) {
        const OwnImage own({Format::Rg8Unorm, 150, 9, 6, 4, 1, 150, volume});
        clear_image(executor, own.image(), {1, 2, 2, 3}, {one, quarter});
        CHECK(own.differences_from(
                  [&](const Place& at) { return at.level - 1 < 2 && (volume || at.layer - 2 < 3) ? 0x40FF : 0; }) == 0);
    }
}

TEST_CASE_FIXTURE(Machine, "a clear is cut to fit its image") {
    const OwnImage own({Format::R8Uint, 4, 4, 2, 2, 1, 4});
    clear_image(executor, own.image(), {0, 1, 2, 1}, {1});
    clear_image(executor, own.image(), {0, 1, 0, 0}, {2});
    clear_image(executor, own.image(), {1, ~0U, 1, ~0U}, {3});
    CHECK(own.differences_from([](const Place& at) { return at.level * at.layer * 3; }) == 0);
}

TEST_CASE_FIXTURE(Machine, "each aspect is cleared alone, in every sample, as an image and as a rectangle") {
    constexpr Rect rect{5, 3, 62, 4};
    for (const uint32_t samples : {1, 4}) {
        for (const Aspect aspect : {Aspect::All, Aspect::Depth, Aspect::Stencil}) {
            INFO(samples, " samples, aspect ", int(aspect));
            const OwnImage own({Format::Depth32FloatStencil8, 70, 9, 4, 1, samples, 70});
            own.fill([](const Place&) { return uncleared_texel; });
            clear_image(executor, own.image(), {0, 1, 0, 1, aspect}, {quarter, 9});

            const RectangleClear clear({Format::Depth32FloatStencil8, 0, aspect, 0, samples}, rect, {quarter, 9});
            const raster::Attachment kept{own.image().surface(0, 0, Format::Depth32FloatStencil8), true, true};
            executor.render({.depth = kept,
                             .stencil = kept,
                             .samples = samples,
                             .layers = 4,
                             .area = {0, 0, 70, 9},
                             .subpasses = {{}},
                             .draws = {clear.draw(2, 2)}});
            CHECK(own.differences_from([&](const Place& at) {
                return at.layer == 0 || (at.layer >= 2 && at.within(rect)) ? cleared_texel(aspect) : uncleared_texel;
            }) == 0);
        }
    }
}

TEST_CASE_FIXTURE(Machine, "a pass that is large enough to store past the caches keeps the aspect that it leaves out") {
    constexpr Format format = Format::Depth32FloatStencil8;
    constexpr Rect area{3, 0, 2040, 1099}, drawn{0, 0, 900, 1099};
    const OwnImage own({format, 2048, 1100, 1, 1, 1, 2048});
    for (const Aspect aspect : {Aspect::All, Aspect::Depth}) {
        own.fill([](const Place&) { return uncleared_texel; });
        const RectangleClear clear({format}, drawn, {quarter, 9});
        const Surface surface = own.image().surface(0, 0, format);
        executor.render({.depth = {surface, false, true, {quarter}},
                         .stencil = {surface, false, aspect == Aspect::All, {9}},
                         .area = area,
                         .subpasses = {{}},
                         .draws = {clear.draw(0, 1)}});
        CHECK(own.differences_from(
                  [&](const Place& at) { return at.within(area) ? cleared_texel(aspect) : uncleared_texel; }) == 0);
    }
}

TEST_CASE_FIXTURE(Machine, "a resolve goes between any places, and takes the mean or an integer's first sample") {
    for (const Format format : {Format::Rgba8Unorm, Format::R8Unorm, Format::Rgba8Uint}) {
        const OwnImage from({format, 90, 70, 3, 1, 4, 90}), to({format, 200, 160, 4, 2, 1, 200});
        const auto first_sample = [](uint32_t x, uint32_t y, uint32_t layer) { return x + y + 20 * layer; };
        from.fill([&](const Place& at) { return first_sample(at.x, at.y, at.layer) + 2 * at.sample; });
        resolve_image(executor, {&from.image(), 0, {7, 1, 1}, {81, 67, 2}}, {&to.image(), 1, {18, 9, 2}, {81, 67, 2}});
        CHECK(to.differences_from([&](const Place& at) {
            if (at.level != 1 || at.layer < 2 || !at.within({18, 9, 81, 67})) return 0U;
            return first_sample(at.x - 11, at.y - 8, at.layer - 1) + (format == Format::Rgba8Uint ? 0 : 3);
        }) == 0);
    }
}

TEST_CASE_FIXTURE(Machine, "a region that leaves its image is neither blitted nor resolved") {
    const OwnImage from({Format::R8Unorm, 4, 4, 1, 1, 1, 4}), to({Format::R8Unorm, 4, 4, 2, 1, 1, 4});
    from.fill([](const Place&) { return 1; });
    const ImageRegion whole{&from.image(), 0, {}, {4, 4, 1}};
    for (const ImageRegion& outside : {ImageRegion{&to.image(), 0, {1, 0, 0}, whole.size},
                                       {&to.image(), 0, {0, ~0U, 0}, whole.size},
                                       {&to.image(), 0, {0, 0, 2}, whole.size},
                                       {&to.image(), 1, {}, {1, 1, 1}}}) {
        blit_image(executor, kernels_for(isa), {whole, outside});
        resolve_image(executor, whole, outside);
    }
    CHECK(to.differences_from([](const Place&) { return 0; }) == 0);
}

TEST_CASE_FIXTURE(Machine, "a pass without attachments still counts its samples") {
    for (const uint32_t samples : {1, 4}) {
        const RectangleClear rectangle({.samples = samples}, {10, 20, 100, 70}, {});
        uint64_t passed = 0;
        Draw draw = rectangle.draw(0, 3);
        draw.samples_passed = &passed;
        executor.render({.samples = samples, .layers = 3, .area = {0, 0, 200, 80}, .subpasses = {{}}, .draws = {draw}});
        CHECK(passed == 100 * 60 * 3 * samples);
    }
}

}  // namespace
}  // namespace tessera::executor
