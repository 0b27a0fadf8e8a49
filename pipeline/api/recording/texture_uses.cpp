#include "pipeline/api/recording/texture_uses.hpp"

namespace tessera::detail {

namespace {

void check_apart(const ViewObject& sampled, const ViewObject& written, const DrawOf& draw) {
    if (&sampled.texture != &written.texture || !written.texture.overlap(sampled.range, written.writable_range())) {
        return;
    }
    refuse(
        "{}: {} is read while a shader can write level {} of it as {}; read it in a later pass or dispatch, or through "
        "a view of other levels or layers",
        draw, sampled, written.range.first_level, written);
}

}  // namespace

void TextureUses::accept_new_sampling(const ViewObject& view, const DrawOf& draw) {
    for (const ViewObject* written : written_) check_apart(view, *written, draw);
    if (attachments_ != nullptr) attachments_->accept_sampling(view, draw);
    sampled_.push_back(&view);
    view.sampled_by.set(id_);
}

void TextureUses::accept_new_writing(const ViewObject& view, const DrawOf& draw) {
    if (attachments_ != nullptr) attachments_->check_writing(view, draw);
    for (const ViewObject* sampled : sampled_) check_apart(*sampled, view, draw);
    written_.push_back(&view);
    view.written_by.set(id_);
}

void TextureUses::append_to(std::vector<ContentUse>& uses) const {
    for (const ViewObject* view : sampled_) {
        uses.push_back({ContentUse::Sample, &view->texture, view->readable_range(), pass_.label, pass_.kind});
    }
    for (const ViewObject* view : written_) uses.push_back({ContentUse::Write, &view->texture, view->writable_range()});
}

void TextureUses::clear() {
    if (sampled_.empty() && written_.empty()) return;
    sampled_.clear();
    written_.clear();
    id_ = new_id();
}

}  // namespace tessera::detail
