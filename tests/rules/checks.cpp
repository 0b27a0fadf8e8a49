#include "tests/rules/checks.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "tests/support/formats.hpp"
#include "tests/support/random.hpp"

namespace tessera::test {

glm::dvec2 sample_at(int x, int y) { return glm::dvec2(x >> 2, y) + sample_positions[x & 3]; }

bool holds(Compare compare, double left, double right) {
    switch (compare) {
        case Compare::Never: return false;
        case Compare::Less: return left < right;
        case Compare::Equal: return left == right;
        case Compare::LessEqual: return left <= right;
        case Compare::Greater: return left > right;
        case Compare::NotEqual: return left != right;
        case Compare::GreaterEqual: return left >= right;
        case Compare::Always: break;
    }
    return true;
}

std::vector<Format> sampled_formats() {
    std::vector<Format> formats;
    for (const FormatInfo& info : texel_formats) {
        if (!info.depth && info.bytes != 12) formats.push_back(info.format);
    }
    return formats;
}

std::vector<Format> target_formats() {
    std::vector<Format> formats = sampled_formats();
    std::erase(formats, Format::Rgb9e5Ufloat);
    return formats;
}

void check_pixels(const Image& image, const Prediction& expected, double tolerance, std::source_location where) {
    int checked = 0, wrong = 0;
    std::ostringstream report;
    report.precision(9);
    report << where.file_name() << ":" << where.line();
    for (int y = 0; y < int(image.height); ++y) {
        for (int x = 0; x < int(image.width); ++x) {
            const std::optional<glm::dvec4> value = expected(x, y);
            checked += value ? 1 : 0;
            if (!value || near(texel(image, x, y), *value, tolerance) || ++wrong > 3) continue;
            report << "\n  (" << x << ", " << y << ") is " << texel(image, x, y) << ", not " << *value;
        }
    }
    INFO(report.str());
    CHECK(checked > 0);
    CHECK(wrong == 0);
}

void check_pixels(const Image& image, const glm::dvec4& everywhere, double tolerance, std::source_location where) {
    check_pixels(image, [&](int, int) { return everywhere; }, tolerance, where);
}

void check_same(const Image& image, const Image& expected, double tolerance, std::source_location where) {
    CHECK(std::ranges::any_of(expected.bytes, [](uint8_t byte) { return byte != 0; }));
    check_pixels(image, [&](int x, int y) { return texel(expected, x, y); }, tolerance, where);
}

void check_picture(const Image& image, const std::vector<std::string>& rows, std::source_location where) {
    const std::map<char, glm::dvec4> colors{{'.', nothing}, {'r', red},    {'g', green},
                                            {'b', blue},    {'y', yellow}, {'w', white}};
    check_pixels(image, [&](int x, int y) { return colors.at(rows.at(y).at(x)); }, 0, where);
}

Fence run_pass(const RenderPassDescriptor& descriptor, const std::function<void(CommandEncoder&, RenderPass&)>& record,
               const Device& device) {
    CommandEncoder encoder = device.create_command_encoder();
    encoder.render_pass(descriptor, [&](RenderPass& pass) { record(encoder, pass); });
    Fence fence = device.queue().submit(encoder.finish());
    fence.wait();
    return fence;
}

Texture create_texture(Extent size, Format format, uint32_t samples) {
    return shared_device().create_texture({.size = size, .format = format, .sample_count = samples});
}

void draw_with(RenderPipelineDescriptor pipeline, const Vertices& vertices, CommandEncoder& encoder, RenderPass& pass,
               const Device& device) {
    pipeline.buffers = {vertex_layout()};
    pass.set_pipeline(device.create_render_pipeline(pipeline));
    pass.set_vertex_buffer(0, encoder.upload(vertices));
    pass.draw(uint32_t(vertices.size()));
}

const std::vector<Device>& varied_devices() {
    static const std::vector<Device> devices{
        Device({.threads = 1}),
        Device({.threads = 2, .tuning = {.deferred_shading = false}}),
        Device({.threads = 3, .tuning = {.hierarchical_depth = false}}),
        Device({.threads = 7, .tuning = {.bin_memory = 1}}),
    };
    return devices;
}

std::vector<std::byte> random_texels(const FormatInfo& format, size_t count) {
    Random random(uint32_t(format.bytes));
    std::vector<std::byte> bytes(count * format.bytes);
    for (std::byte& byte : bytes) byte = std::byte(random.bits());
    if (format.encoding != Encoding::Float && format.encoding != Encoding::Ufloat) return bytes;
    for (size_t i = 0; i < count * format.channel_count; ++i) {
        const FormatInfo::Channel channel = format.channels[i % format.channel_count];
        const int top_of_exponent = channel.offset + channel.bits - (format.encoding == Encoding::Float ? 2 : 1);
        bytes[i / format.channel_count * format.bytes + top_of_exponent / 8] &= ~std::byte(1 << top_of_exponent % 8);
    }
    return bytes;
}

}  // namespace tessera::test
