// Every feature that a colour format is said to have works.
#include <bit>
#include <cmath>

#include "tests/vulkan/rig/gpu.hpp"

namespace tessera::test {
namespace {

using Channel = FormatInfo::Channel;
using Value = std::array<double, 4>;

uint64_t ones(uint32_t bits) { return (uint64_t{1} << bits) - 1; }

uint32_t exponent_bits(const Channel& channel) { return channel.bits == 32 ? 8 : 5; }

uint32_t mantissa_bits(const FormatInfo& format, const Channel& channel) {
    return channel.bits - exponent_bits(channel) - (format.numeric == "SFLOAT");
}

bool has_floats(const FormatInfo& format) { return format.numeric.ends_with("FLOAT") && format.bits('E') == 0; }

/// A texel whose channels all differ. Of signed integers, the last two are negative.
Bytes example_texel(const FormatInfo& format) {
    Bytes texel(format.bytes());
    for (uint64_t i = 0; const Channel& channel : format.channels) {
        uint64_t bits = channel.name == 'E' ? 15 : (ones(channel.bits) * (2 * i + 3) + 10) / 11;
        if (has_floats(format)) {
            bits = (2 * (ones(exponent_bits(channel) - 1) + i - 2) + 1) << (mantissa_bits(format, channel) - 1);
        }
        for (uint32_t bit = 0; bit < channel.bits; ++bit) {
            texel[(channel.offset + bit) / 8] |= (bits >> bit & 1) << (channel.offset + bit) % 8;
        }
        ++i;
    }
    return texel;
}

double decode_channel(const FormatInfo& format, const Channel& channel, uint64_t bits) {
    const std::string& numeric = format.numeric;
    if (format.bits('E') != 0) return double(bits) / 512;
    if (has_floats(format)) {
        const uint32_t mantissa = mantissa_bits(format, channel);
        const int exponent = int(bits >> mantissa) - int(ones(exponent_bits(channel) - 1));
        return bits == 0 ? 0 : std::ldexp(1 + std::ldexp(bits & ones(mantissa), -int(mantissa)), exponent);
    }
    const bool is_signed = numeric[0] == 'S' && numeric != "SRGB";
    const double whole = double(bits) - (is_signed && bits >> (channel.bits - 1) ? std::exp2(channel.bits) : 0);
    if (numeric.ends_with("INT") || numeric.ends_with("SCALED")) return whole;
    const double unit = std::max(whole / double(ones(channel.bits - is_signed)), -1.0);
    if (numeric != "SRGB" || channel.name == 'A') return unit;
    return unit <= 0.04045 ? unit / 12.92 : std::pow((unit + 0.055) / 1.055, 2.4);
}

Value decode(const FormatInfo& format, const uint8_t* texel) {
    Value value{0, 0, 0, 1};
    for (const Channel& channel : format.channels) {
        uint64_t bits = 0;
        for (uint32_t bit = 0; bit < channel.bits; ++bit) {
            bits |= uint64_t(texel[(channel.offset + bit) / 8] >> (channel.offset + bit) % 8 & 1) << bit;
        }
        if (channel.name != 'E') {
            value.at(std::string_view("RGBA").find(channel.name)) = decode_channel(format, channel, bits);
        }
    }
    return value;
}

/// Each trial has an image of 2x2 texels, or a buffer of four, the last of which is the example.
class FormatTrials : public Gpu {
protected:
    /// Runs the trial for each format and tiling that has all of these features.
    void for_images_with(VkFormatFeatureFlags wanted, const std::function<void()>& trial) {
        for (const VkImageTiling tiling : {VK_IMAGE_TILING_OPTIMAL, VK_IMAGE_TILING_LINEAR}) {
            CAPTURE(tiling);
            tiling_ = tiling;
            for_formats(tiling == VK_IMAGE_TILING_LINEAR ? &VkFormatProperties::linearTilingFeatures
                                                         : &VkFormatProperties::optimalTilingFeatures,
                        wanted, trial);
        }
    }
    void for_buffers_with(VkFormatFeatureFlags wanted, const std::function<void()>& trial) {
        for_formats(&VkFormatProperties::bufferFeatures, wanted, trial);
    }

