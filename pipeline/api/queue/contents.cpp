#include "pipeline/api/queue/contents.hpp"

#include <utility>
#include <vector>

namespace tessera::detail {

namespace {

/// Colour counts as the first aspect, like depth.
constexpr uint8_t first_aspect = 1;
constexpr uint8_t stencil_aspect = 2;

uint8_t aspect_bits(const ContentUse& use) {
    if (use.range.aspect == Aspect::Stencil) return stencil_aspect;
    const bool both = use.range.aspect == Aspect::All && format_info(use.texture->layout().format).stencil;
    return both ? first_aspect | stencil_aspect : first_aspect;
}

[[noreturn]] void refuse_read(const ContentUse& use, uint32_t level, uint32_t layer, uint8_t aspects,
                              const Call& call) {
    const std::string pass = labelled("render pass", use.pass_label);
    const std::string reader = use.action == ContentUse::Copy
                                   ? "it reads"
                                   : message("{} {}", pass, use.action == ContentUse::Load ? "loads" : "samples");
    const std::string_view first = format_info(use.texture->layout().format).depth ? "depth" : "colour";
    refuse(
        "{}: {} the {} of level {}, layer {} of {}, which a DontCare store discarded; use StoreOp::Store in the pass "
        "that drew it",
        call, reader, aspects == stencil_aspect ? "stencil" : first, level, layer, *use.texture);
}

/// The flags that have been changed, each with what it was.
using UndoLog = std::vector<std::pair<uint8_t*, uint8_t>>;

void apply(const ContentUse& use, const Call& call, UndoLog& undo) {
    const executor::ImageLayout& layout = use.texture->layout();
    std::vector<uint8_t>& discarded = use.texture->discarded;
    if (use.action == ContentUse::Discard) discarded.resize(size_t{layout.levels} * layout.layers);
    if (discarded.empty()) return;
    const uint8_t aspects = aspect_bits(use);
    for (uint32_t level = use.range.first_level; level < use.range.first_level + use.range.levels; ++level) {
        const uint32_t end = std::min(use.range.first_layer + use.range.layers, layout.layers_at(level));
        for (uint32_t layer = use.range.first_layer; layer < end; ++layer) {
            uint8_t& flags = discarded[size_t{level} * layout.layers + layer];
            if (use.action == ContentUse::Write || use.action == ContentUse::Discard) {
                undo.emplace_back(&flags, flags);
                flags = use.action == ContentUse::Write ? flags & ~aspects : flags | aspects;
            } else if ((flags & aspects) != 0) {
                refuse_read(use, level, layer, flags & aspects, call);
            }
        }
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
