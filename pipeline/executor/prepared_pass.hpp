// Works a render pass's commands out into what the geometry stages and the tiles read.
#pragma once

#include <deque>
#include <vector>

#include "pipeline/executor/draw_plan.hpp"
#include "rasterizer/tile.hpp"

namespace tessera::executor {

/// It is kept from pass to pass, so that a steady frame allocates nothing here.
class PreparedPass {
public:
    void prepare(const RenderPass& pass, const Tuning& tuning);

    [[nodiscard]] std::span<const PreparedDraw> draws() const { return draws_; }
    [[nodiscard]] const raster::TilePass& tiles() const { return tiles_; }
    /// Sets the bytes that the pass moves between memory and its tiles.
    void count_traffic(PassCounters& counters) const;

private:
    void lay_out_attachments(const RenderPass& pass);
    uint32_t add_attachment(const raster::Attachment& attachment, Aspect aspect);
    const PreparedState& add_state(const RenderPass& pass, const Draw& draw, const Tuning& tuning);
    void connect_attachments(const RenderPass& pass, const DrawState& state, raster::RasterState& raster) const;

    std::vector<raster::TileAttachment> attachments_;
    std::vector<uint32_t> color_planes_;
    std::deque<PreparedState> states_;  ///< A deque, since draws point at them.
    size_t state_count_ = 0;
    std::vector<PreparedDraw> draws_;
    std::vector<raster::TileDraw> tile_draws_;
    raster::TilePass tiles_;
};

}  // namespace tessera::executor
