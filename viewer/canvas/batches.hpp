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
    void add(Brush brush, const Instance& instance) {
        auto& instances = std::get<std::vector<Instance>>(instances_);
        if (open_ != brush) open(brush, instances.size());
        instances.push_back(instance);
        ++batches_.back().count;
    }

    [[nodiscard]] size_t size() const { return batches_.size(); }
    [[nodiscard]] bool has_glyphs() const { return !std::get<std::vector<GlyphInstance>>(instances_).empty(); }

    /// One indexed, instanced draw for each batch, in order.
    void record(CommandEncoder& encoder, RenderPass& pass, const TextureView& target);

private:
    struct Batch {
        Brush brush;
        Rect scissor;
        uint32_t first;
        uint32_t count;
    };

    void open(Brush brush, size_t first);
    const RenderPipeline& pipeline(Brush brush, Format format, uint32_t samples);

    Device device_;
    Buffer corners_;
    Buffer indices_;
    std::map<std::tuple<Brush, Format, uint32_t>, RenderPipeline> pipelines_;

    std::tuple<std::vector<RectangleInstance>, std::vector<CircleInstance>, std::vector<LineInstance>,
               std::vector<GlyphInstance>>
        instances_;
    std::vector<Batch> batches_;
    std::optional<Brush> open_;  ///< The last batch's, if more can join it.
    Rect scissor_;
};

}  // namespace tessera::canvas
