// The textures that shaders sample and write within one render pass, or within one dispatch.
#pragma once

#include <vector>

#include "pipeline/api/recording/attachments.hpp"

namespace tessera::detail {

/// Those shaders run in any order, so it refuses texels that one samples and another writes.
class TextureUses {
public:
    /// A compute pass has no attachments.
    TextureUses(const RecordedPass& pass, Attachments* attachments) : pass_(pass), attachments_(attachments) {}

    void accept_sampling(const ViewObject& view, const DrawOf& draw) {
        if (!view.sampled_by.is(id_)) accept_new_sampling(view, draw);
    }
    void accept_writing(const ViewObject& view, const DrawOf& draw) {
        if (!view.written_by.is(id_)) accept_new_writing(view, draw);
    }

    void append_to(std::vector<ContentUse>& uses) const;
    void clear();

private:
    void accept_new_sampling(const ViewObject& view, const DrawOf& draw);
    void accept_new_writing(const ViewObject& view, const DrawOf& draw);

    const RecordedPass& pass_;
    Attachments* attachments_;
    Id id_ = new_id();
    std::vector<const ViewObject*> sampled_;
    std::vector<const ViewObject*> written_;
};

}  // namespace tessera::detail
