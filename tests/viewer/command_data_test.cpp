// Depth, normals, ids and the camera's JSON.
#include <cstring>
#include <glm/matrix.hpp>
#include <set>

#include "command_shell.hpp"

namespace tessera::viewer_test {
namespace {

template <class Number>
std::vector<Number> numbers_after(const std::string& file, size_t header) {
    std::vector<Number> numbers((file.size() - header) / sizeof(Number));
    std::memcpy(numbers.data(), &file[header], file.size() - header);
    return numbers;
}

/// As numpy.lib.format specifies it.
template <class Number>
std::vector<Number> npy_numbers(const std::string& file, const std::string& type, const std::string& shape) {
    REQUIRE(file.starts_with(std::string("\x93NUMPY\x01\x00", 8)));
    const size_t header = 10 + uint8_t(file[8]) + 256 * uint8_t(file[9]);
    CHECK(header % 64 == 0);
    CHECK(file[header - 1] == '\n');
    CHECK(file.substr(10).starts_with(
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': {}, }} ", type, shape)));
    return numbers_after<Number>(file, header);
}

glm::dmat4 matrix_in(const Json& rows) {
    glm::dmat4 matrix(1);
    for (size_t row = 0; row < rows.size(); ++row) {
        for (size_t column = 0; column < rows.size(); ++column) matrix[int(column)][int(row)] = rows[row][column];
    }
    return matrix;
}

/// 200 nodes, of which the 10th and the last are in sight and cut through each other.
std::string crossing_squares() {
    Json nodes(200, {{"mesh", 0}, {"translation", {0, 0, 99}}});
    nodes[9] = {{"mesh", 0}, {"name", "flat"}};
    nodes[199] = {{"mesh", 0}, {"name", "slanted"}, {"rotation", {0.1, 0.3, 0.3, 0.9}}};
    Json all = Json::array();
    while (all.size() < nodes.size()) all.push_back(all.size());
    return Gltf().set("nodes", nodes.dump()).set("scenes", fmt::format(R"([{{"nodes": {}}}])", all.dump())).glb();
}

TEST_CASE("ids are never mixed where objects meet, and the JSON names them") {
    const Shell shell;
    shell.folder.write("m.glb", crossing_squares());
    shell.pass("render m.glb --samples 4 -o out.png --ids-output ids.npy --camera-output c.json" + from_front);
    const auto ids = npy_numbers<uint32_t>(shell.folder.read("ids.npy"), "<u4", "(32, 32)");
    CHECK(std::set(ids.begin(), ids.end()) == std::set<uint32_t>{0, 10, 200});
    const Json objects = shell.json("c.json")["objects"];
    CHECK(objects[9]["id"] == 10);
    CHECK(objects[9]["name"] == "flat");
    CHECK(objects[199]["name"] == "slanted");

    shell.pass("render m.glb --ids-output ids.PNG" + from_front);
    const Image picture = shell.picture("ids.PNG");
    REQUIRE(picture.format == Format::Rgba16Unorm);
    const auto channels = numbers_after<uint16_t>(bytes_of(picture.bytes), 0);
    for (size_t i = 0; i < ids.size(); ++i) REQUIRE(channels[4 * i] == ids[i]);
}

/// The place in the world that a pixel shows, by OpenCV's matrices.
glm::dvec3 unprojected(const Json& camera, const glm::dvec2& pixel, double depth) {
    const glm::dvec2 ray(glm::inverse(glm::dmat3(matrix_in(camera["intrinsics"]))) * glm::dvec3(pixel, 1));
    return glm::inverse(matrix_in(camera["extrinsics"])) *
           glm::dvec4(camera["orthographic"] == true ? ray : ray * depth, depth, 1);
}

TEST_CASE("depth leads back to the model through the JSON's matrices") {
    const Shell shell;
    shell.folder.write("m.glb", Gltf().set("nodes", R"([{"mesh": 0, "translation": [5, 6, 7]}])").glb());
    for (const char* lens : {"", "--camera-orthographic"}) {
        shell.pass(
            fmt::format("render m.glb --resolution 48,32 --camera-azimuth-angle 50 --camera-elevation-angle 25 {} "
                        "--depth-output d.npy --normals-output n.npy --camera-output c.json",
                        lens));
        const auto depths = npy_numbers<float>(shell.folder.read("d.npy"), "<f4", "(32, 48)");
        const auto normals = npy_numbers<glm::vec3>(shell.folder.read("n.npy"), "<f4", "(32, 48, 3)");
        REQUIRE(depths.size() == 48 * 32);
        REQUIRE(normals.size() == 48 * 32);
        CHECK(std::ranges::count(depths, 0.0F) < 48 * 32 - 200);
        const Json camera = shell.json("c.json");
        const glm::dmat4 to_clip = matrix_in(camera["projection"]) * matrix_in(camera["view"]);
        for (size_t i = 0; i < depths.size(); ++i) {
            REQUIRE(glm::distance(normals[i], glm::vec3(0, 0, depths[i] == 0 ? 0 : 1)) < 1e-4);
            if (depths[i] == 0) continue;
            const glm::dvec2 pixel(i % 48, i / 48);
            const glm::dvec3 point = unprojected(camera, pixel, depths[i]);
            REQUIRE(std::abs(point.z - 7) < 1e-3);
            REQUIRE(std::max(std::abs(point.x - 5), std::abs(point.y - 6)) < 1.001);
            const glm::dvec4 clip = to_clip * glm::dvec4(point, 1);
            REQUIRE(glm::distance(glm::dvec2(1 + clip.x / clip.w, 1 - clip.y / clip.w) * glm::dvec2(24, 16),
                                  pixel + 0.5) < 1e-6);
            REQUIRE(std::abs(clip.z) < clip.w);
        }
        const glm::dvec4 on_near_plane = matrix_in(camera["projection"]) * glm::dvec4(0, 0, -double(camera["near"]), 1);
        CHECK(on_near_plane.z / on_near_plane.w == doctest::Approx(-1));
    }
}

TEST_CASE("a PFM has its rows from the bottom") {
    const Shell shell;
    shell.pass(
        "render square.glb --resolution 1,2 --camera-position 0,1,3 --camera-focal-point 0,1,0 "
        "--depth-output d.pfm --normals-output n.pfm");
    const std::string depth = shell.folder.read("d.pfm");
    const std::string normals = shell.folder.read("n.pfm");
    REQUIRE(depth.starts_with("Pf\n1 2\n-1.0\n"));
    REQUIRE(normals.starts_with("PF\n1 2\n-1.0\n"));
    CHECK(numbers_after<float>(depth, 12).at(0) == doctest::Approx(3));
    CHECK(numbers_after<float>(depth, 12).at(1) == 0);
    CHECK(numbers_after<float>(normals, 12).at(2) == doctest::Approx(1));
}

}  // namespace
}  // namespace tessera::viewer_test
