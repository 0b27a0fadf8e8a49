// Every feature that a format of depth or stencil is said to have works.
#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

constexpr VkImageAspectFlags depth_aspect = VK_IMAGE_ASPECT_DEPTH_BIT, stencil_aspect = VK_IMAGE_ASPECT_STENCIL_BIT;

struct DepthTrials : Gpu {
    /// The trial gets an image whose left half has a depth of 0.4 and a stencil value of 4. The rest has 0.8 and 8.
    void for_formats_with(VkFormatFeatureFlags wanted, const std::function<void(const Image&)>& trial) {
        wanted |= VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
        for (const FormatInfo& format : all_formats()) {
            if ((features(format.format).optimalTilingFeatures & wanted) != wanted) continue;
            INFO(format.name);
            aspects = format.aspects();
            const Image halves = image({format.format});
            const Pass only = pass({.attachments = {{.image = halves, .clear = clear_to(0.8F, 8)}}});
            const Pipeline marking = pipeline(only, {.change = [](State& state) {
                                                  state.depth.stencilTestEnable = VK_TRUE;
                                                  state.depth.back =
                                                      stencil(VK_COMPARE_OP_ALWAYS, 4, VK_STENCIL_OP_REPLACE);
                                              }});
            render(only, [&] { draw(marking, {white, {0, 0, 2, 4}, 0.4F}); });
            trial(halves);
        }
    }
    void check_aspects(const Image& found, const std::string& depths, const std::string& marks) {
        if (aspects & depth_aspect) CHECK(picture(found) == depths);
        if (aspects & stencil_aspect) CHECK(picture(found, stencil_part) == marks);
    }
    Image cleared_twin(const Image& model) {
        const Image twin = image({model.format});
        clear(twin, clear_to(0.1F, 1));
        return twin;
    }

    VkImageAspectFlags aspects = 0;
};

constexpr const char* halves_picture = "4488 4488 4488 4488";

TEST_CASE_FIXTURE(DepthTrials, "each depth format is drawn to, and its aspects are cleared apart") {
    for_formats_with(0, [&](const Image& halves) {
        check_aspects(halves, halves_picture, halves_picture);
        if (aspects & stencil_aspect) clear(halves, clear_to(0.2F, 2), {{stencil_aspect, 0, 1, 0, 1}});
        check_aspects(halves, halves_picture, all('2'));
        if (aspects & depth_aspect) clear(halves, clear_to(0.6F, 6), {{depth_aspect, 0, 1, 0, 1}});
        check_aspects(halves, all('6'), all('2'));
    });
}

TEST_CASE_FIXTURE(DepthTrials, "each depth format's aspects are copied together, apart, and through buffers") {
    for_formats_with(0, [&](const Image& halves) {
        const Image target = cleared_twin(halves);
        const auto copy_row = [&](VkImageAspectFlags which, int32_t row) {
            if (which != 0) {
                copy(halves, target,
                     {{which, 0, 0, 1},
                      {cell, 0, 0},
                      {which, 0, 0, 1},
                      {0, row * int32_t{cell}, 0},
                      {3 * cell, cell, 1}});
            }
        };
        copy_row(aspects, 0);
        copy_row(aspects & depth_aspect, 1);
        copy_row(aspects & stencil_aspect, 2);
        check_aspects(target, "4881 4881 1111 1111", "4881 1111 4881 1111");
        if (aspects & stencil_aspect) write(target, Bytes(side * side, 7), stencil_part);
        if (aspects & depth_aspect) write(target, read<uint8_t>(halves));
        check_aspects(target, halves_picture, all('7'));
    });
}

TEST_CASE_FIXTURE(DepthTrials, "each depth format that says so is blitted") {
    for_formats_with(VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT, [&](const Image& halves) {
        const Image target = cleared_twin(halves);
        const auto mirror_row = [&](VkImageAspectFlags which, int32_t row) {
            const int32_t top = row * int32_t{cell};
            if (which != 0) {
                blit(halves, target,
                     {{which, 0, 0, 1},
                      {{}, {side, side, 1}},
                      {which, 0, 0, 1},
                      {{2 * cell, top, 0}, {0, top + int32_t{cell}, 1}}});
            }
        };
        mirror_row(aspects, 0);
        mirror_row(aspects & depth_aspect, 1);
        mirror_row(aspects & stencil_aspect, 2);
        check_aspects(target, "8411 8411 1111 1111", "8411 1111 8411 1111");
    });
}

TEST_CASE_FIXTURE(DepthTrials, "each depth format that says so is sampled, filtered and compared") {
    VkSampler linear = sampler({.magFilter = VK_FILTER_LINEAR});
    VkSampler less =
        sampler({.magFilter = VK_FILTER_LINEAR, .compareEnable = VK_TRUE, .compareOp = VK_COMPARE_OP_LESS});
    for_formats_with(VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, [&](const Image& halves) {
        if (aspects & stencil_aspect) {
            CHECK(evaluate("layout(set = 1, binding = 0) uniform usampler2D marks;",
                           "put(textureLod(marks, vec2(0.9), 0).r);",
                           {set({sampled(view(halves, {.aspects = stencil_aspect}), sampler())})}) == Words{8});
        }
        if (!(features(halves.format).optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT)) {
            return;
        }
        const Image depths = view(halves, {.aspects = depth_aspect});
        CHECK(evaluate("layout(set = 1, binding = 0) uniform sampler2D depths; layout(set = 1, binding = 1) uniform "
                       "sampler2DShadow shadow;",
                       R"(put(uint(round(100 * textureLod(depths, vec2(0.5), 0).r)));
                          for (int i = 1; i < 4; ++i) put(uint(round(100 * textureLod(shadow, vec3(0.5, 0.5, 0.3 * i), 0))));)",
                       {set({sampled(depths, linear), sampled(depths, less)})}) == Words{60, 100, 50, 0});
    });
}

}  // namespace
}  // namespace tessera::test
