#include "tests/stages/rig.hpp"

#include <bit>
#include <glm/mat4x4.hpp>

#include "tests/pipeline/configurations.hpp"

namespace tessera::test {

namespace {

std::vector<Image> read_layers(const Device& device, const Texture& texture) {
    std::vector<Image> images;
    for (uint32_t layer = 0; texture && layer < texture.size().depth_or_layers; ++layer) {
        images.push_back(device.read(texture.create_view({.base_array_layer = layer, .array_layer_count = 1})));
    }
    return images;
}

auto counts_of(const DrawCounters& counters) {
    return std::bit_cast<std::array<uint64_t, sizeof counters / sizeof(uint64_t)>>(counters);
}

/// Looks along `forward` with a quarter turn's field of view, from a near plane at 0.1 to infinity.
glm::mat4 face_matrix(glm::vec3 forward, glm::vec3 right, glm::vec3 up) {
    glm::mat4 matrix(0);
    for (int axis = 0; axis < 3; ++axis) matrix[axis] = {right[axis], up[axis], forward[axis], forward[axis]};
    matrix[3].z = -0.1F;
    return matrix;
}

}  // namespace

RenderPipelineDescriptor describe(const Job& job) {
    RenderPipelineDescriptor descriptor{.shaders = {job.vertex, job.fragment},
                                        .tessellation = job.tessellation,
                                        .geometry = job.geometry,
                                        .buffers = {vertex_layout()},
                                        .targets = {{job.format, job.blend}},
                                        .primitive = job.primitive,
                                        .label = "staged"};
    if (job.tessellation.control) descriptor.primitive.topology = Topology::PatchList;
    if (job.depth) descriptor.depth_stencil.format = Format::Depth32Float;
    if (job.room > 0) descriptor.stream_output = {{sizeof(Streamed), {{0, 0}, {1, 16}, {2, 32}}}};
    return descriptor;
}

void record(const Device& device, CommandEncoder& encoder, RenderPass& pass, const Job& job,
            const RenderPipelineDescriptor& descriptor) {
    pass.set_pipeline(device.create_render_pipeline(descriptor));
    pass.set_vertex_buffer(0, encoder.upload(job.vertices));
    pass.set_push_constants(job.parameters);
    if (job.bindings) pass.set_bind_group(0, device.create_bind_group({.entries = job.bindings(device)}));
    if (job.indices.empty()) {
        pass.draw(uint32_t(job.vertices.size()), job.instances, 0, job.first_instance);
    } else {
        pass.set_index_buffer(encoder.upload(job.indices));
        pass.draw_indexed(uint32_t(job.indices.size()), job.instances, 0, 0, job.first_instance);
    }
}

Outcome run(const Job& job, const Device& device) {
    const Extent size{job.size, job.size, job.layers};
    const Texture color = device.create_texture({.size = size, .format = job.format});
    const Texture depth = job.depth ? device.create_texture({.size = size, .format = Format::Depth32Float}) : Texture();
    const Buffer vertices =
        device.create_buffer({std::max(job.room, 1U) * sizeof(Streamed), BufferUsage::StreamOutput});
    const Buffer counts = device.create_buffer({sizeof(StreamCounts), BufferUsage::StreamOutput});

    RenderPassDescriptor descriptor{.colors = {{color, Clear{0, 0, 0, 1}}}, .layers = job.layers, .statistics = true};
    if (depth) descriptor.depth_stencil.view = depth;
    CommandEncoder encoder = device.create_command_encoder();
    encoder.render_pass(descriptor, [&](RenderPass& pass) {
        const auto draw = [&] { record(device, encoder, pass, job, describe(job)); };
        if (job.room == 0) {
            draw();
        } else {
            pass.stream_output({{vertices}, counts}, draw);
        }
    });
    const std::vector<PassStatistics> passes = device.queue().submit(encoder.finish()).statistics();
    const std::vector<std::string> sentences = explain(passes);
    const uint32_t written = read_as<StreamCounts>(device, counts).at(0).draw.vertex_count;
    return {read_layers(device, color), read_layers(device, depth),
            read_as<Streamed>(device, vertices.slice(0, written * sizeof(Streamed))), passes.at(0).draws.at(0),
            sentences.empty() ? "" : sentences[0]};
}

std::vector<Streamed> stream(Job job, const Device& device) {
    job.primitive.rasterizer_discard = true;
    job.room = std::max(job.room, 1U << 16);
    Outcome outcome = run(job, device);
    CHECK(outcome.statistics.stream_dropped == 0);
    return std::move(outcome.streamed);
}

std::string differing_configurations(const Job& job) {
    const Outcome expected = run(job);
    std::string names;
    for (const auto& [name, device] : configurations()) {
        const Outcome actual = run(job, device);
        const size_t count = expected.streamed.size();
        if (actual.colors != expected.colors || actual.depths != expected.depths) names += name + " (pictures); ";
        if (counts_of(actual.statistics) != counts_of(expected.statistics)) names += name + " (counts); ";
        if (actual.streamed.size() != count ||
            !std::equal(std::as_bytes(std::span(actual.streamed)).data(),
                        std::as_bytes(std::span(actual.streamed)).data() + count * sizeof(Streamed),
                        std::as_bytes(std::span(expected.streamed)).data())) {
            names += name + " (stream); ";
        }
    }
    return names;
}

Tessellation tessellation(const TessellationState& state) {
    return {shaders::control_four(),
            state.domain == Domain::Triangles ? shaders::evaluate_triangle() : shaders::evaluate_quad(), state};
}

Vertices patch(const Levels& levels, const std::array<glm::vec2, 4>& corners) {
    const std::array colors{red, green, glm::vec4(0.2F, 0.4F, 1, 1), yellow};
    Vertices points;
    for (size_t k = 0; k < 4; ++k) points.push_back({glm::vec4(corners[k], 0.5F, 1), colors[k]});
    points[0].uv = {levels[0], levels[1], levels[2], levels[3]};
    points[1].uv = {levels[4], levels[5], 0, 0};
    return points;
}

Vertices numbered(uint32_t count) {
    Vertices vertices(count);
    for (uint32_t i = 0; i < count; ++i) vertices[i].color = glm::vec4(float(i));
    return vertices;
}

std::vector<uint32_t> numbers_of(const std::vector<Streamed>& streamed) {
    std::vector<uint32_t> numbers;
    numbers.reserve(streamed.size());
    for (const Streamed& vertex : streamed) numbers.push_back(uint32_t(vertex.color.x));
    return numbers;
}

Vertices scattered(uint32_t count, Random& random) {
    Vertices vertices(count);
    for (Vertex& vertex : vertices) {
        vertex.position = {random.real(-1, 1), random.real(-1, 1), random.real(0, 1), 1};
        vertex.color = {random.real(0.2F, 1), random.real(0.2F, 1), random.real(0.2F, 1), 0.6F};
    }
    return vertices;
}

Job surroundings() {
    Random random(6);
    Job job{.vertices = scattered(3 * 1500, random), .depth = true};
    glm::vec4 centre{};
    for (size_t i = 0; i < job.vertices.size(); ++i) {
        if (i % 3 == 0) centre = {random.real(-8, 8), random.real(-8, 8), random.real(-8, 8), 0};
        job.vertices[i].position += centre;
        job.vertices[i].color.w = 1;
    }
    job.bindings = [](const Device& device) {
        const glm::vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
        const std::array faces{face_matrix(x, -z, y), face_matrix(-x, z, y), face_matrix(y, x, -z),
                               face_matrix(-y, x, z), face_matrix(z, x, y),  face_matrix(-z, -x, y)};
        return std::vector<BindGroupEntry>{{0, device.create_buffer(faces, BufferUsage::Uniform)}};
    };
    return job;
}

}  // namespace tessera::test
