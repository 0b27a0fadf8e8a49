// Containers, URIs, the model's folder, and what is said about things that are not drawn.
#include <locale>

#include "scene/import/images.hpp"
#include "support.hpp"

namespace tessera::viewer_test {
namespace {

namespace fs = std::filesystem;

const std::string textured = R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})";
const std::vector<uint8_t> orange{255, 128, 0, 255};

Gltf showing(const std::string& uri) { return Gltf().unlit(textured).set("images", R"([{"uri": ")" + uri + R"("}])"); }

/// Empty if the image could not be had.
std::vector<uint8_t> first_pixels(const scene::Imported& imported) {
    const auto* file = std::get_if<std::vector<uint8_t>>(&imported.model.images.at(0).content);
    return file ? scene::decode_image(*file).bytes : std::vector<uint8_t>();
}

std::string base64(const std::string& bytes) {
    std::string text;
    for (size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const unsigned pair = unsigned(uint8_t(bytes[bit / 8])) << 8 | uint8_t(bytes[bit / 8 + 1]);
        text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
    }
    return text + std::string(-text.size() % 4, '=');
}

TEST_CASE("URIs are percent-decoded, and may be written as on another system") {
    const std::map<std::string, std::string> files{{"a%20b", "a b"},
                                                   {"a b", "a b"},
                                                   {"a+b", "a+b"},
                                                   {"100%", "100%"},
                                                   {"%C3%A9", "é"},
                                                   {"é", "é"},
                                                   {"./in/x", "in/x"},
                                                   {"in/../x", "x"},
                                                   {"c%20d", "c%20d"},
                                                   {R"(In\\X)", "in/x"},
                                                   {"file:///C:/My%20Art/x", "x"}};
    for (const auto& file : files) {
        const auto& [uri, name] = file;
        INFO(file.first);
        const Folder folder;
        const Gltf gltf = showing(uri + ".png");
        folder.write(name + ".png", png_of(orange));
        folder.write(name + ".bin", gltf.buffer());
        CHECK(first_pixels(scene::import_model(folder.write("model.gltf", gltf.text(uri + ".bin")))) == orange);
    }
}

TEST_CASE("buffers and images may be embedded") {
    Gltf gltf = showing("data:image/x-anything;base64," + base64(png_of(orange)));
    const auto with_buffer = [&](const std::string& encoded) {
        return scene::import_model(
            Folder().write("model.gltf", gltf.text("data:application/gltf-buffer;base64," + encoded)));
    };
    const std::string padded = base64(gltf.buffer());
    REQUIRE(padded.ends_with('='));
    const std::string bare = padded.substr(0, padded.size() - 1);
    for (const std::string& encoded : {padded, bare, bare + "%3D", std::string(padded).insert(76, R"(\r\n)")}) {
        const scene::Imported imported = with_buffer(encoded);
        CHECK(first_pixels(imported) == orange);
        CHECK(imported.model.meshes.at(0).primitives.at(0).uvs.at(0).at(2) == glm::vec2(1, 0));
    }
    CHECK_THROWS_WITH(with_buffer("*" + padded.substr(1)),
                      doctest::Contains("buffer 0: its data URI is not valid base64"));

    gltf.set("images", fmt::format(R"([{{"bufferView": {}}}])", gltf.add_view(png_of(orange))));
    CHECK(first_pixels(gltf.load()) == orange);
}

TEST_CASE("a byte-order mark, UTF-16, upper case and a buffer with bytes to spare make no difference") {
    const Folder folder;
    folder.write("data.bin", Gltf().buffer() + "spare");
    CHECK(refusal(folder.write("MODEL.GLTF", "\xEF\xBB\xBF" + Gltf().text("data.bin") + "\r\n")) == "");
    CHECK(refusal(folder.write("wide.gltf", as_utf16(Gltf().text("data.bin") + "\r\n"))) == "");
    CHECK(refusal(folder.write("MODEL.GLB", Gltf().glb())) == "");
    CHECK(refusal(folder.write("binary.gltf", Gltf().glb())) == "");
}

TEST_CASE("JSON may have zeros after it, nulls, huge integers and whole numbers with a point") {
    const Folder folder;
    folder.write("data.bin", Gltf().buffer());
    CHECK(refusal(folder.write("m.gltf", Gltf().text("data.bin") + std::string(3, '\0'))) == "");
    const scene::Model model =
        Gltf().set("nodes", R"([{"mesh": 0.0, "skin": null, "scale": [100000000000000000000, 0.5, 1]}])").load().model;
    CHECK(model.nodes.at(0).transform.scale == glm::dvec3(1e20, 0.5, 1));
}