    [[nodiscard]] VkFormat format() const { return format_->format; }
    /// GLSL, with the format's letter for samplers and vectors in place of each `$`.
    [[nodiscard]] std::string typed(std::string glsl) const {
        for (size_t at = 0; (at = glsl.find('$')) != std::string::npos;) {
            glsl.replace(at, 1, format_->numeric == "UINT" ? "u" : format_->numeric == "SINT" ? "i" : "");
        }
        return glsl;
    }

    [[nodiscard]] Bytes four_texels() const {
        Bytes texels = example_texel(*format_);
        texels.insert(texels.begin(), 3 * texels.size(), 0);
        return texels;
    }
    Image blank_image(VkImageUsageFlags usage = 0) {
        const Image made = image({.format = format(), .size = {2, 2, 1}, .usage = usage, .tiling = tiling_});
        write(made, Bytes(4 * format_->bytes()));
        return made;
    }
    Image example_image(VkImageUsageFlags usage = 0) {
        const Image made = blank_image(usage);
        write(made, four_texels());
        return made;
    }
    /// Its texels are four words of the format's kind.
    Image wide_image() {
        const bool is_signed = format_->numeric == "SINT";
        return image(
            {format_->is_integer() ? (is_signed ? VK_FORMAT_R32G32B32A32_SINT : VK_FORMAT_R32G32B32A32_UINT) : rgba32f,
             {1, 1, 1}});
    }
    /// The example, as shaders and clears take it.
    [[nodiscard]] VkClearValue example() const {
        VkClearValue words{};
        for (size_t c = 0; c < 4; ++c) {
            words.color.uint32[c] =
                format_->is_integer() ? uint32_t(int64_t(value_[c])) : std::bit_cast<uint32_t>(float(value_[c]));
        }
        return words;
    }
    Descriptor example_uniform() { return uniform(buffer(std::vector{example()})); }

    /// With `halved`, what is expected is half of each channel that the format has.
    void check_words(const Words& words, bool halved = false) const {
        REQUIRE(words.size() == 4);
        Value found{};
        for (size_t c = 0; c < 4; ++c) {
            found[c] = format_->numeric == "UINT"   ? double(words[c])
                       : format_->numeric == "SINT" ? double(int32_t(words[c]))
                                                    : std::bit_cast<float>(words[c]);
        }
        check_value(found, halved);
    }
    void check_last_texel(const Bytes& texels, bool halved = false) const {
        const auto last = texels.end() - format_->bytes();
        CHECK(Bytes(texels.begin(), last) == Bytes(3 * format_->bytes()));
        if (halved) return check_value(decode(*format_, &*last), true);
        CHECK(Bytes(last, texels.end()) == example_texel(*format_));
    }

    /// Draws the last texel with the uniform's value.
    void draw_on(const Image& target, const Descriptor& value, const std::function<void(State&)>& change = {}) {
        const Pass loading = pass({.attachments = {{target, load}}, .size = {2, 2}});
        const Pipeline writing = pipeline(loading, {.fragment = typed(R"(
            layout(binding = 0) uniform Value { $vec4 value; };
            layout(location = 0) out $vec4 color;
            void main() { color = value; })"),
                                                    .sets = {set({value})},
                                                    .change = change});
        render(loading, [&] { draw(writing, {white, {2, 2, 2, 2}}); });
    }

private:
    void for_formats(VkFormatFeatureFlags VkFormatProperties::* kind, VkFormatFeatureFlags wanted,
                     const std::function<void()>& trial) {
        for (const FormatInfo& each : all_formats()) {
            const bool plain = !each.compressed && each.aspects() == VK_IMAGE_ASPECT_COLOR_BIT && each.bits('R') < 64;
            if (!plain || (features(each.format).*kind & wanted) != wanted) continue;
            INFO(each.name);
            format_ = &each;
            value_ = decode(each, example_texel(each).data());
            trial();
        }
    }

