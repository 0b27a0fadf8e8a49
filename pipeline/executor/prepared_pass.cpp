#include "pipeline/executor/prepared_pass.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/executor/bin_memory.hpp"
#include "pipeline/executor/chunk_planner.hpp"
#include "pipeline/executor/prepared_state.hpp"

namespace tessera::executor {

namespace {

/// Enough to outweigh waking a thread.
constexpr size_t draws_per_stretch = 1024;

/// Then tiles load and store their texels once for both.
bool move_together(const raster::Attachment& depth, const raster::Attachment& stencil) {
    return depth.present() && stencil.present() && depth.surface.pixels == stencil.surface.pixels &&
           depth.load == stencil.load && depth.store == stencil.store && depth.resolve.pixels == stencil.resolve.pixels;
}

size_t color_count(const Subpass& subpass) { return std::min<size_t>(subpass.colors.size(), limits::color_targets); }

uint32_t channels_at(size_t location, ColorWrite mask) {
    return (uint32_t(mask) & uint32_t(ColorWrite::All)) << (4 * location);
}

bool share_state(const Draw& a, const Draw& b) {
    return a.state == b.state && (a.counters == nullptr) == (b.counters == nullptr);
}

/// WebGL has restarts on for every list, and hardly any has one. Looking first keeps the others on the fast path.
bool is_broken_list(const PreparedDraw& draw) {
    const PrimitiveState& primitive = draw.state->primitive;
    const uint32_t end = draw.arguments.index_count;
    return draw.command->indexed && primitive.primitive_restart && is_list(primitive.topology) &&
           primitive.topology != Topology::PatchList && draw.find_restart(0, end) < end;
}

}  // namespace

void PreparedPass::prepare(const RenderPass& pass, const Tuning& tuning, Workers& workers) {
    tiles_ = {.area = box_of(pass.area),
              .layers = std::max(pass.layers, 1U),
              .samples = pass.samples > 1 ? int(limits::samples) : 1,
              .hierarchical_depth = tuning.hierarchical_depth};
    lay_out_attachments(pass);
    find_subpass_channels(pass);
    const size_t draws = pass.draws.size(), stretches = (draws + draws_per_stretch - 1) / draws_per_stretch;
    draws_.resize(std::max(draws_.size(), draws));
    tile_draws_.resize(draws_.size());
    stretches_.resize(std::max(stretches_.size(), stretches));
    workers.for_each(stretches, [&](size_t index, unsigned /*worker*/) { prepare_stretch(pass, index, tuning); });
    tiles_.draws = {tile_draws_.data(), draws};
    plain_primitives_ = 0;
    for (const Stretch& stretch : std::span(stretches_).first(stretches)) {
        plain_primitives_ += stretch.plain_primitives;
        tiles_.has_queries |= stretch.has_queries;
    }
}

void PreparedPass::prepare_stretch(const RenderPass& pass, size_t index, const Tuning& tuning) {
    struct Known {
        const Draw* draw = nullptr;
        const PreparedState* state = nullptr;
    };
    std::array<Known, 4> recent{};  // Draws often take turns among a few states.
    Stretch& stretch = stretches_[index];
    size_t state_count = 0;
    const auto state_of = [&](const Draw& draw) {
        for (const Known& known : recent) {
            if (known.draw != nullptr && share_state(*known.draw, draw)) return known.state;
        }
        if (state_count == stretch.states.size()) stretch.states.emplace_back();
        PreparedState& state = stretch.states[state_count];
        prepare_state(pass, draw, tuning, state);
        return (recent[state_count++ % recent.size()] = {&draw, &state}).state;
    };

    double plain_primitives = 0;
    bool has_queries = false;
    for (size_t i = index * draws_per_stretch; i < std::min((index + 1) * draws_per_stretch, pass.draws.size()); ++i) {
        const Draw& draw = pass.draws[i];
        PreparedDraw& prepared = draws_[i] = {&draw, state_of(draw), arguments_of(draw)};
        prepared.broken_list = draw.state->restarts_lists && is_broken_list(prepared);
        tile_draws_[i] = {&prepared.state->raster, draw.bindings[size_t(ShaderStage::Fragment)], draw.counters,
                          draw.samples_passed};
        plain_primitives += plain_primitives_of(prepared);
        has_queries |= draw.samples_passed != nullptr;
        if (draw.counters == nullptr) continue;
        raster::add_shared(draw.counters->vertices,
                           uint64_t{prepared.arguments.index_count} * prepared.arguments.instance_count);
    }
    stretch.plain_primitives = plain_primitives;
    stretch.has_queries = has_queries;
}

void PreparedPass::choose_streaming(uint64_t bin_bytes) {
    PassCounters traffic;
    count_traffic(traffic);
    // A small picture is cheap to keep, and likely to be read next.
    tiles_.streams = traffic.bytes_stored > cached_bytes / 2 && traffic.bytes_stored + bin_bytes > cached_bytes;
}

void PreparedPass::count_traffic(PassCounters& counters) const {
    counters.bytes_loaded = counters.bytes_stored = 0;
    for (const raster::TileAttachment& attachment : attachments_) {
        const FormatInfo& format = format_info(attachment.surface.format);
        const bool half = format.stencil && attachment.aspect != Aspect::All;
        const uint64_t image = tiles_.area.area() * tiles_.layers * (half ? format.bytes / 2 : format.bytes);
        if (attachment.load) counters.bytes_loaded += image * tiles_.samples;
        if (attachment.store) counters.bytes_stored += image * tiles_.samples;
        if (attachment.resolve.pixels != nullptr) counters.bytes_stored += image;
    }
}

void PreparedPass::find_subpass_channels(const RenderPass& pass) {
    subpass_channels_.assign(pass.subpasses.size(), 0);
    const DrawState* previous = nullptr;
    for (const Draw& draw : pass.draws) {
        if (std::exchange(previous, draw.state) == draw.state) continue;
        const uint32_t subpass = subpass_of(pass, *draw.state);
        for (size_t location = 0; location < color_count(pass.subpasses[subpass]); ++location) {
            const ColorTargetState& target = draw.state->targets[location];
            if (target.format != Format::Undefined) {
                subpass_channels_[subpass] |= channels_at(location, target.write_mask);
            }
        }
    }
}

void PreparedPass::lay_out_attachments(const RenderPass& pass) {
    attachments_.clear();
    color_planes_.clear();
    for (const raster::Attachment& color : pass.colors) color_planes_.push_back(add_attachment(color, Aspect::All));
    if (move_together(pass.depth, pass.stencil)) {
        raster::Attachment both = pass.depth;
        both.clear[1] = pass.stencil.clear[0];
        tiles_.depth_plane = add_attachment(both, Aspect::All);
        tiles_.stencil_plane = tiles_.depth_plane + tiles_.samples;
    } else {
        tiles_.depth_plane = add_attachment(pass.depth, Aspect::Depth);
        tiles_.stencil_plane = add_attachment(pass.stencil, Aspect::Stencil);
    }
    tiles_.attachments = attachments_;
}

/// Returns its first plane.
uint32_t PreparedPass::add_attachment(const raster::Attachment& attachment, Aspect aspect) {
    const uint32_t plane = tiles_.plane_count;
    if (!attachment.present()) return plane;
    attachments_.push_back({attachment, aspect, plane});
    tiles_.plane_count += attachments_.back().words() * tiles_.samples;
    return plane;
}

void PreparedPass::prepare_state(const RenderPass& pass, const Draw& draw, const Tuning& tuning,
                                 PreparedState& prepared) const {
    const DrawState& state = *draw.state;
    convert_state(pass, tiles_, state, prepared);
    raster::RasterState& raster = prepared.raster;
    const uint32_t channels = connect_attachments(pass, state, raster);
    choose_paths(raster, (subpass_channels_[raster.subpass] & ~channels) == 0, draw.counters != nullptr, tuning);
}

uint32_t PreparedPass::connect_attachments(const RenderPass& pass, const DrawState& state,
                                           raster::RasterState& raster) const {
    const Subpass& subpass = pass.subpasses[raster.subpass];
    const auto exists = [&](uint32_t color) { return color < pass.colors.size() && pass.colors[color].present(); };
    uint32_t channels = 0;
    for (size_t location = 0; location < color_count(subpass); ++location) {
        const uint32_t color = subpass.colors[location];
        if (!exists(color) || state.targets[location].format == Format::Undefined) continue;
        const auto output =
            raster::color_output(*raster.program, location, state.targets[location], pass.colors[color].surface.format,
                                 color_planes_[color], state.blend_constant);
        if (!output) continue;
        raster.color_storage[raster.color_count++] = *output;
        channels |=
            channels_at(location, output->writes_all_bits ? ColorWrite::All : state.targets[location].write_mask);
    }
    for (size_t location = 0; location < std::min(subpass.inputs.size(), raster.inputs.size()); ++location) {
        const uint32_t input = subpass.inputs[location];
        if (exists(input)) raster.inputs[location] = {pass.colors[input].surface.format, color_planes_[input]};
        if (input == Subpass::depth_input && pass.depth.present()) {
            raster.inputs[location] = {Format::Depth32Float, tiles_.depth_plane};
        }
    }
    return channels;
}

}  // namespace tessera::executor
