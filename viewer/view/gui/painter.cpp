#include "view/gui/painter.hpp"

#include <imgui.h>

#include <glm/common.hpp>

#include "view/gui/shaders.hpp"

namespace tessera::viewer {
namespace {

Rect scissor_of(const ImVec4& clip, const glm::ivec2& display) {
    const glm::ivec2 low = glm::clamp(glm::ivec2(clip.x, clip.y), glm::ivec2(0), display);
    const glm::ivec2 high = glm::clamp(glm::ivec2(clip.z, clip.w), low, display);
    return {low.x, low.y, uint32_t(high.x - low.x), uint32_t(high.y - low.y)};
}

void append(GuiMesh& mesh, const ImDrawList& list, const glm::ivec2& display) {
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const Rect scissor = scissor_of(command.ClipRect, display);
        if (scissor.width == 0 || scissor.height == 0) continue;
        mesh.draws.push_back({.scissor = scissor,
                              .first_index = uint32_t(mesh.indices.size() + command.IdxOffset),
                              .index_count = command.ElemCount,
                              .base_vertex = int32_t(mesh.vertices.size() + command.VtxOffset)});
    }
    for (const ImDrawVert& vertex : list.VtxBuffer) {
        mesh.vertices.push_back({{vertex.pos.x, vertex.pos.y}, {vertex.uv.x, vertex.uv.y}, vertex.col});
    }
    mesh.indices.insert(mesh.indices.end(), list.IdxBuffer.begin(), list.IdxBuffer.end());
}

RenderPipeline make_pipeline(const Device& device) {
    using Vertex = GuiMesh::Vertex;
    return device.create_render_pipeline({
        .shaders = gui_shaders(),
        .buffers = {{.stride = sizeof(Vertex),
                     .attributes = {{VertexFormat::Float32x2, offsetof(Vertex, position)},
                                    {VertexFormat::Float32x2, offsetof(Vertex, uv)},
                                    {VertexFormat::Unorm8x4, offsetof(Vertex, color)}}}},
        .targets = {{.format = GuiPainter::format, .blend = alpha_blending}},
        .label = "panel",
    });
}

}  // namespace

GuiMesh mesh_of(const ImDrawData& data) {
    GuiMesh mesh;
    const glm::ivec2 display(data.DisplaySize.x, data.DisplaySize.y);
    for (int i = 0; i < data.CmdListsCount; ++i) append(mesh, *data.CmdLists[i], display);
    return mesh;
}

GuiPainter::GuiPainter(Device device) : device_(std::move(device)), pipeline_(make_pipeline(device_)) {}

void GuiPainter::set_atlas(const Image& coverage) {
    const Texture atlas = device_.create_texture(
        {.size = {coverage.width, coverage.height}, .format = coverage.format, .label = "font atlas"});
    device_.queue().write_texture({atlas}, coverage.bytes);
    const Sampler sampler = device_.create_sampler({.mag_filter = Filter::Linear, .min_filter = Filter::Linear});
    atlas_ = device_.create_bind_group({.entries = {{0, atlas}, {1, sampler}}});
}

void GuiPainter::paint(CommandEncoder& encoder, const TextureView& target, const GuiMesh& mesh) const {
    if (mesh.draws.empty()) return;
    encoder.render_pass({.colors = {{target, LoadOp::Load}}, .label = "panel"}, [&](RenderPass& pass) {
        pass.set_pipeline(pipeline_);
        pass.set_bind_group(0, atlas_);
        pass.set_push_constants(GuiConstants{{target.size().width, target.size().height}});
        pass.set_vertex_buffer(0, encoder.upload(mesh.vertices));
        pass.set_index_buffer(encoder.upload(mesh.indices));
        for (const GuiMesh::Draw& draw : mesh.draws) {
            pass.set_scissor_rect(draw.scissor);
            pass.draw_indexed(draw.index_count, 1, draw.first_index, draw.base_vertex);
        }
    });
}

}  // namespace tessera::viewer
