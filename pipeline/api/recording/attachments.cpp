// From a pass's descriptor to the executor's attachments and subpasses.
#include "pipeline/api/recording/attachments.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tessera/simd/float_environment.hpp>

namespace tessera::detail {

namespace {

uint32_t integer_clear_bits(const auto& subject, const auto& target, const FormatInfo& format, int channel,
                            double value) {
    const auto values = int64_t{1} << format.channels[channel].bits;
    const int64_t lowest = format.encoding == Encoding::Sint ? -values / 2 : 0;
    const int64_t highest = lowest + values - 1;
    if (value < double(lowest) || value > double(highest) || value != std::trunc(value)) {
        refuse("{}: {} is cleared to {}, but {} holds whole numbers from {} to {}; pick one of those", subject, target,
               value, format.format, lowest, highest);
    }
    return uint32_t(int64_t(value));
}

std::array<uint32_t, 4> clear_bits(const auto& subject, const auto& target, const FormatInfo& format,
                                   const Clear& clear) {
    const DefaultFloatEnvironment rounding;
    const std::array values{clear.r, clear.g, clear.b, clear.a};
    std::array<uint32_t, 4> bits{};
    for (int c = 0; c < 4; ++c) {
        if (format.scalar_type() == ScalarType::Float) {
            bits[c] = std::bit_cast<uint32_t>(float(values[c]));
        } else if (c < format.channel_count) {
            bits[c] = integer_clear_bits(subject, target, format, c, values[c]);
        }
    }
    return bits;
}

uint32_t clear_bits(const auto& subject, const auto& target, ClearDepth clear) {
    if (std::isnan(clear.depth) || clear.depth < 0 || clear.depth > 1) {
        refuse("{}: {} is cleared to {}, but depth runs from 0 to 1; 1 is the far plane", subject, target, clear.depth);
    }
    return std::bit_cast<uint32_t>(clear.depth);
}

raster::Attachment with_operations(const Surface& surface, const auto& load, StoreOp store) {
    const LoadOp* op = std::get_if<LoadOp>(&load);
    return {.surface = surface, .load = op != nullptr && *op == LoadOp::Load, .store = store == StoreOp::Store};
}

}  // namespace

std::string Attachments::Target::name() const {
    if (role == Depth) return message("the depth attachment ({})", *view);
    return message("{} {} ({})", role == Color ? "colour attachment" : "resolve target", index, *view);
}

Surface Attachments::Target::surface() const {
    return view->texture.image.surface(view->range.first_level, layer, view->format);
}

Attachments::Attachments(Recording& recording, PassCommand& command, const RenderPassDescriptor& descriptor)
    : recording_(recording), command_(command), pass_(command.pass) {
    if (descriptor.colors.size() > limits::pass_attachments) {
        refuse("{}: it has {} colour attachments, but the limit is {}; split the pass", command_,
               descriptor.colors.size(), limits::pass_attachments);
    }
    if (descriptor.layers == 0 || descriptor.layers > limits::texture_layers) {
        refuse("{}: layers is {}, but must be from 1 to {}; it is how many each attachment has", command_,
               descriptor.layers, limits::texture_layers);
    }
    pass_.layers = descriptor.layers;
    for (const ColorAttachment& color : descriptor.colors) add_color(color);
    if (descriptor.depth_stencil.view) add_depth_stencil(descriptor.depth_stencil);
    set_area(descriptor.area);
    pass_.height = size_.height;
    for (const Subpass& subpass : descriptor.subpasses) add_subpass(subpass);
    if (descriptor.subpasses.empty()) {
        Subpass all;
        for (uint32_t index = 0; index < descriptor.colors.size(); ++index) all.colors.push_back(index);
        add_subpass(all);
    }
}

Attachments::Target Attachments::add_target(Target::Role role, size_t index, const TextureView& handle,
                                            uint32_t depth_slice) {
    const ViewObject& view = object_of(handle, recording_.device, command_);
    recording_.retain(Access::pointer(handle));
    const Target target{role, index, &view, view.range.first_layer + depth_slice, pass_.layers};
    const bool volume = view.texture.layout().volume;
    if (view.range.levels != 1 || (!volume && view.range.layers != pass_.layers)) {
        refuse(
            "{}: {} has {} mip levels and {} layers, but an attachment has 1 level and the pass's `layers`, {}; choose "
            "them with create_view()",
            command_, target, view.range.levels, volume ? pass_.layers : view.range.layers, pass_.layers);
    }
    if (view.swizzle != identity_swizzle) {
        refuse("{}: {} has a swizzle, but an attachment cannot; draw into a view without one", command_, target);
    }
    if (uint64_t{depth_slice} + pass_.layers > view.range.layers) {
        refuse("{}: depth_slice is {}{}, but the depth of {} is {}; it counts from 0, in 3D textures only", command_,
               depth_slice, pass_.layers > 1 ? message(" with {} layers", pass_.layers) : "", target,
               view.range.layers);
    }
    if (targets_.empty()) {
        size_ = {view.size().width, view.size().height};
        pass_.samples = target.samples();
    } else {
        check_shape(target);
    }
    return targets_.emplace_back(target);
}

void Attachments::check_shape(const Target& target) const {
    const Extent size = target.view->size();
    if (size.width != size_.width || size.height != size_.height) {
        refuse("{}: {} is {}x{}, but {} is {}x{}; make them one size, and use `area` to draw to a part", command_,
               target, size.width, size.height, targets_[0], size_.width, size_.height);
    }
    if (target.role != Target::Resolve && target.samples() != pass_.samples) {
        refuse("{}: {} has {} samples, but {} has {}; give them one sample_count", command_, target, target.samples(),
               targets_[0], pass_.samples);
    }
    for (const Target& earlier : targets_) {
        const bool same_level = &earlier.view->texture == &target.view->texture &&
                                earlier.view->range.first_level == target.view->range.first_level;
        if (earlier.surface().pixels == target.surface().pixels ||
            (same_level && runs_overlap(earlier.layer, earlier.layers, target.layer, target.layers))) {
            refuse("{}: {} is the same image as {}; attach each level and layer once", command_, target, earlier);
        }
    }
}

void Attachments::add_color(const ColorAttachment& given) {
    const Target target = add_target(Target::Color, pass_.colors.size(), given.view, given.depth_slice);
    const FormatInfo& format = format_info(target.view->format);
    if (!is_color_target(format)) {
        refuse(
            "{}: {} is {}, which cannot be drawn to as colour; use one such as Rgba16Float, and put depth in "
            "depth_stencil",
            command_, target, format.format);
    }
    raster::Attachment& attachment =
        pass_.colors.emplace_back(with_operations(target.surface(), given.load, given.store));
    if (const Clear* clear = std::get_if<Clear>(&given.load)) {
        attachment.clear = clear_bits(command_, target, format, *clear);
    }
    note(target, Aspect::All, attachment);
    if (given.resolve_target) add_resolve(target, given.resolve_target);
}

void Attachments::add_resolve(const Target& source, const TextureView& handle) {
    const Target target = add_target(Target::Resolve, source.index, handle, 0);
    if (source.samples() == 1 || target.samples() != 1) {
        refuse("{}: {} has {} samples and {} has {}, but a resolve goes from {} to 1; check each sample_count",
               command_, source, source.samples(), target, target.samples(), limits::samples);
    }
    if (target.view->format != source.view->format) {
        refuse("{}: {} is {}, but {} is {}; a resolve does not convert, so give them one format", command_, target,
               target.view->format, source, source.view->format);
    }
    pass_.colors.back().resolve = target.surface();
    note(target, Aspect::All, {.store = true});
}

void Attachments::add_depth_stencil(const DepthStencilAttachment& given) {
    const Target target = add_target(Target::Depth, 0, given.view, 0);
    const FormatInfo& format = format_info(target.view->format);
    if (!format.depth) {
        refuse("{}: {} is {}, which has no depth; use one such as Depth32Float", command_, target, format.format);
    }
    if (format.stencil && target.view->range.aspect != Aspect::All) {
        refuse("{}: {} has only the {} aspect, but an attachment needs both; use Aspect::All", command_, target,
               target.view->range.aspect);
    }
    pass_.depth = with_operations(target.surface(), given.depth_load, given.depth_store);
    if (const auto* clear = std::get_if<ClearDepth>(&given.depth_load)) {
        pass_.depth.clear[0] = clear_bits(command_, target, *clear);
    }
    note(target, Aspect::Depth, pass_.depth);
    depth_written_ = !pass_.depth.load;
    if (!format.stencil) return;
    pass_.stencil = with_operations(target.surface(), given.stencil_load, given.stencil_store);
    if (const auto* clear = std::get_if<ClearStencil>(&given.stencil_load)) pass_.stencil.clear[0] = clear->value;
    note(target, Aspect::Stencil, pass_.stencil);
    depth_written_ |= !pass_.stencil.load;
}

void Attachments::set_area(const std::optional<Rect>& area) {
    if (targets_.empty()) {
        if (!area) {
            refuse("{}: it has no attachments; add one, or give an `area` to draw for side effects alone", command_);
        }
        size_ = {limits::texture_size, limits::texture_size};
    }
    pass_.area = area.value_or(Rect{0, 0, size_.width, size_.height});
    const int64_t right = int64_t{pass_.area.x} + pass_.area.width;
    const int64_t bottom = int64_t{pass_.area.y} + pass_.area.height;
    if (pass_.area.x < 0 || pass_.area.y < 0 || right > size_.width || bottom > size_.height) {
        refuse("{}: area is {}, but must lie within {}x{}; leave it out to draw everywhere", command_, pass_.area,
               size_.width, size_.height);
    }
    if (targets_.empty()) size_ = {uint32_t(right), uint32_t(bottom)};
}

void Attachments::add_subpass(const Subpass& subpass) {
    static_assert(Subpass::depth == executor::Subpass::depth_input);
    const size_t number = pass_.subpasses.size();
    const auto check_index = [&](uint32_t index) {
        if (index >= pass_.colors.size()) {
            refuse("{}: subpass {} names colour attachment {}, but the pass has {}; they count from 0", command_,
                   number, index, pass_.colors.size());
        }
    };
    if (subpass.colors.size() > limits::color_targets) {
        refuse("{}: subpass {} draws to {} colour attachments, but the limit is {}; spread them over more subpasses",
               command_, number, subpass.colors.size(), limits::color_targets);
    }
    for (const uint32_t color : subpass.colors) {
        check_index(color);
        if (std::ranges::count(subpass.colors, color) > 1) {
            refuse("{}: subpass {} draws to colour attachment {} twice; list it once", command_, number, color);
        }
        if (std::ranges::count(subpass.inputs, color) > 0) {
            refuse("{}: subpass {} both draws to and reads colour attachment {}; read it in a later subpass, or blend",
                   command_, number, color);
        }
    }
    for (const uint32_t input : subpass.inputs) {
        if (input != Subpass::depth) check_index(input);
        if (input == Subpass::depth && !pass_.depth.present()) {
            refuse("{}: subpass {} reads depth, but the pass has no depth attachment; set depth_stencil", command_,
                   number);
        }
    }
    pass_.subpasses.push_back({subpass.colors, subpass.inputs});
}

AttachmentClear Attachments::clear_of(const Clear& color, uint32_t location, uint32_t subpass, const Call& call) const {
    const std::vector<uint32_t>& colors = pass_.subpasses[subpass].colors;
    if (location >= colors.size()) {
        refuse("{}: target is {}, but {} colour attachments are being drawn to; they count from 0", call, location,
               colors.size());
    }
    const Target& target = *std::ranges::find_if(
        targets_, [&](const Target& one) { return one.role == Target::Color && one.index == colors[location]; });
    const FormatInfo& format = format_info(target.view->format);
    return {format.format, location, Aspect::All, clear_bits(call, target, format, color)};
}

const Attachments::Target& Attachments::clearable_depth(Aspect aspect, const Call& call) const {
    if (!(aspect == Aspect::Depth ? pass_.depth : pass_.stencil).present()) {
        refuse("{}: the pass has no attachment with a {} aspect; give depth_stencil a view that has one", call, aspect);
    }
    if (sampled_depth_ != nullptr) {
        refuse("{}: it writes the depth attachment, but this pass samples it as {}; clear it in another pass", call,
               *sampled_depth_);
    }
    return *std::ranges::find(targets_, Target::Depth, &Target::role);
}

AttachmentClear Attachments::clear_of(ClearDepth depth, uint32_t subpass, const Call& call) const {
    const Target& target = clearable_depth(Aspect::Depth, call);
    if (std::ranges::count(pass_.subpasses[subpass].inputs, Subpass::depth) > 0) {
        refuse("{}: it writes depth, but the subpass reads it as an input; clear it in another subpass", call);
    }
    return {target.view->format, 0, Aspect::Depth, {clear_bits(call, target, depth)}};
}

AttachmentClear Attachments::clear_of(ClearStencil stencil, const Call& call) const {
    return {clearable_depth(Aspect::Stencil, call).view->format, 0, Aspect::Stencil, {0, stencil.value}};
}

void Attachments::note(const Target& target, Aspect aspect, const raster::Attachment& operations) {
    const Subresources range{target.view->range.first_level, 1, target.layer, target.layers, aspect};
    if (operations.load) reads_.push_back({ContentUse::Load, &target.view->texture, range, command_.label});
    writes_.push_back(
        {operations.store ? ContentUse::Write : ContentUse::Discard, &target.view->texture, range, command_.label});
}

void Attachments::finish() {
    // Nothing changed it, and storing the same bytes again would race with the shaders that sample them.
    if (sampled_depth_ != nullptr) pass_.depth.store = pass_.stencil.store = false;
    std::vector<ContentUse>& uses = recording_.list->content_uses;
    uses.insert(uses.end(), reads_.begin(), reads_.end());
    if (pass_.area.width > 0 && pass_.area.height > 0) uses.insert(uses.end(), writes_.begin(), writes_.end());
}

}  // namespace tessera::detail
