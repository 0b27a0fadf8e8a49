// Passes that draw to several layers.
#include <glm/mat4x4.hpp>

#include "tests/stages/rig.hpp"

namespace tessera::test {

namespace {

/// The six faces, each from a pass of its own.
Outcome face_by_face() {
    Job job = surroundings();
    job.vertex = shaders::place_on_face();
    Outcome all;
    for (job.first_instance = 0; job.first_instance < 6; ++job.first_instance) {
        const Outcome face = run(job);
        CHECK(face.statistics.samples_written > 500);
        all.colors.push_back(face.colors.at(0));
        all.depths.push_back(face.depths.at(0));
    }
    return all;
}

}  // namespace

TEST_CASE("layers: a cube map drawn in one pass equals six passes") {
    Outcome expected = face_by_face();
    Job job = surroundings();
    SUBCASE("with a geometry shader") { job.geometry = shaders::to_six_faces(); }
    SUBCASE("with Layer from the vertex shader") {
        job.vertex = shaders::place_on_face();
        job.instances = 6;
    }
    // With four layers, the primitives for the other two go nowhere.
    for (const uint32_t layers : {6, 4}) {
        job.layers = layers;
        expected.colors.resize(layers);
        expected.depths.resize(layers);
        for (const Device& device : {shared_device(), Device({.threads = 3, .tuning = {.bin_memory = 1}})}) {
            const Outcome outcome = run(job, device);
            CHECK(outcome.colors == expected.colors);
            CHECK(outcome.depths == expected.depths);
        }
    }
}

TEST_CASE("layers: without a Layer, the first is drawn to and all are cleared") {
    const Outcome outcome = run({.vertices = full_screen(red), .size = 200, .layers = 3, .depth = true});
    for (size_t layer = 0; layer < 3; ++layer) {
        CHECK(texel(outcome.colors[layer], 199, 199) == glm::dvec4(layer == 0 ? red : black));
        CHECK(texel(outcome.depths[layer], 199, 199).x == (layer == 0 ? 0.5 : 1));
    }
}

TEST_CASE("layers: explain() names a Layer that the pass does not have") {
    Job job = surroundings();
    job.vertices = full_screen();
    job.vertex = shaders::place_on_face();
    job.layers = 2;
    for (const uint32_t layer : {6U, 1U << 16, 1U << 31}) {
        job.first_instance = layer;
        const Outcome outcome = run(job);
        CHECK(outcome.statistics.samples_covered == 0);
        CHECK(doctest::String(outcome.explanation.c_str()) ==
              doctest::Contains("both triangles were sent to a Layer beyond the pass's 2"));
    }
}

TEST_CASE("layers: the slices of a 3D texture") {
    const Device& device = shared_device();
    const Texture volume =
        device.create_texture({.size = {4, 4, 5}, .format = Format::R8Unorm, .dimension = TextureDimension::D3});
    const Buffer bytes = device.create_buffer({.size = 80});
    Job job{
        .vertices = full_screen(), .first_instance = 2, .vertex = shaders::place_on_face(), .format = Format::R8Unorm};
    job.bindings = [](const Device& own) {
        const std::vector<glm::mat4> unchanged(6, glm::mat4(1));
        return std::vector<BindGroupEntry>{{0, own.create_buffer(unchanged, BufferUsage::Uniform)}};
    };
    CommandEncoder encoder = device.create_command_encoder();
    encoder.render_pass({.colors = {{.view = volume, .load = Clear{0.2}, .depth_slice = 1}}, .layers = 3},
                        [&](RenderPass& pass) { record(device, encoder, pass, job, describe(job)); });
    encoder.copy_texture_to_buffer({volume}, bytes, {}, volume.size());
    device.queue().submit(encoder.finish());
    const std::vector<uint8_t> texels = device.read(bytes);
    for (size_t i = 0; i < texels.size(); ++i) CHECK(texels[i] == std::array{0, 51, 51, 255, 0}[i / 16]);
}

}  // namespace tessera::test
