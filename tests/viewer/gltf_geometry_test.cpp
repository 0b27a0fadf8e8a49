// Accessors and primitives, as the Model gets them.
#include "gltf_support.hpp"
#include "scene/geometry.hpp"

namespace tessera::viewer_test {
namespace {

using Indices = std::vector<uint32_t>;

/// Draws an accessor's elements as points.
Gltf& as_points(Gltf& gltf, const std::string& accessor) {
    return gltf.primitive(fmt::format(R"("mode": 0, "attributes": {{"POSITION": {}}})", gltf.add_accessor(accessor)));
}

template <class T>
Points points_from(const std::vector<T>& values, int type, bool normalized) {
    Gltf gltf;
    gltf.add_view(bytes_of(values));
    as_points(gltf, fmt::format(R"("bufferView": 2, "componentType": {}, "normalized": {}, "type": "VEC3", "count": 1)",
                                type, normalized));
    return only_primitive(gltf).positions;
}

Indices indices_for_mode(int mode) {
    return only_primitive(Gltf().primitive(fmt::format(R"("mode": {}, "attributes": {{"POSITION": 0}})", mode)))
        .indices;
}

TEST_CASE("every primitive mode becomes a list with the specification's vertex order") {
    CHECK(indices_for_mode(0) == Indices{0, 1, 2, 3});
    CHECK(indices_for_mode(1) == Indices{0, 1, 2, 3});
    CHECK(indices_for_mode(2) == Indices{0, 1, 1, 2, 2, 3, 3, 0});
    CHECK(indices_for_mode(3) == Indices{0, 1, 1, 2, 2, 3});
    CHECK(indices_for_mode(4) == Indices{0, 1, 2});
    CHECK(indices_for_mode(5) == Indices{0, 1, 2, 1, 3, 2});
    CHECK(indices_for_mode(6) == Indices{1, 2, 0, 2, 3, 0});
    CHECK_CONTAINS(refusal(Gltf().primitive(R"("mode": 7, "attributes": {"POSITION": 0})")),
                   "7 is not a primitive mode");
}

TEST_CASE("indices of 8, 16 and 32 bits agree") {
    const std::map<int, std::string> by_type{{5121, bytes_of<uint8_t>({3, 0, 2})},
                                             {5123, bytes_of<uint16_t>({3, 0, 2})},
                                             {5125, bytes_of<uint32_t>({3, 0, 2})}};
    for (const auto& [type, bytes] : by_type) {
        Gltf gltf;
        gltf.add_view(bytes);
        gltf.add_accessor(fmt::format(R"("bufferView": 2, "componentType": {}, "type": "SCALAR", "count": 3)", type));
        gltf.primitive(R"("indices": 2, "attributes": {"POSITION": 0})");
        CHECK(only_primitive(gltf).positions == Points{{-1, -1, 0}, {1, 1, 0}, {-1, 1, 0}});
        CHECK(only_primitive(gltf).indices == Indices{2, 0, 1});
    }
}

TEST_CASE("quantized components are scaled only when normalized") {
    CHECK(points_from<int8_t>({-128, -127, 127}, 5120, true) == Points{{-1, -1, 1}});
    CHECK(points_from<uint8_t>({0, 51, 255}, 5121, true) == Points{{0, 0.2F, 1}});
    CHECK(points_from<int16_t>({-32768, 0, 32767}, 5122, true) == Points{{-1, 0, 1}});
    CHECK(points_from<uint16_t>({0, 13107, 65535}, 5123, true) == Points{{0, 0.2F, 1}});
    CHECK(points_from<int16_t>({-300, 0, 7}, 5122, false) == Points{{-300, 0, 7}});
}

TEST_CASE("accessors share a strided view, each with its own offset and count") {
    Gltf gltf;
    gltf.add_view(bytes_of<float>({1, 2, 3, 0, 0, 1, 4, 5, 6, 0, 1, 0, 7, 8, 9, 1, 0, 0}), 24);
    gltf.add_accessor(R"("bufferView": 2, "componentType": 5126, "type": "VEC3", "count": 2)");
    gltf.add_accessor(R"("bufferView": 2, "byteOffset": 12.0, "componentType": 5126, "type": "VEC3", "count": 3)");
    const scene::Primitive primitive =
        only_primitive(gltf.primitive(R"("mode": 0, "attributes": {"POSITION": 2, "NORMAL": 3})"));
    CHECK(primitive.positions == Points{{1, 2, 3}, {4, 5, 6}});
    CHECK(primitive.normals == Points{{0, 0, 1}, {0, 1, 0}});
}

TEST_CASE("sparse values replace those of a view, or zeros") {
    Gltf gltf;
    gltf.add_view(bytes_of<uint8_t>({1, 3}));
    gltf.add_view(bytes_of<float>({5, 6, 7}));
    const std::string three_points = R"("componentType": 5126, "type": "VEC3", "count": 3)";
    const auto sparse = [](int index_offset, int values) {
        return fmt::format(R"(, "sparse": {{"count": 1, "values": {{"bufferView": {}}},
            "indices": {{"bufferView": 2, "byteOffset": {}, "componentType": 5121}}}})",
                           values, index_offset);
    };
    CHECK(only_primitive(as_points(gltf, three_points)).positions == Points(3, glm::vec3(0)));
    CHECK(only_primitive(as_points(gltf, three_points + sparse(0, 3))).positions ==
          Points{{0, 0, 0}, {5, 6, 7}, {0, 0, 0}});
    CHECK(only_primitive(as_points(gltf, R"("bufferView": 0, )" + three_points + sparse(0, 3))).positions ==
          Points{{-1, -1, 0}, {5, 6, 7}, {1, 1, 0}});
    CHECK_CONTAINS(refusal(as_points(gltf, three_points + sparse(1, 3))), "replaces element 3, but has only 3");
    CHECK_CONTAINS(refusal(as_points(gltf, three_points + sparse(2, 3))), "its buffer view has only 2 bytes");
    CHECK_CONTAINS(refusal(as_points(gltf, three_points + sparse(0, 2))), "its buffer view has only 2 bytes");

    const int indices = gltf.add_accessor(R"("componentType": 5121, "type": "SCALAR", "count": 3)" + sparse(0, 2));
    gltf.primitive(fmt::format(R"("mode": 0, "indices": {}, "attributes": {{"POSITION": 0}})", indices));
    CHECK(only_primitive(gltf).indices == Indices{0, 1, 0});
}

