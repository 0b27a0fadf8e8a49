// A pass's attachments and subpasses: checks them, describes them to the executor, and checks draws against them.
#pragma once

#include <vector>

#include "pipeline/api/recording/recording.hpp"
#include "pipeline/executor/transfer/clear.hpp"

namespace tessera::detail {

/// A clear in the middle of a pass that has been checked against its attachments.
struct AttachmentClear {
    Format format{};
    uint32_t location = 0;
    Aspect aspect = Aspect::All;
    executor::ClearValue value{};
};

class Attachments {
public:
    /// Fills all of `command.pass` but its draws.
    Attachments(Recording& recording, PassCommand& command, const RenderPassDescriptor& descriptor);

    [[nodiscard]] Extent size() const { return size_; }

    /// Each refuses what does not fit this pass, and otherwise notes what the draw does to it.
    void accept_pipeline(const PipelineObject& pipeline, uint32_t subpass, const DrawOf& draw);
    void accept_sampling(const ViewObject& view, const DrawOf& draw);
    /// Refuses a view that a shader writes if it is also an attachment.
    void check_writing(const ViewObject& view, const DrawOf& draw) const;

    /// Each refuses a clear that does not fit this pass.
    [[nodiscard]] AttachmentClear clear_of(const Clear& color, uint32_t location, uint32_t subpass,
                                           const Call& call) const;
    [[nodiscard]] AttachmentClear clear_of(ClearDepth depth, uint32_t subpass, const Call& call) const;
    [[nodiscard]] AttachmentClear clear_of(ClearStencil stencil, const Call& call) const;
    void note_clear(const AttachmentClear& clear) { depth_written_ |= format_info(clear.format).depth; }

    /// Adds what the pass loads, stores and discards to the recording.
    void finish();

private:
    /// Some layers of one level that the pass draws or resolves into.
    struct Target {
        enum Role : uint8_t { Color, Resolve, Depth };

        [[nodiscard]] std::string name() const;
        [[nodiscard]] Surface surface() const;
        [[nodiscard]] uint32_t samples() const { return view->texture.layout().samples; }
        [[nodiscard]] bool lies_in(const TextureObject& texture, const Subresources& range) const;

        Role role{};
        size_t index = 0;
        const ViewObject* view = nullptr;
        uint32_t layer = 0;
        uint32_t layers = 1;
    };

    Target add_target(Target::Role role, size_t index, const TextureView& handle, uint32_t depth_slice);
    void check_shape(const Target& target) const;
    void add_color(const ColorAttachment& given);
    void add_resolve(const Target& source, const TextureView& handle);
    void add_depth_stencil(const DepthStencilAttachment& given);
    void set_area(const std::optional<Rect>& area);
    void add_subpass(const Subpass& subpass);

    void check_targets(const PipelineObject& pipeline, const executor::Subpass& subpass, const DrawOf& draw) const;
    void check_inputs(const PipelineObject& pipeline, const executor::Subpass& subpass, const DrawOf& draw) const;
    [[nodiscard]] const Target& clearable_depth(Aspect aspect, const Call& call) const;
    void note(const Target& target, Aspect aspect, const raster::Attachment& operations);

    Recording& recording_;
    PassCommand& command_;
    executor::RenderPass& pass_;
    Extent size_;
    std::vector<Target> targets_;
    std::vector<ContentUse> reads_;
    std::vector<ContentUse> writes_;
    bool depth_written_ = false;
    const ViewObject* sampled_depth_ = nullptr;
};

}  // namespace tessera::detail