TEST_CASE("a locale with a decimal comma makes no difference") {
    struct DecimalComma : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
    const scene::Model model =
        Gltf().set("nodes", R"([{"mesh": 0, "scale": [1.5, 2, 3], "extras": 0.25}])").load().model;
    std::locale::global(before);
    CHECK(model.nodes.at(0).transform.scale == glm::dvec3(1.5, 2, 3));
    CHECK(model.nodes.at(0).properties.at(0).json == "0.25");
}

TEST_CASE("a model reads no file outside its folder, unless that is allowed") {
    const Folder folder;
    const fs::path outside = folder.write("private/image.png", png_of(orange));
    folder.write("data.bin", Gltf().buffer());
    CHECK_CONTAINS(refusal(folder.write("models/a.gltf", Gltf().text("../data.bin"))), "outside the model's folder");

    for (const std::string uri : {"../private/image.png", "%2E%2E/private/image.png", outside.c_str()}) {
        const fs::path model = folder.write("models/b.glb", showing(uri).glb());
        CHECK_CONTAINS(only_warning(scene::import_model(model)),
                       uri + "\" is not drawn: it is outside the model's folder; --allow-folder");
        CHECK(first_pixels(scene::import_model(model)).empty());
        CHECK(first_pixels(scene::import_model(model, {.allowed_folders = {folder / "private"}})) == orange);
    }
    CHECK_CONTAINS(only_warning(showing("https://example.invalid/image.png").load()), "it is a URL");
}

TEST_CASE("a missing image is a warning, and what is not used is not read") {
    CHECK_CONTAINS(only_warning(showing("gone.png").load()), "\"gone.png\" is not drawn: No such file");

    const scene::Imported unused = Gltf().unlit(R"("normalTexture": {"index": 0})").load();
    CHECK(unused.warnings.empty());
    CHECK(unused.model.images.empty());
    CHECK(refusal(Gltf().set("buffers", R"([{"byteLength": 80}, {"byteLength": 4, "uri": "gone.bin"}])")) == "");
}

TEST_CASE("what is knowingly drawn wrong gets one warning, and all that is ignored is listed") {
    CHECK(Gltf().load().warnings.empty());
    Gltf gltf;
    gltf.set("extensionsUsed", R"(["KHR_materials_unlit", "EXT_x", "KHR_xmp_json_ld", "KHR_materials_sheen"])");
    const scene::Imported imported = gltf.primitive(R"("attributes": {"POSITION": 0, "_HEAT": 0})").load();
    CHECK(only_warning(imported) == "the extension EXT_x is ignored");
    CHECK(imported.model.provenance.ignored ==
          std::vector<std::string>{"EXT_x", "KHR_xmp_json_ld", "KHR_materials_sheen", "the attribute _HEAT"});

    Gltf infinite;
    infinite.add_floats({0, 0, 0, INFINITY, 0, 0}, 3);
    CHECK_CONTAINS(only_warning(infinite.primitive(R"("mode": 0, "attributes": {"POSITION": 2})").load()), "infinite");
}

TEST_CASE("a required extension is named, even when the file makes no sense without it") {
    Gltf gltf;
    CHECK(refusal(gltf.set("extensionsRequired", R"(["KHR_mesh_quantization"])")) == "");
    gltf.set("extensionsRequired", R"(["KHR_texture_basisu", "EXT_x"])").set("buffers", "7");
    CHECK_CONTAINS(refusal(gltf), "requires KHR_texture_basisu and EXT_x, which Tessera does not support");
}

TEST_CASE("a broken file is refused with its name and the cause") {
    const Folder folder;
    const auto refused = [&](const std::string& text) { return refusal(folder.write("m.gltf", text)); };
    CHECK_CONTAINS(refusal(folder / "absent.glb"), "absent.glb: No such file");
    CHECK_CONTAINS(refusal(folder / "."), "folder");
    CHECK_CONTAINS(refusal(folder.write("cube.usdz", "PK")), ".usdz files are not supported");
    CHECK_CONTAINS(refused(""), "m.gltf: the file is empty");
    CHECK_CONTAINS(refused("{\n\"asset\" 1}"), "line 2");
    CHECK_CONTAINS(refused("[1]"), "not glTF");
    CHECK_CONTAINS(refused(R"({"asset": {"version": "1.0"}})"), "glTF 1.0");
    CHECK_CONTAINS(refused(std::string(100000, '[') + std::string(100000, ']')), "nested too deeply");
    CHECK_CONTAINS(refused(Gltf().text("gone.bin")), "buffer \"gone.bin\": No such file");
    folder.write("short.bin", "1234");
    CHECK_CONTAINS(refused(Gltf().text("short.bin")), "it has 4 of its 80 bytes");
    CHECK_CONTAINS(refusal(Gltf().primitive(R"("mode": 4)")), "attributes");

    const std::string whole = Gltf().glb();
    for (size_t size = 4; size < whole.size(); size += 7) CHECK_CONTAINS(refused(whole.substr(0, size)), "cut short");
}

}  // namespace
}  // namespace tessera::viewer_test