TEST_CASE("nothing is read beyond a view or a buffer") {
    const auto refused = [](const std::string& members) {
        Gltf gltf;
        return refusal(as_points(gltf, R"("componentType": 5126, "type": "VEC3", )" + members));
    };
    CHECK(refused(R"("bufferView": 0, "count": 4)").empty());
    CHECK_CONTAINS(refused(R"("bufferView": 0, "count": 5)"), "accessor 2: it has 5 elements");
    CHECK_CONTAINS(refused(R"("bufferView": 0, "count": 4, "byteOffset": 4)"), "has only 48 bytes");
    CHECK_CONTAINS(refused(R"("bufferView": 0, "count": 4611686018427387905)"), "not a valid index or size");
    CHECK_CONTAINS(refused(R"("bufferView": 0, "count": 1, "byteOffset": -4)"), "\"byteOffset\" is -4");
    CHECK_CONTAINS(refused(R"("bufferView": 2, "count": 1)"), "buffer view 2 is used, but the file has only 2");
    CHECK_CONTAINS(refused(R"("count": 4000000000)"), "at least 4000000000 triangles");
    CHECK_CONTAINS(refused(R"("count": 100000000)"), "it unpacks to 1526 MiB or more");
    CHECK_CONTAINS(refusal(Gltf().set("bufferViews", R"([{"buffer": 0, "byteOffset": 64, "byteLength": 48},
                                                         {"buffer": 0, "byteLength": 4}])")),
                   "ends at byte 112, but its buffer has 80");
}

