#include "rasterizer/raster_state.hpp"

#include <algorithm>

namespace tessera::raster {

namespace {

void treat_bgra_as_rgba(ColorOutput& color) {
    if (color.format != Format::Bgra8Unorm && color.format != Format::Bgra8UnormSrgb) return;
    color.format = color.format == Format::Bgra8Unorm ? Format::Rgba8Unorm : Format::Rgba8UnormSrgb;
    std::swap(color.source[0], color.source[2]);
    std::swap(color.second_source[0], color.second_source[2]);
    std::swap(color.constant[0], color.constant[2]);
}

bool changes_coverage_or_depth(const RasterState& state) {
    const FragmentProgram& program = *state.program;
    return program.traits.may_discard || program.depth_output >= 0 || program.sample_mask_output >= 0 ||
           state.alpha_to_coverage;
}

EarlyTests choose_early_tests(const RasterState& state, bool counted) {
    const bool plain = state.depth.ordered() && !state.stencil.active && !counted;
    if (state.late_tests) {
        // An ordered test that fails now would also fail later, whatever is written meanwhile.
        const FragmentProgram& program = *state.program;
        const bool unseen = program.depth_output < 0 && !program.traits.has_side_effects && !program.reads_sample_mask;
        return plain && unseen ? EarlyTests::OrderedDepth : EarlyTests::None;
    }
    if (plain) return EarlyTests::OrderedDepth;
    if (counted) return EarlyTests::Counted;
    if (state.depth.active()) return EarlyTests::General;
    if (!state.stencil.active) return EarlyTests::None;
    return std::ranges::all_of(state.stencil.faces, &StencilRule::is_plain) ? EarlyTests::Stencil : EarlyTests::General;
}

}  // namespace

std::optional<ColorOutput> color_output(const FragmentProgram& program, size_t location, const ColorTargetState& target,
                                        Format format, uint32_t plane, const std::array<float, 4>& blend_constant) {
    const ShaderVariable &output = program.colors[location], &second = program.colors[1];
    if (output.components == 0) return std::nullopt;
    const FormatInfo& info = format_info(format);
    ColorOutput color{.format = format, .plane = plane, .constant = blend_constant};
    int written_channels = 0;
    for (int c = 0; c < 4; ++c) {
        color.source[c] = c < output.components ? output.first_register + c : -1;
        color.second_source[c] = c < second.components ? second.first_register + c : -1;
        if (c >= info.channel_count || ((int(target.write_mask) >> c) & 1) == 0) continue;
        const FormatInfo::Channel& channel = info.channels[c];
        color.written_bits[channel.offset / 32] |= (~0U >> (32 - channel.bits)) << (channel.offset % 32);
        ++written_channels;
    }
    if (written_channels == 0) return std::nullopt;
    color.writes_all_bits = written_channels == info.channel_count;
    if (info.scalar_type() == ScalarType::Float && target.blend != BlendState{}) color.blend = target.blend;
    treat_bgra_as_rgba(color);
    return color;
}

void choose_paths(RasterState& state, bool writes_every_channel, bool counted, const Tuning& tuning) {
    const FragmentProgram& program = *state.program;
    state.alpha_to_coverage &= program.colors[0].components == 4;
    state.has_extras = program.reads_primitive_id || state.layered || (state.from_polygon_mode && state.depth.biased());
    state.joins_rectangles = state.shape == Shape::Triangle && state.samples == 1 && !state.has_extras;
    state.per_sample = program.per_sample && state.samples > 1;

    const bool shader_comes_first =
        changes_coverage_or_depth(state) || program.traits.has_side_effects || program.reads_sample_mask;
    state.late_tests = shader_comes_first && !program.traits.early_fragment_tests;
    state.early_tests = choose_early_tests(state, counted);
    state.shades =
        program.function != nullptr && (state.color_count > 0 || state.late_tests || program.traits.has_side_effects);
    state.depends_on_varyings_alone = !shader_comes_first && program.built_ins.empty() && !state.per_sample;
    state.deferred = tuning.deferred_shading && !shader_comes_first;
    state.opaque = writes_every_channel && std::ranges::none_of(state.colors(), [](const ColorOutput& color) {
                       return color.blend.has_value();
                   });
    state.nearest_first = tuning.deferred_shading && state.late_tests &&
                          state.early_tests == EarlyTests::OrderedDepth && state.depth.write && state.opaque &&
                          state.shape == Shape::Triangle && !state.has_extras;
}

}  // namespace tessera::raster
