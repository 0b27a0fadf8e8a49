// Works a render pass's commands out into what the geometry stages and the tiles read.
#pragma once

#include <deque>
#include <vector>

#include "pipeline/executor/draw_plan.hpp"
#include "pipeline/executor/workers.hpp"
#include "rasterizer/tile.hpp"

namespace tessera::executor {

/// It is kept from pass to pass, so that a steady frame allocates nothing here.
class PreparedPass {
public:
    void prepare(const RenderPass& pass, const Tuning& tuning, Workers& workers);

    [[nodiscard]] std::span<const PreparedDraw> draws() const { return {draws_.data(), tiles_.draws.size()}; }
    [[nodiscard]] std::span<PreparedDraw> draws() { return {draws_.data(), tiles_.draws.size()}; }
    /// See ChunkPlanner::start().
    [[nodiscard]] double plain_primitives() const { return plain_primitives_; }
    [[nodiscard]] const raster::TilePass& tiles() const { return tiles_; }
    /// Decides whether the tiles store past the caches, given the size of the bins that they read.
    void choose_streaming(uint64_t bin_bytes);
    /// Sets the bytes that the pass moves between memory and its tiles.
    void count_traffic(PassCounters& counters) const;

private:
    /// What one task makes of some consecutive draws.
    struct Stretch {
        std::deque<PreparedState> states;  ///< A deque, since draws point at them.
        double plain_primitives = 0;
        bool has_queries = false;
    };

    void prepare_stretch(const RenderPass& pass, size_t index, const Tuning& tuning);
    void find_subpass_channels(const RenderPass& pass);
    void lay_out_attachments(const RenderPass& pass);
    uint32_t add_attachment(const raster::Attachment& attachment, Aspect aspect);
    void prepare_state(const RenderPass& pass, const Draw& draw, const Tuning& tuning, PreparedState& prepared) const;
    /// Returns the channels that it writes, as in `subpass_channels_`.
    uint32_t connect_attachments(const RenderPass& pass, const DrawState& state, raster::RasterState& raster) const;

    std::vector<raster::TileAttachment> attachments_;
    std::vector<uint32_t> color_planes_;
    /// By subpass, the channels that any draw may write: four bits for each colour. WebGL masks alpha in every draw to
    /// a canvas that has none, and those draws still hide each other.
    std::vector<uint32_t> subpass_channels_;
    /// These three only grow, so that passes of different lengths do not fill them twice.
    std::vector<Stretch> stretches_;
    std::vector<PreparedDraw> draws_;
    std::vector<raster::TileDraw> tile_draws_;
    double plain_primitives_ = 0;
    raster::TilePass tiles_;
};

}  // namespace tessera::executor
