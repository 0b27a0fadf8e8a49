// A frame's instances, and the draws that they make.
#pragma once

#include <map>
#include <tessera/device.hpp>
#include <tuple>
#include <vector>

#include "canvas/instances.hpp"

namespace tessera::canvas {

/// Keeps its memory from frame to frame.
class Batches {
public:
    explicit Batches(const Device& device);

    void clear();
    /// Applies to what is added afterwards.
    void set_scissor(const Rect& scissor);

    template <class Instance>
    void add(Brush brush, const Instance* added, size_t count) {
        if (count == 0) return;
        auto& instances = std::get<std::vector<Instance>>(instances_);
        if (open_ != brush) open(brush, instances.size());
        instances.insert(instances.end(), added, added + count);
        batches_.back().count += count;
    }
    void add(Brush brush, const auto& instance) { add(brush, &instance, 1); }

    [[nodiscard]] size_t size() const { return batches_.size(); }
    [[nodiscard]] bool has_glyphs() const { return !std::get<std::vector<GlyphInstance>>(instances_).empty(); }

    /// One indexed, instanced draw for each batch, in order. The instances go into `uploads`. Without it they go into
    /// a buffer that all frames share, which saves mapping fresh memory but must be submitted before the next frame.
    void record(RenderPass& pass, const TextureView& target, CommandEncoder* uploads);

private:
    struct Batch {
        Brush brush;
        Rect scissor;
        uint32_t first;
        uint32_t count;
    };

    void open(Brush brush, size_t first);
    std::array<BufferSlice, 4> send_instances(CommandEncoder* uploads);
    const RenderPipeline& pipeline(Brush brush, Format format, uint32_t samples);

    Device device_;
    Buffer corners_;
    Buffer indices_;
    Buffer shared_instances_;
    std::map<std::tuple<Brush, Format, uint32_t>, RenderPipeline> pipelines_;

    std::tuple<std::vector<RectangleInstance>, std::vector<CircleInstance>, std::vector<LineInstance>,
               std::vector<GlyphInstance>>
        instances_;
    std::vector<Batch> batches_;
    std::optional<Brush> open_;  ///< The last batch's, if more can join it.
    Rect scissor_;
};

}  // namespace tessera::canvas
