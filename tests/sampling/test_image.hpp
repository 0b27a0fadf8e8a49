// Images laid out by hand for the sampling kernels, and calls to those kernels.
#pragma once

#include <array>
#include <bit>
#include <memory>
#include <optional>
#include <span>
#include <tessera/core/sampling.hpp>
#include <tessera/simd/isa.hpp>
#include <vector>

#include "rasterizer/surface.hpp"
#include "tests/support/random.hpp"

namespace tessera::test {

struct ImageShape {
    Format format = Format::Rgba8Unorm;
    ViewDimension dimension = ViewDimension::D2;
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t slices = 1;
    uint32_t levels = 1;
    uint32_t samples = 1;
    uint32_t row_padding = 0;  ///< In texels, for images of one level.
    Aspect aspect = Aspect::All;
    bool starts_at_guard = false;  ///< Otherwise it is the last texel that touches an inaccessible page.
};

/// Zeroed texels between two inaccessible pages.
class TestImage {
public:
    explicit TestImage(const ImageShape& shape);

    [[nodiscard]] const SampledImage& view() const { return view_; }
    [[nodiscard]] const FormatInfo& format() const { return format_info(view_.format); }
    [[nodiscard]] bool is_cube() const;
    [[nodiscard]] bool is_layered() const;
    [[nodiscard]] int coordinate_count() const;
    /// Width, height and slices.
    [[nodiscard]] std::array<int, 3> size(int level) const;
    [[nodiscard]] std::span<std::byte> bytes() const { return bytes_; }
    [[nodiscard]] std::byte* texel(int x, int y, int slice = 0, int level = 0) const;
    [[nodiscard]] Surface surface(int level, int slice = 0) const;

    /// Any bits at all, so floats include infinities and NaN.
    void fill_with_noise(Random& random) const;
    /// Noise whose floats lie in -2..2.
    void fill_with_moderate_noise(Random& random) const;
    /// For formats of at most four bytes.
    void set(int x, int y, uint32_t word, int slice = 0, int level = 0) const;

private:
    SampledImage view_;
    std::shared_ptr<void> mapping_;
    std::span<std::byte> bytes_;
};

/// A SampleRequest that owns its lanes.
struct Call {
    SamplerState sampler{};
    SampleOp op = SampleOp::Level;
    uint8_t component = 0;
    std::array<int8_t, 3> offset{};
    std::array<Register, 3> coords{}, ddx{}, ddy{};
    Register layer{};
    std::optional<Register> lod{}, reference{};
};

/// The bits of four components for each lane.
using Result = std::array<std::array<uint32_t, 4>, lane_count>;

Result run(const TestImage& image, const Call& call, Isa isa = supported_isas().back());

/// As one request. The calls differ only in their coordinates, layers and references.
std::vector<Result> run_together(const TestImage& image, std::span<const Call> calls, Isa isa);

inline float as_float(uint32_t bits) { return std::bit_cast<float>(bits); }
inline uint32_t as_bits(float value) { return std::bit_cast<uint32_t>(value); }

/// Lane i holds the float value(i).
Register float_lanes(auto value) {
    Register lanes{};
    for (int lane = 0; lane < lane_count; ++lane) lanes.lane[lane] = as_bits(float(value(lane)));
    return lanes;
}
inline Register all_lanes_at(float value) {
    return float_lanes([&](int) { return value; });
}

inline constexpr SamplerState trilinear{
    .mag_filter = Filter::Linear, .min_filter = Filter::Linear, .mipmap_filter = Filter::Linear};

}  // namespace tessera::test