    void check_value(const Value& found, bool halved) const {
        for (size_t c = 0; c < 4; ++c) {
            const uint32_t bits = format_->bits("RGBA"[c]);
            const double expected = halved && bits != 0 ? value_[c] / 2 : value_[c];
            const double step =
                format_->is_integer() || bits == 0 ? 0 : std::exp2(-double(std::min(bits, halved ? 8U : 16U)));
            INFO("channel ", c, " is ", found[c], ", not ", expected);
            CHECK(std::abs(found[c] - expected) <= (halved ? 2 * step : step / 2));
        }
    }

    const FormatInfo* format_ = nullptr;
    VkImageTiling tiling_ = VK_IMAGE_TILING_OPTIMAL;
    Value value_{};
};

#define FORMAT_TEST(name) TEST_CASE_FIXTURE(FormatTrials, "each format that says so " name)

constexpr const char* formatless = "#extension GL_EXT_shader_image_load_formatted : enable\n";

FORMAT_TEST("is copied and cleared") {
    for_images_with(VK_FORMAT_FEATURE_TRANSFER_SRC_BIT | VK_FORMAT_FEATURE_TRANSFER_DST_BIT, [&] {
        const Image cleared = blank_image(), target = blank_image();
        clear(cleared, example());
        copy(cleared, target, {color_layers(), {0, 1, 0}, color_layers(), {1, 1, 0}, {1, 1, 1}});
        check_last_texel(read<uint8_t>(target));
    });
}

FORMAT_TEST("is sampled") {
    for_images_with(VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, [&] {
        check_words(evaluate(typed("layout(set = 1, binding = 0) uniform $sampler2D source;"),
                             "put(textureLod(source, vec2(0.75), 0));", {set({sampled(example_image(), sampler())})}));
    });
}

FORMAT_TEST("is filtered") {
    VkSampler linear = sampler({.magFilter = VK_FILTER_LINEAR});
    for_images_with(VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT, [&] {
        check_words(evaluate("layout(set = 1, binding = 0) uniform sampler2D source;",
                             "put(textureLod(source, vec2(0.5, 0.75), 0));", {set({sampled(example_image(), linear)})}),
                    true);
    });
}

FORMAT_TEST("is loaded from and stored to") {
    for_images_with(VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT, [&] {
        const Image target = blank_image(VK_IMAGE_USAGE_STORAGE_BIT);
        check_words(evaluate(
            formatless + typed(R"(
            layout(set = 1, binding = 0) uniform $image2D source;
            layout(set = 1, binding = 1) uniform $image2D target;)"),
            typed("$vec4 value = imageLoad(source, ivec2(1)); put(value); imageStore(target, ivec2(1), value);"),
            {set({storage(example_image(VK_IMAGE_USAGE_STORAGE_BIT)), storage(target)})}));
        check_last_texel(read<uint8_t>(target));
    });
}

FORMAT_TEST("is drawn to") {
    for_images_with(VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, [&] {
        const Image target = blank_image();
        draw_on(target, example_uniform());
        check_last_texel(read<uint8_t>(target));
    });
}

FORMAT_TEST("is cleared and resolved by a pass") {
    for_images_with(VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, [&] {
        const Image samples = image({.format = format(), .size = {2, 2, 1}, .samples = four_samples}),
                    target = blank_image();
        render(pass({.attachments = {{.image = samples, .clear = example()}, {target, load}},
                     .subpasses = {{.colors = {0}, .resolves = {1}}},
                     .size = {2, 2}}),
               {}, VkRect2D{{1, 1}, {1, 1}});
        check_last_texel(read<uint8_t>(target));
    });
}

FORMAT_TEST("is blended") {
    for_images_with(VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT, [&] {
        const Image target = example_image();
        draw_on(target, uniform(buffer(Floats(4))), [](State& state) {
            state.targets = {blend(VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_CONSTANT_COLOR)};
            std::ranges::fill(state.blend.blendConstants, 0.5F);
        });
        check_last_texel(read<uint8_t>(target), true);
    });
}

FORMAT_TEST("is blitted from and to") {
    for_images_with(VK_FORMAT_FEATURE_BLIT_SRC_BIT, [&] {
        const Image target = wide_image();
        blit(example_image(), target, {color_layers(), {{1, 1, 0}, {2, 2, 1}}, color_layers(), {{}, {1, 1, 1}}});
        check_words(read(target));
    });
    for_images_with(VK_FORMAT_FEATURE_BLIT_DST_BIT, [&] {
        const Image source = wide_image(), target = blank_image();
        clear(source, example());
        blit(source, target, {color_layers(), {{}, {1, 1, 1}}, color_layers(), {{1, 1, 0}, {2, 2, 1}}});
        check_last_texel(read<uint8_t>(target));
    });
}

FORMAT_TEST("is a vertex attribute") {
    const Pass empty = pass(PassDesc{});
    for_buffers_with(VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT, [&] {
        const Buffer result = buffer(Words(4)), vertices = buffer(four_texels());
        const Pipeline fetching = pipeline(empty, {.vertex = typed(R"(
            layout(location = 0) in $vec4 value;
            layout(binding = 0) buffer Result { $vec4 result; };
            void main() { result = value; gl_PointSize = 1; })"),
                                                   .sets = {set({storage(result)})},
                                                   .change = [&](State& state) {
                                                       state.bindings = {{0, uint32_t(vertices.size / 4)}};
                                                       state.attributes = {{0, 0, format()}};
                                                       state.assembly.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
                                                       state.raster.rasterizerDiscardEnable = VK_TRUE;
                                                   }});
        render(empty, [&] {
            use(fetching);
            bind_vertices(0, vertices);
            vkCmdDraw(cmd, 1, 1, 3, 0);
        });
        check_words(read(result));
    });
}

FORMAT_TEST("is a texel buffer") {
    for_buffers_with(VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT, [&] {
        check_words(evaluate(
            typed("layout(set = 1, binding = 0) uniform $samplerBuffer source;"), "put(texelFetch(source, 3));",
            {set({texel_buffer(VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, buffer(four_texels()), format())})}));
    });
    for_buffers_with(VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT, [&] {
        const Buffer target = buffer(Bytes(four_texels().size()));
        check_words(
            evaluate(formatless + typed(R"(
            layout(set = 1, binding = 0) uniform $imageBuffer source;
            layout(set = 1, binding = 1) uniform $imageBuffer target;)"),
                     typed("$vec4 value = imageLoad(source, 3); put(value); imageStore(target, 3, value);"),
                     {set({texel_buffer(VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, buffer(four_texels()), format()),
                           texel_buffer(VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, target, format())})}));
        check_last_texel(read<uint8_t>(target));
    });
}

FORMAT_TEST("takes atomics") {
    const std::string operand = "layout(set = 1, binding = 1) uniform Value { $vec4 value; };";
    for_images_with(VK_FORMAT_FEATURE_STORAGE_IMAGE_ATOMIC_BIT, [&] {
        if (!describe(format()).is_integer()) return;
        const Image target = blank_image(VK_IMAGE_USAGE_STORAGE_BIT);
        evaluate(typed(operand + (format() == r32 ? "layout(r32ui" : "layout(r32i") +
                       ", set = 1, binding = 0) uniform $image2D target;"),
                 "imageAtomicAdd(target, ivec2(1), value.x);", {set({storage(target), example_uniform()})});
        check_last_texel(read<uint8_t>(target));
    });
    for_buffers_with(VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_ATOMIC_BIT, [&] {
        if (!describe(format()).is_integer()) return;
        const Buffer target = buffer(Words(4));
        evaluate(typed(operand + (format() == r32 ? "layout(r32ui" : "layout(r32i") +
                       ", set = 1, binding = 0) uniform $imageBuffer target;"),
                 "imageAtomicMax(target, 3, value.x);",
                 {set({texel_buffer(VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, target, format()), example_uniform()})});
        check_last_texel(read<uint8_t>(target));
    });
}

#undef FORMAT_TEST

}  // namespace
}  // namespace tessera::test