TEST_CASE("weights may be as large as floats go, but joints have 16 bits") {
    const auto with_joint = [](float joint) {
        Gltf gltf;
        gltf.add_floats({0, 0, 0}, 3);
        gltf.add_floats({0, joint, 0, 0}, 4);
        gltf.add_floats({3e38F, 3e38F, 0, 0}, 4);
        return gltf.primitive(R"("mode": 0, "attributes": {"POSITION": 2, "JOINTS_0": 3, "WEIGHTS_0": 4})");
    };
    CHECK(only_primitive(with_joint(65535)).influences.at(0).at(0).weights == glm::vec4(0.5F, 0.5F, 0, 0));
    CHECK_CONTAINS(refusal(with_joint(65536)), "65536 is not a joint");
}

TEST_CASE("indices and attributes must fit each other") {
    Gltf gltf;
    gltf.add_indices({0, 1, 4});
    gltf.add_floats({0, 0, 1}, 3);
    CHECK_CONTAINS(refusal(gltf.primitive(R"("indices": 2, "attributes": {"POSITION": 0})")), "an index is 4");
    CHECK_CONTAINS(refusal(gltf.primitive(R"("indices": 0, "attributes": {"POSITION": 0})")), "unsigned integers");
    CHECK_CONTAINS(refusal(gltf.primitive(R"("attributes": {"POSITION": 0, "NORMAL": 3})")), "NORMAL has 1 elements");
    CHECK_CONTAINS(refusal(gltf.primitive(R"("attributes": {"POSITION": 1})")), "POSITION has 2 components");
    CHECK_CONTAINS(refusal(gltf.primitive(R"("attributes": {"POSITION": 9})")), "accessor 9 is used");
    CHECK_CONTAINS(refusal(gltf.primitive(R"("material": 0, "attributes": {"POSITION": 0})")), "material 0 is used");
}

TEST_CASE("a primitive gets only the vertices that it uses, in every attribute and target") {
    Gltf gltf;
    std::vector<float> values(3000);
    for (size_t i = 0; i < values.size(); ++i) values[i] = float(i);
    gltf.add_floats(values, 3);
    gltf.add_indices({999, 1, 500, 1, 999, 500});
    gltf.add_view(bytes_of<uint16_t>({2, 500}));
    gltf.add_accessor(R"("componentType": 5126, "type": "VEC3", "count": 1000, "sparse": {"count": 2,
        "indices": {"bufferView": 4, "componentType": 5123}, "values": {"bufferView": 2}})");
    const scene::Primitive primitive = only_primitive(
        gltf.primitive(R"("indices": 3, "attributes": {"POSITION": 2, "COLOR_0": 2}, "targets": [{"POSITION": 4}])"));
    CHECK(primitive.indices == Indices{2, 0, 1, 0, 2, 1});
    CHECK(primitive.positions == Points{{3, 4, 5}, {1500, 1501, 1502}, {2997, 2998, 2999}});
    CHECK(primitive.colors.at(1) == glm::vec4(1500, 1501, 1502, 1));
    CHECK(primitive.targets.at(0).positions == Points{{0, 0, 0}, {3, 4, 5}, {0, 0, 0}});
    CHECK(primitive.normals.empty());
}

