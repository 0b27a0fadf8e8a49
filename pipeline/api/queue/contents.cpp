#include "pipeline/api/queue/contents.hpp"

#include <utility>
#include <vector>

namespace tessera::detail {

namespace {

using Label = std::shared_ptr<const std::string>;
/// The entries that have been changed, each with what it was.
using UndoLog = std::vector<std::pair<Label*, Label>>;

/// Colour counts as the first aspect, like depth.
constexpr size_t aspect_count = 2;

[[noreturn]] void refuse_read(const ContentUse& use, uint32_t level, uint32_t layer, bool stencil,
                              std::string_view discarder, const Call& call) {
    std::string reader = message("{} reads", use.by == call.function ? "it" : use.by);
    if (use.action != ContentUse::Copy) {
        reader =
            message("{} {}", labelled(use.pass_kind, use.by), use.action == ContentUse::Load ? "loads" : "samples");
    }
    const std::string_view first = format_info(use.texture->layout().format).depth ? "depth" : "colour";
    refuse(
        "{}: {} the {} of level {}, layer {} of {}, which {} discarded with StoreOp::DontCare; use StoreOp::Store in "
        "that pass",
        call, reader, stencil ? "stencil" : first, level, layer, *use.texture, labelled("render pass", discarder));
}

void apply_to_aspect(const ContentUse& use, bool stencil, const Label& discarder, const Call& call, UndoLog& undo) {
    const executor::ImageLayout& layout = use.texture->layout();
    for (uint32_t level = use.range.first_level; level < use.range.first_level + use.range.levels; ++level) {
        const uint32_t end = std::min(use.range.first_layer + use.range.layers, layout.layers_at(level));
        for (uint32_t layer = use.range.first_layer; layer < end; ++layer) {
            Label& entry =
                use.texture->discarded_by[(size_t{level} * layout.layers + layer) * aspect_count + (stencil ? 1 : 0)];
            if (use.action == ContentUse::Write || use.action == ContentUse::Discard) {
                undo.emplace_back(&entry, entry);
                entry = discarder;
            } else if (entry) {
                refuse_read(use, level, layer, stencil, *entry, call);
            }
        }
    }
}

void apply(const ContentUse& use, const Call& call, UndoLog& undo) {
    const executor::ImageLayout& layout = use.texture->layout();
    Label discarder;
    if (use.action == ContentUse::Discard) {
        use.texture->discarded_by.resize(size_t{layout.levels} * layout.layers * aspect_count);
        discarder = std::make_shared<const std::string>(use.by);
    }
    if (use.texture->discarded_by.empty()) return;
    if (use.range.aspect != Aspect::Stencil) apply_to_aspect(use, false, discarder, call, undo);
    if (use.range.aspect != Aspect::Depth && format_info(layout.format).stencil) {
        apply_to_aspect(use, true, discarder, call, undo);
    }
}

}  // namespace

void track_contents(std::span<const ContentUse> uses, const Call& call) {
    UndoLog undo;
    try {
        for (const ContentUse& use : uses) apply(use, call, undo);
    } catch (...) {
        for (; !undo.empty(); undo.pop_back()) *undo.back().first = undo.back().second;
        throw;
    }
}

}  // namespace tessera::detail
