// Compares whole pictures with what a rule predicts, and runs the passes that a test::Frame cannot describe.
#pragma once

#include <doctest/doctest.h>

#include <cstring>
#include <functional>
#include <source_location>

#include "tests/support/fixture.hpp"

namespace tessera::test {

inline constexpr glm::dvec4 nothing{0};

inline constexpr PrimitiveState point_list{.topology = Topology::PointList};

/// Where the standard puts the four samples in a pixel.
inline constexpr std::array<glm::dvec2, 4> sample_positions{
    {{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}}};
/// The position of the sample at (x, y) of Targets::color_samples().
glm::dvec2 sample_at(int x, int y);

inline constexpr std::array every_compare{Compare::Never,        Compare::Less,    Compare::Equal,
                                          Compare::LessEqual,    Compare::Greater, Compare::NotEqual,
                                          Compare::GreaterEqual, Compare::Always};
bool holds(Compare compare, double left, double right);

/// The colour formats that can be sampled, and those among them that can be drawn into.
std::vector<Format> sampled_formats();
std::vector<Format> target_formats();

/// What texel() gives for a format with one channel.
inline glm::dvec4 single(double value) { return {value, 0, 0, 1}; }
inline glm::dvec4 either(bool condition, const glm::dvec4& if_true, const glm::dvec4& if_false = nothing) {
    return condition ? if_true : if_false;
}
inline bool contains(const Rect& rect, int x, int y) {
    return uint32_t(x - rect.x) < rect.width && uint32_t(y - rect.y) < rect.height;
}

/// A pixel's value, or none if the rule leaves it open.
using Prediction = std::function<std::optional<glm::dvec4>(int x, int y)>;

void check_pixels(const Image& image, const Prediction& expected, double tolerance = 0,
                  std::source_location where = std::source_location::current());
void check_pixels(const Image& image, const glm::dvec4& everywhere, double tolerance = 0,
                  std::source_location where = std::source_location::current());
/// `expected` must not be blank.
void check_same(const Image& image, const Image& expected, double tolerance = 0,
                std::source_location where = std::source_location::current());
/// A letter for each pixel: r, g, b, y and w for opaque colours, and a dot for zeros.
void check_picture(const Image& image, const std::vector<std::string>& rows,
                   std::source_location where = std::source_location::current());

/// Submits one pass and waits for it.
Fence run_pass(const RenderPassDescriptor& descriptor, const std::function<void(CommandEncoder&, RenderPass&)>& record,
               const Device& device = shared_device());
Texture create_texture(Extent size, Format format, uint32_t samples = 1);
/// Draws test::Vertex data with a pipeline that is made for the purpose.
void draw_with(RenderPipelineDescriptor pipeline, const Vertices& vertices, CommandEncoder& encoder, RenderPass& pass,
               const Device& device = shared_device());

/// Devices that differ in threads and tuning, none of which may change a result.
const std::vector<Device>& varied_devices();

/// Random texels, finite if the format holds floats.
std::vector<std::byte> random_texels(const FormatInfo& format, size_t count);

template <class T>
std::vector<T> read_as(const Buffer& buffer, const Device& device = shared_device()) {
    const std::vector<uint8_t> bytes = device.read(buffer);
    std::vector<T> elements(bytes.size() / sizeof(T));
    std::memcpy(static_cast<void*>(elements.data()), bytes.data(), elements.size() * sizeof(T));
    return elements;
}

}  // namespace tessera::test
