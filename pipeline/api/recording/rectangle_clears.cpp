// Clears in the middle of a pass, each of which becomes a draw without a pipeline.
#include "pipeline/api/recording/pass_recorder.hpp"

namespace tessera {

using namespace detail;

void PassRecorder::clear_rect(const Rect& rect, const AttachmentClear& clear) {
    executor::RenderPass& pass = command_.pass;
    const Rect& area = pass.area;
    if (rect.x < area.x || rect.y < area.y || rect.x + int64_t{rect.width} > area.x + int64_t{area.width} ||
        rect.y + int64_t{rect.height} > area.y + int64_t{area.height}) {
        refuse("{}: the rectangle is {}, but must lie within the pass's area, {}; cut it to fit", call("clear_rect"),
               rect, area);
    }
    if (rect.width == 0 || rect.height == 0) return;
    const auto* rectangle = new (arena_.allocate<executor::RectangleClear>(1)) executor::RectangleClear(
        {clear.format, clear.location, clear.aspect, subpass_, pass.samples}, rect, clear.value);
    executor::Draw draw = rectangle->draw(0, pass.layers);
    draw.state = new (arena_.allocate<RecordedState>(1)) RecordedState{*draw.state};
    attachments_.note_clear(clear);
    append(pass.draws, draw);
    recording_.log.count_draw();
}

void RenderPass::clear_rect(const Rect& rect, const Clear& color, uint32_t target) {
    recorder_.clear_rect(
        rect, recorder_.attachments_.clear_of(color, target, recorder_.subpass_, recorder_.call("clear_rect")));
}

void RenderPass::clear_rect(const Rect& rect, ClearDepth depth) {
    recorder_.clear_rect(rect,
                         recorder_.attachments_.clear_of(depth, recorder_.subpass_, recorder_.call("clear_rect")));
}

void RenderPass::clear_rect(const Rect& rect, ClearStencil stencil) {
    recorder_.clear_rect(rect, recorder_.attachments_.clear_of(stencil, recorder_.call("clear_rect")));
}

}  // namespace tessera
