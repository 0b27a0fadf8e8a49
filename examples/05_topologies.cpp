// The topology says how vertices join into points, lines or triangles. Each primitive here has its own colour, in the
// order red, amber, green, blue, violet, pink; white dots mark the vertices.
#include <tessera/shader.hpp>

#include "support/app.hpp"
#include "support/panels.hpp"

using namespace tessera;
using namespace example;

// clang-format off
constexpr glm::vec2 vertices[] = {
    {-0.8f, 0.5f}, {-0.5f, -0.5f}, {-0.15f, 0.6f}, {0.15f, -0.6f}, {0.5f, 0.5f}, {0.8f, -0.5f},  // 0: a zigzag.
    {0, -0.6f}, {0.8f, -0.2f}, {0.55f, 0.4f}, {0, 0.65f}, {-0.55f, 0.4f}, {-0.8f, -0.2f},        // 6: a hub and a rim.
    {-0.6f, -0.6f}, {0.6f, -0.6f}, {0.6f, 0.6f}, {-0.6f, 0.6f},                                  // 12: a square.
};
// Indices let two triangles share corners: four vertices in place of six.
constexpr uint16_t quad[] = {0, 1, 2, 0, 2, 3};
constexpr glm::vec3 palette[] = {{0.9f, 0.1f, 0.08f}, {1, 0.55f, 0.04f},  {0.1f, 0.6f, 0.15f},
                                 {0.05f, 0.3f, 0.9f}, {0.4f, 0.15f, 0.9f}, {0.9f, 0.2f, 0.55f}};
// clang-format on

struct Exhibit {
    const char* name;
    PrimitiveState primitive;
    uint32_t first_vertex = 0;
    uint32_t vertex_count = 6;
    bool indexed = false;
};
constexpr Exhibit exhibits[] = {
    {"point list", {.topology = Topology::PointList}},
    {"line list", {.topology = Topology::LineList, .line_width = 3}},
    {"line strip", {.topology = Topology::LineStrip, .line_width = 3}},
    {"triangle list", {.topology = Topology::TriangleList}},
    {"triangle strip", {.topology = Topology::TriangleStrip}},
    {"triangle fan", {.topology = Topology::TriangleFan}, 6},
    {"indexed quad", {.topology = Topology::TriangleList}, 12, 4, true},
    {"wireframe", {.polygon_mode = PolygonMode::Line, .line_width = 2}, 12, 4, true},
};

// Push constants are a few bytes that go with each draw, and need no buffer.
constexpr auto place = [](Vec2 at, PushConstants<float> size) {
    return VertexOutput{Vec4(at, 0, 1), PointSize(*size)};
};
constexpr auto paint_by_number = [](PrimitiveId id) { return Vec4(element_at(palette, id), 1); };
constexpr auto paint_white = [] { return Vec4(1); };

int main(int argc, char** argv) {
    const App app(argc, argv, {.name = "topologies", .size = {512, 288}});
    const Device& device = app.device();
    const auto vertex_buffer = device.create_buffer(vertices, BufferUsage::Vertex);
    const auto index_buffer = device.create_buffer(quad, BufferUsage::Index);

    // The topology is fixed in a pipeline, so each needs its own.
    const auto pipeline_for = [&](const Shaders& shaders, const PrimitiveState& primitive) {
        return device.create_render_pipeline({
            .shaders = shaders,
            .buffers = {{.stride = sizeof(glm::vec2), .attributes = {{VertexFormat::Float32x2, 0}}}},
            .targets = {{screen_format}},
            .primitive = primitive,
        });
    };
    const auto dots = pipeline_for({place, paint_white}, {Topology::PointList});
    std::vector<RenderPipeline> pipelines;
    for (const Exhibit& exhibit : exhibits) {
        pipelines.push_back(pipeline_for({place, paint_by_number}, exhibit.primitive));
    }

    app.show([&](const Frame& frame) {
        const Panels panels(frame, 4, 2);
        auto encoder = device.create_command_encoder();
        encoder.render_pass({.colors = {{frame.target, backdrop}}}, [&](RenderPass& pass) {
            pass.set_vertex_buffer(0, vertex_buffer);
            pass.set_index_buffer(index_buffer);
            for (size_t i = 0; i < pipelines.size(); ++i) {
                const Exhibit& exhibit = exhibits[i];
                pass.set_viewport(panels.viewport(i));
                pass.set_pipeline(pipelines[i]);
                pass.set_push_constants(12.0f);
                if (exhibit.indexed) {
                    pass.draw_indexed(6, 1, 0, int32_t(exhibit.first_vertex));  // This is added to each index.
                } else {
                    pass.draw(exhibit.vertex_count, 1, exhibit.first_vertex);
                }
                pass.set_pipeline(dots);
                pass.set_push_constants(4.0f);
                pass.draw(exhibit.vertex_count, 1, exhibit.first_vertex);
            }
        });
        device.queue().submit(encoder.finish());
        for (size_t i = 0; i < pipelines.size(); ++i) panels.caption(i, exhibits[i].name);
    });
}