TEST_CASE("unused vertices are dropped from any format's primitive") {
    const Points points{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 0, 0}};
    scene::Primitive primitive{.indices = {4, 1, 3},
                               .positions = points,
                               .uvs = {{}, {{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}}},
                               .influences = {std::vector<scene::Influences>(5)},
                               .targets = {{.normals = points}}};
    primitive.influences[0][4].joints.x = 7;
    drop_unused_vertices(primitive);
    CHECK(primitive.indices == Indices{2, 0, 1});
    CHECK(primitive.positions == Points{{1, 0, 0}, {3, 0, 0}, {4, 0, 0}});
    CHECK(primitive.uvs == std::vector<std::vector<glm::vec2>>{{}, {{1, 1}, {3, 3}, {4, 4}}});
    CHECK(primitive.influences[0].size() == 3);
    CHECK(primitive.influences[0][2].joints.x == 7);
    CHECK(primitive.targets[0].normals == primitive.positions);
}

TEST_CASE("a cube of eight vertices without normals has six flat faces") {
    Gltf gltf;
    gltf.add_floats({-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1, -1, -1, 1, 1, -1, 1, -1, 1, 1, 1, 1, 1}, 3);
    gltf.add_indices(
        {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5});
    const scene::Model cube = gltf.primitive(R"("indices": 3, "attributes": {"POSITION": 2})").load().model;
    for (const glm::dvec3& face :
         std::vector<glm::dvec3>{{0, 0, -1}, {0, 0, 1}, {0, -1, 0}, {0, 1, 0}, {-1, 0, 0}, {1, 0, 0}}) {
        const Image picture =
            picture_of(cube, {.position = 3.0 * face, .view_angle = 90}, {.shading = scene::Shading::Normals});
        const glm::ivec3 stored(128.0 + 127.5 * face);
        for (const uint32_t at : {9, 16, 22}) {
            CHECK_PIXEL(pixel_at(picture, at, 10), {stored.x, stored.y, stored.z, 255});
        }
    }
}

TEST_CASE("UV sets keep their numbers, and tangents count only beside normals") {
    Gltf gltf;
    gltf.add_floats({1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1}, 4);
    const std::string attributes = R"("mode": 6, "attributes": {"POSITION": 0, "TEXCOORD_2": 1, "TANGENT": 2)";
    const scene::Primitive primitive = only_primitive(gltf.primitive(attributes + R"(, "NORMAL": 0})"));
    CHECK(primitive.uvs.size() == 3);
    CHECK(primitive.uvs.at(2).at(1) == glm::vec2(1, 1));
    CHECK(primitive.tangents.at(3) == glm::vec4(1, 0, 0, -1));
    CHECK(only_primitive(gltf.primitive(attributes + "}")).tangents.empty());
}

TEST_CASE("a small file cannot ask for one array without end") {
    Gltf gltf;
    gltf.add_accessor(R"("componentType": 5126, "type": "VEC3", "count": 3000000)");
    std::string primitives = R"("attributes": {"POSITION": 2})";
    for (int i = 0; i < 1000; ++i) primitives += R"(}, {"attributes": {"POSITION": 2})";
    CHECK_CONTAINS(refusal(gltf.primitive(primitives)), "the limit for a model of");
}

TEST_CASE("primitives that are decoded in parallel keep their order, and the first fault is the one named") {
    Gltf gltf;
    std::string primitives;
    for (int i = 0; i < 8; ++i) {
        const int points =
            gltf.add_accessor(fmt::format(R"("componentType": 5126, "type": "VEC3", "count": {})", 20000 + i));
        primitives += fmt::format(R"("mode": 0, "attributes": {{"POSITION": {}}}}}, {{)", points);
    }
    const scene::Model model = gltf.primitive(primitives + R"("attributes": {"POSITION": 0})").load().model;
    for (size_t i = 0; i < 8; ++i) CHECK(model.meshes.at(0).primitives.at(i).positions.size() == 20000 + i);
    CHECK_CONTAINS(refusal(gltf.primitive(R"("mode": 8, "attributes": {"POSITION": 0}}, {)" + primitives +
                                          R"("mode": 9, "attributes": {"POSITION": 0})")),
                   "8 is not a primitive mode");
}

}  // namespace
}  // namespace tessera::viewer_test
