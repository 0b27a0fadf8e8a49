#include "pipeline/api/recording/command_list.hpp"

#include <algorithm>
#include <stdexcept>

#include "pipeline/api/recording/byte_ranges.hpp"

namespace tessera::detail {

std::string_view RecordedPass::draw_label(size_t draw) const {
    const auto later = std::ranges::upper_bound(draw_labels, draw, {}, &DrawLabel::first_draw);
    return later == draw_labels.begin() ? std::string_view() : std::prev(later)->text;
}

std::string draw_name(size_t index, std::string_view label, std::string_view pass_label) {
    const std::string pass = labelled(PassCommand::noun, pass_label);
    return label.empty() ? message("draw {} of {}", index, pass)
                         : message("draw {} {} of {}", index, quote(label), pass);
}

std::string DrawOf::name() const {
    if (pass->kind == ComputeCommand::noun) return message("dispatch {} of {}", index, *pass);
    return draw_name(index, pass->draw_label(index), pass->label);
}

CommandList::~CommandList() {
    try {
        // Last pass first, so that the next frame's passes take the lists that are already their size.
        for (size_t i = commands.size(); i-- > 0;) {
            if (auto* command = std::get_if<PassCommand>(&commands[i])) {
                scratch.draw_lists.push_back(std::move(command->pass.draws));
            }
        }
        pool_->give_back(std::move(scratch));
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): what cannot be kept is freed.
    }
}

const BufferObject& CommandList::buffer_at(uintptr_t address) const {
    for (const auto& object : retained) {
        if (object->kind != BufferObject::noun) continue;
        const auto& buffer = static_cast<const BufferObject&>(*object);
        if (const ByteRange range = ByteRange::of(buffer.bytes()); range.begin <= address && address < range.end) {
            return buffer;
        }
    }
    throw std::logic_error("a command uses a buffer that its recording does not retain");
}

}  // namespace tessera::detail
