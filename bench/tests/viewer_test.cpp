// The rows that come from the viewer's libraries.
#include <doctest/doctest.h>

#include <fstream>

#include "bench/canvas_rows.hpp"
#include "bench/model.hpp"
#include "bench/pictures.hpp"

namespace tessera::bench {

namespace {

/// One red triangle, (0, 0, 0), (1, 0, 0), (0, 1, 0), without normals: as it is, and mirrored in x.
std::filesystem::path write_triangles(const std::string& name, Topology topology) {
    const std::filesystem::path path = std::filesystem::path(TESSERA_SCRATCH) / name;
    std::ofstream(path) << R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "buffers": [{"byteLength": 36,
                     "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                       "min": [0, 0, 0], "max": [1, 1, 0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0, "mode": )"
                        << (topology == Topology::PointList ? 0 : 4) << "}]}]}";
    return path;
}

TEST_CASE("a model is drawn from the chosen camera, lit, with mirrored parts facing the right way") {
    // At a distance of 1, a view angle of 90 degrees shows -1 to 1.
    const ModelChoice choice{write_triangles("triangles.gltf", Topology::TriangleList),
                             {.position = glm::dvec3(0, 0, 1), .focal_point = glm::dvec3(0), .view_angle = 90}};
    std::vector<std::string> warnings;
    const Frame frame = build_model_frame(choice, {8, 8}, warnings);
    CHECK(warnings.empty());
    CHECK(frame.passes.at(0).subpasses.at(0).draws.size() == 2);

    const Image picture = load(*make_tessera_backend(Device({.threads = 1})), frame).picture();
    const auto red_at = [&](size_t x, size_t y) { return int(picture.bytes.at(4 * (8 * y + x))); };
    // 0.3 + 0.7 * 0.36 of sunlight, away from the highlight, is 196 in sRGB. The sky's 0.45 is 179.
    CHECK(red_at(1, 3) == 196);
    CHECK(red_at(4, 3) == 196);
    CHECK(red_at(7, 0) == 179);
    CHECK(red_at(4, 4) == 179);
}

TEST_CASE("a model without triangles is refused") {
    std::vector<std::string> warnings;
    CHECK_THROWS_WITH(build_model_frame({write_triangles("points.gltf", Topology::PointList)}, {8, 8}, warnings),
                      doctest::Contains("points.gltf has no triangles"));
}

TEST_CASE("the zoomed view shows the same picture with and without the rectangles that are out of sight") {
    const Device device({.threads = 2});
    const Recipe recipe{.size = {480, 270}, .scale = 0.01};
    const Image among_many = load_canvas_row("zoomed", device, recipe).picture();
    CHECK_FALSE(is_blank(among_many));
    CHECK(mean_difference(among_many, load_canvas_row("zoomed-alone", device, recipe).picture()) == 0);
}

}  // namespace

}  // namespace tessera::bench
