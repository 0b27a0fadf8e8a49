// A draw's state, worked out into the form in which binning and the tiles use it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <tessera/core/state.hpp>
#include <tessera/core/statistics.hpp>

#include "rasterizer/fragment_program.hpp"
#include "rasterizer/grid.hpp"
#include "rasterizer/stencil.hpp"

namespace tessera::raster {

enum class Shape : uint8_t { Point, Line, Triangle };

/// The depth and stencil tests that happen while coverage is found, before any shading.
enum class EarlyTests : uint8_t {
    None,
    OrderedDepth,  ///< Less or greater, with or without equal, and no stencil.
    Stencil,       ///< No depth, and stencil that changes only where it passes, in all its bits, without clamping.
    General,
    Counted,  ///< The general tests, for a draw that has counters.
};

/// One colour attachment that a draw writes. Bgra8 is handled as Rgba8 with red and blue changing places here.
struct ColorOutput {
    Format format{};
    uint32_t plane = 0;
    std::array<int, 4> source{};  ///< The shader's register for each channel, or -1.
    std::array<int, 4> second_source{};
    std::array<uint32_t, 4> written_bits{};
    bool writes_all_bits = false;
    std::optional<BlendState> blend{};
    std::array<float, 4> constant{};
};

struct InputPlanes {
    Format format{};
    uint32_t plane = 0;
};

struct DepthState {
    Compare compare = Compare::Always;
    bool write = false;
    bool unorm16 = false;
    float low = 0;  ///< Depth is clamped to these.
    float high = 1;
    DepthBias bias{};

    [[nodiscard]] bool active() const { return write || compare != Compare::Always; }
    [[nodiscard]] bool biased() const { return bias.constant != 0 || bias.slope_scale != 0; }
    [[nodiscard]] bool passes_less() const { return (uint8_t(compare) & 1) != 0; }
    [[nodiscard]] bool passes_equal() const { return (uint8_t(compare) & 2) != 0; }
    [[nodiscard]] bool passes_greater() const { return (uint8_t(compare) & 4) != 0; }
    [[nodiscard]] bool ordered() const { return passes_less() != passes_greater(); }
};

struct RasterState {
    const FragmentProgram* program = nullptr;
    uint32_t subpass = 0;
    int samples = 1;
    uint32_t sample_mask = ~0U;
    bool alpha_to_coverage = false;

    Shape shape = Shape::Triangle;
    bool from_polygon_mode = false;
    bool layered = false;  ///< The pass has several layers.
    bool bresenham_lines = false;
    float line_width = 1;
    FrontFace front_face{};
    CullMode cull_mode{};
    Box scissor;  ///< Within the viewport and the pass's area.
    float attachment_height = 0;
    DrawConstants constants;

    DepthState depth;
    StencilState stencil;
    std::array<ColorOutput, limits::color_targets> color_storage{};
    uint32_t color_count = 0;
    std::array<InputPlanes, limits::pass_attachments + 1> inputs{};

    // The rest follows from the above, by choose_paths().
    bool has_extras = false;
    bool joins_rectangles = false;
    bool shades = false;
    /// The shader sees nothing but varyings, their derivatives and resources, and gives nothing but colours.
    bool depends_on_varyings_alone = false;
    bool per_sample = false;
    EarlyTests early_tests = EarlyTests::None;
    /// The tests count only after shading. Early tests then write nothing, and merely save work.
    bool late_tests = false;
    /// Shading can wait until the tile knows what is visible.
    bool deferred = false;
    /// Whatever was in the subpass's colour attachments under its samples has no further effect.
    bool opaque = false;
    /// Its primitives may be drawn as nearest_first.hpp says, unless a query counts their samples.
    bool nearest_first = false;

    [[nodiscard]] std::span<const ColorOutput> colors() const { return {color_storage.data(), color_count}; }
};

/// Describes writing the shader's output to an attachment, or nothing if that would change no bit.
std::optional<ColorOutput> color_output(const FragmentProgram& program, size_t location, const ColorTargetState& target,
                                        Format format, uint32_t plane, const std::array<float, 4>& blend_constant);

/// `writes_every_channel` is whether it writes all that any draw of its subpass does. If `counted`, no sample may fail
/// a test unseen.
void choose_paths(RasterState& state, bool writes_every_channel, bool counted, const Tuning& tuning);

/// What the tiles know of a draw.
struct TileDraw {
    const RasterState* state;
    const Binding* bindings;
    DrawCounters* counters;
    uint64_t* samples_passed;
};

}  // namespace tessera::raster
