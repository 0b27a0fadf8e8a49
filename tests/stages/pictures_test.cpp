// Golden images, which every thread count, instruction set and size of bins must draw and stream alike.
#include "tests/stages/rig.hpp"
#include "tests/support/golden_images.hpp"

namespace tessera::test {

namespace {

/// Puts the layers side by side.
Image side_by_side(const std::vector<Image>& layers) {
    Image all{uint32_t(layers[0].width * layers.size()), layers[0].height};
    const size_t row = size_t{4} * layers[0].width;
    for (size_t y = 0; y < all.height; ++y) {
        for (const Image& layer : layers) {
            all.bytes.insert(all.bytes.end(), layer.bytes.begin() + y * row, layer.bytes.begin() + (y + 1) * row);
        }
    }
    return all;
}

void check_picture(const std::string& name, Job job, uint32_t size = 256) {
    job.size = size;
    job.room = 40000;
    CHECK(GoldenImages::of_project().check(name, [&] { return side_by_side(run(job).colors); }) == "");
    CHECK(differing_configurations(job) == "");
}

/// Five by five patches. Their levels rise from 1, the outer ones to the right and the inner ones upwards.
Vertices patch_chart() {
    Vertices vertices;
    for (int i = 0; i < 25; ++i) {
        const glm::vec2 cell(glm::ivec2(i % 5, i / 5)), low = cell * 0.4F - 0.98F, high = low + 0.36F;
        const glm::vec2 level = 1.0F + cell * 1.3F;
        vertices = join({vertices, patch({level.x, level.x, level.x, level.x, level.y, level.y},
                                         {low, {high.x, low.y}, high, {low.x, high.y}})});
    }
    return vertices;
}

}  // namespace

TEST_CASE("pictures: tessellation patterns") {
    const auto chart = [](const std::string& name, const TessellationState& state) {
        check_picture(name,
                      {.vertices = patch_chart(),
                       .tessellation = tessellation(state),
                       .primitive = {.polygon_mode = PolygonMode::Line}},
                      384);
    };
    chart("tessellated_triangles", {Domain::Triangles, Spacing::Equal});
    chart("tessellated_quads_odd", {Domain::Quads, Spacing::FractionalOdd});
    chart("tessellated_quads_even", {Domain::Quads, Spacing::FractionalEven});
}

TEST_CASE("pictures: a displaced patch") {
    Job job{.vertices = patch({24, 16, 20, 12, 18, 22}, {{{-0.9F, -0.8F}, {0.6F, -0.9F}, {0.9F, 0.2F}, {-0.5F, 0.3F}}}),
            .tessellation = {shaders::control_four(), shaders::evaluate_dome(), {Domain::Isolines}},
            .depth = true};
    check_picture("tessellated_isolines", job);
    job.tessellation.state.domain = Domain::Quads;
    job.geometry = shaders::shrink();
    check_picture("tessellated_then_shrunk", job);
}

TEST_CASE("pictures: geometry shaders") {
    Random random(10);
    Job job{.vertices = scattered(2500, random),
            .geometry = shaders::sprite(),
            .primitive = {.topology = Topology::PointList},
            .blend = alpha_blending,
            .parameters = {0.025F, 0.8F, 0, 0}};
    check_picture("geometry_sprites", job);

    job.vertices.resize(64);
    for (int i = 0; i < 64; ++i) {
        job.vertices[i].position = {glm::vec2(glm::ivec2(i % 8, i / 8)) * 0.25F - 0.97F, 0.5F, 1};
        job.vertices[i].color *= 3;
        job.vertices[i].uv = {2 + i % 8, 1 << i / 8, 0, 0};
    }
    job.geometry = shaders::zigzag(Topology::TriangleStrip);
    job.fragment = shaders::flat_color();
    job.parameters.x = 0.07F;
    check_picture("geometry_strips", job);
}

TEST_CASE("pictures: a cube map in one pass") {
    Job job = surroundings();
    job.geometry = shaders::to_six_faces();
    job.layers = 6;
    check_picture("geometry_cube_faces", job, 96);
}

}  // namespace tessera::test
