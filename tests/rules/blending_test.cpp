// From a fragment's colour to the attachment's bits: blending, write masks and formats.
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "tests/rules/checks.hpp"

namespace tessera::test {

namespace {

/// Clamps what goes into a blend, if the format is normalised.
glm::dvec4 normalised_for(const FormatInfo& format, const glm::dvec4& value) {
    if (format.encoding == Encoding::Snorm) return glm::clamp(value, -1.0, 1.0);
    return format.encoding == Encoding::Unorm || format.encoding == Encoding::Srgb ? glm::clamp(value, 0.0, 1.0)
                                                                                   : value;
}

/// The Vulkan specification's "Blending".
struct Blender {
    const FormatInfo& format;
    glm::dvec4 source, destination, constant;

    [[nodiscard]] glm::dvec4 factor(BlendFactor which) const {
        const glm::dvec4 s = normalised_for(format, source), d = destination, k = normalised_for(format, constant);
        const glm::dvec4 one(1), saturated(glm::dvec3(std::min(s.a, 1 - d.a)), 1);
        const std::array<glm::dvec4, 15> in_order{nothing, one,       s,         one - s,   d,
                                                  one - d, one * s.a, one - s.a, one * d.a, one - d.a,
                                                  k,       one - k,   one * k.a, one - k.a, saturated};
        return normalised_for(format, in_order[size_t(which)]);
    }
    [[nodiscard]] glm::dvec4 apply(const BlendComponent& how) const {
        const glm::dvec4 s = normalised_for(format, source);
        const glm::dvec4 added = s * factor(how.src_factor), kept = destination * factor(how.dst_factor);
        const std::array in_order{added + kept, added - kept, kept - added, glm::min(s, destination),
                                  glm::max(s, destination)};
        return in_order[size_t(how.operation)];
    }
    [[nodiscard]] glm::dvec4 apply(const BlendState& how) const {
        return {glm::dvec3(apply(how.color)), apply(how.alpha).a};
    }
};

/// The value in range, and the distance between the format's numbers there.
std::pair<double, double> range_and_step(const FormatInfo& format, int c, double value) {
    const int bits = format.channels[c].bits;
    const double count = std::ldexp(1, bits);
    const auto float_step = [&](int mantissa) { return std::ldexp(1, std::max(std::ilogb(value), -14) - mantissa); };
    switch (format.encoding) {
        case Encoding::Uint: return {std::clamp(value, 0.0, count - 1), 0};
        case Encoding::Sint: return {std::clamp(value, -count / 2, count / 2 - 1), 0};
        case Encoding::Snorm: return {std::clamp(value, -1.0, 1.0), 1 / (count / 2 - 1)};
        case Encoding::Float: return {value, bits == 32 ? 0 : float_step(10)};
        case Encoding::Ufloat: return {std::max(value, 0.0), float_step(bits - 5)};
        default: break;
    }
    value = std::clamp(value, 0.0, 1.0);
    const bool curved = format.encoding == Encoding::Srgb && c < 3;
    const double slope = curved ? std::max(2.4 / 1.055 * std::pow(value, 1.4 / 2.4), 1 / 12.92) : 1;
    return {value, slope / (count - 1)};
}

/// Each channel must hold the format's nearest number to the prediction, give or take a float's rounding.
void check_rounded(const Image& image, const Prediction& exact,
                   std::source_location where = std::source_location::current()) {
    const FormatInfo& format = format_info(image.format);
    const auto nearest = [&](int x, int y) {
        const glm::dvec4 held = texel(image, x, y), value = exact(x, y).value();
        glm::dvec4 expected(0, 0, 0, 1);
        for (int c = 0; c < format.channel_count; ++c) {
            const auto [in_range, step] = range_and_step(format, c, value[c]);
            expected[c] = std::abs(held[c] - in_range) <= 0.53 * step + 1e-6 ? held[c] : in_range;
        }
        return expected;
    };
    check_pixels(image, nearest, 0, where);
}

Shader shader_for(Format format) {
    const ScalarType type = format_info(format).scalar_type();
    if (type == ScalarType::Float) return shaders::flat_color();
    return type == ScalarType::Sint ? shaders::sint_color() : shaders::uint_color();
}

/// Two colours that any format of this type can hold, and that differ in every channel.
std::array<glm::vec4, 2> colors_for(Format format) {
    const ScalarType type = format_info(format).scalar_type();
    if (type == ScalarType::Float) return {{{0.2F, 0.45F, 0.7F, 0.9F}, {0.85F, 0.1F, 0.35F, 0.3F}}};
    if (type == ScalarType::Sint) return {{{-100, 7, -1, 127}, {55, -128, 90, -2}}};
    return {{{200, 7, 1, 3}, {55, 255, 90, 1}}};
}

Clear clear_to(const glm::vec4& color) { return {color.r, color.g, color.b, color.a}; }

glm::dvec4 masked(int mask, const glm::dvec4& written, glm::dvec4 kept) {
    for (int c = 0; c < 4; ++c) kept[c] = (mask >> c & 1) != 0 ? written[c] : kept[c];
    return kept;
}

}  // namespace

TEST_CASE("every pair of blend factors with every equation, for colour and alpha apart") {
    constexpr glm::vec4 source{0.75F, -0.4F, 1.5F, 0.6F}, constant{1.25F, 0.3F, -0.6F, 0.2F};
    // The factors go by pixel, and each has another partner for alpha.
    const auto state = [](int x, int y, int op) {
        return BlendState{{BlendFactor(x), BlendFactor(y), BlendOp(op)},
                          {BlendFactor(y), BlendFactor(x), BlendOp((op + 1) % 5)}};
    };
    for (const Format format : {Format::Rgba8Unorm, Format::Bgra8UnormSrgb, Format::Rgba8Snorm, Format::Rgba16Float,
                                Format::Rgba32Float, Format::Rg8Unorm}) {
        Frame frame{.width = 15, .height = 15, .formats = {format}, .load = Clear{0.3, 0.8, -0.5, 0.7}};
        const Blender blender{format_info(format), source, texel(render(frame).color(), 0, 0), constant};
        for (int op = 0; op < 5; ++op) {
            INFO(format_info(format).name, ", equation ", op);
            frame.draws.assign(225, {.vertices = full_screen(source),
                                     .blend_constant = {constant.r, constant.g, constant.b, constant.a}});
            for (int i = 0; i < 225; ++i) {
                frame.draws[i].blend = state(i % 15, i / 15, op);
                frame.draws[i].scissor = {i % 15, i / 15, 1, 1};
            }
            check_rounded(render(frame).color(), [&](int x, int y) { return blender.apply(state(x, y, op)); });
        }
    }
}

TEST_CASE("every format is cleared, drawn into, stored and loaded") {
    const Pixels at{70, 5};
    for (const Format format : target_formats()) {
        INFO(format_info(format).name);
        const auto [cleared, drawn] = colors_for(format);
        Frame frame{.width = 70, .height = 5, .formats = {format}, .load = clear_to(cleared)};
        frame.draws = {{.vertices = at.rectangle({3, 1}, {19, 4}, drawn), .fragment = shader_for(format)}};
        const Targets targets = render(frame);
        frame.load = LoadOp::Load;
        frame.draws[0].vertices = at.rectangle({50, 2}, {69, 5}, drawn);
        targets.draw(frame);
        check_rounded(targets.color(), [&](int x, int y) {
            return either(contains({3, 1, 16, 3}, x, y) || contains({50, 2, 19, 3}, x, y), drawn, cleared);
        });
    }
}

TEST_CASE("loading and storing keeps every format's bits") {
    for (const Format format : target_formats()) {
        INFO(format_info(format).name);
        const Frame frame{
            .width = 70,
            .height = 5,
            .formats = {format},
            .load = LoadOp::Load,
            .draws = {{.vertices = full_screen(), .fragment = shader_for(format), .write_mask = ColorWrite::None}}};
        const Targets targets(shared_device(), frame);
        const std::vector<std::byte> texels = random_texels(format_info(format), 70 * 5);
        shared_device().queue().write_texture({targets.color_texture()}, texels);
        targets.draw(frame);
        CHECK(std::ranges::equal(std::as_bytes(std::span<const uint8_t>(targets.color().bytes)), texels));
    }
}

TEST_CASE("a colour out of a format's range saturates") {
    for (const Format format : target_formats()) {
        INFO(format_info(format).name);
        const bool wide = format_info(format).scalar_type() != ScalarType::Float;
        for (const float sign : {1.0F, -1.0F}) {
            const glm::vec4 color = glm::vec4(1, -1, 1, -1) * sign * (wide ? 0x1p20F : 3.0F);
            const Draw draw{.vertices = full_screen(color), .fragment = shader_for(format)};
            check_rounded(render({.width = 4, .height = 4, .formats = {format}, .draws = {draw}}).color(),
                          [&](int, int) { return color; });
        }
    }
}

TEST_CASE("every write mask, in every format") {
    for (const Format format : target_formats()) {
        INFO(format_info(format).name);
        const auto [cleared, drawn] = colors_for(format);
        Frame frame{.width = 16, .height = 1, .formats = {format}, .load = clear_to(cleared)};
        for (int mask = 0; mask < 16; ++mask) {
            frame.draws.push_back({.vertices = full_screen(drawn),
                                   .fragment = shader_for(format),
                                   .write_mask = ColorWrite(mask),
                                   .scissor = Rect{mask, 0, 1, 1}});
        }
        check_rounded(render(frame).color(), [&](int x, int) { return masked(x, drawn, cleared); });
    }
}

TEST_CASE("every format that holds fractions blends and resolves, in linear light") {
    for (const Format format : target_formats()) {
        if (format_info(format).scalar_type() != ScalarType::Float) continue;
        INFO(format_info(format).name);
        const auto [cleared, drawn] = colors_for(format);
        Frame frame{.width = 2, .height = 1, .formats = {format}, .load = clear_to(cleared)};
        const Blender blender{format_info(format), drawn, texel(render(frame).color(), 0, 0), nothing};
        for (const BlendState& blend : {alpha_blending, premultiplied_blending, additive_blending}) {
            frame.samples = 1;
            frame.draws = {{.vertices = full_screen(drawn), .blend = blend}};
            const Image blended = render(frame).color();
            check_rounded(blended, [&](int, int) { return blender.apply(blend); });

            // Three samples of the first pixel.
            frame.samples = 4;
            frame.draws[0].vertices = Pixels{2, 1}.rectangle({0, 0}, {0.75F, 1}, drawn);
            check_rounded(render(frame).color(), [&](int x, int) {
                return glm::mix(blender.destination, texel(blended, 0, 0), x == 0 ? 0.75 : 0);
            });
        }
    }
}

TEST_CASE("eight attachments each have their own format, blending and write mask") {
    using enum BlendFactor;
    const std::vector<ColorTargetState> targets{
        {Format::Rgba8Unorm},
        {Format::Rgba16Float, additive_blending},
        {Format::Bgra8Unorm, BlendState{{Constant, OneMinusSrc}, {One, One, BlendOp::Min}},
         ColorWrite::Red | ColorWrite::Alpha},
        {Format::R32Float, BlendState{{One, Dst, BlendOp::ReverseSubtract}, {}}},
        {Format::Rgba8UnormSrgb, alpha_blending, ColorWrite::Color},
        {Format::Rgba32Float, alpha_blending, ColorWrite::None},
        {Format::Rgb10a2Unorm, {}, ColorWrite::Green},
        {Format::Rg11b10Ufloat, premultiplied_blending}};
    constexpr glm::vec4 color{0.9F, 0.6F, 0.3F, 0.8F};
    for (const uint32_t samples : {1U, 4U}) {
        Frame frame{.width = 9, .height = 9, .formats = {}, .samples = samples, .load = Clear{0.25, 0.5, 0.75, 1}};
        for (const ColorTargetState& target : targets) frame.formats.push_back(target.format);
        const Targets before = render(frame);
        frame.draws = {{.vertices = full_screen(color),
                        .fragment = shaders::eight_colors(),
                        .targets = targets,
                        .blend_constant = {0.5F, 0, 1, 0}}};
        const Targets after = render(frame);
        for (size_t i = 0; i < 8; ++i) {
            INFO("attachment ", i);
            const Blender blender{format_info(targets[i].format),
                                  color * (float(i + 1) / 8),
                                  texel(before.color(i), 0, 0),
                                  {0.5, 0, 1, 0}};
            const glm::dvec4 blended = blender.apply(targets[i].blend.value_or(BlendState{}));
            check_rounded(after.color(i),
                          [&](int, int) { return masked(int(targets[i].write_mask), blended, blender.destination); });
        }
    }
}

TEST_CASE("each blend is rounded to the attachment before the next") {
    // 0.4 of a step is lost every time, and 0.6 of one becomes a whole step every time.
    Draw draw{.blend = additive_blending};
    for (int i = 0; i < 100; ++i) {
        draw.vertices = join({draw.vertices, full_screen(glm::vec4(0.4F, 0.6F, 0, 1) / 255.0F)});
    }
    check_pixels(render({.width = 8, .height = 8, .draws = {draw}}).color(), glm::dvec4(0, 100, 0, 100) / 255.0);
}

}  // namespace tessera::test
