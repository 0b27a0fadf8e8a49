// Draws Dear ImGui's triangles with Tessera.
#pragma once

#include <glm/vec2.hpp>
#include <tessera/device.hpp>
#include <vector>

struct ImDrawData;

namespace tessera::viewer {

/// A copy of what Dear ImGui has laid out, in pixels. Two that are equal look the same.
struct GuiMesh {
    struct Vertex {
        glm::vec2 position;
        glm::vec2 uv;
        uint32_t color;

        bool operator==(const Vertex&) const = default;
    };
    struct Draw {
        Rect scissor;
        uint32_t first_index;
        uint32_t index_count;
        int32_t base_vertex;

        bool operator==(const Draw&) const = default;
    };

    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;
    std::vector<Draw> draws;

    bool operator==(const GuiMesh&) const = default;
};

GuiMesh mesh_of(const ImDrawData& data);

class GuiPainter {
public:
    /// Dear ImGui's colours and antialiasing are made for blending sRGB values as they are.
    static constexpr Format format = Format::Bgra8Unorm;

    explicit GuiPainter(Device device);

    /// Takes an R8Unorm image.
    void set_atlas(const Image& coverage);
    /// Records a pass that draws over what is in `target`, which has `format`.
    void paint(CommandEncoder& encoder, const TextureView& target, const GuiMesh& mesh) const;

private:
    Device device_;
    RenderPipeline pipeline_;
    BindGroup atlas_;
};

}  // namespace tessera::viewer
