// Containers, URIs, the model's folder, and what is said about things that are not drawn.
#include "support.hpp"

namespace tessera::viewer_test {
namespace {

namespace fs = std::filesystem;

const std::string textured = R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})";
const std::vector<uint8_t> orange{255, 128, 0, 255};

Gltf showing(const std::string& uri) { return Gltf().unlit(textured).set("images", R"([{"uri": ")" + uri + R"("}])"); }

std::string only_warning(const scene::Imported& imported) {
    REQUIRE(imported.warnings.size() == 1);
    return imported.warnings[0];
}

std::string base64(const std::string& bytes) {
    std::string text;
    for (size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const unsigned pair = unsigned(uint8_t(bytes[bit / 8])) << 8 | uint8_t(bytes[bit / 8 + 1]);
        text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
    }
    return text + std::string(-text.size() % 4, '=');
}

TEST_CASE("URIs are percent-decoded, and nothing else in them changes") {
    const std::map<std::string, std::string> files{{"a%20b", "a b"},   {"a b", "a b"},  {"a+b", "a+b"},
                                                   {"100%", "100%"},   {"%C3%A9", "é"}, {"é", "é"},
                                                   {"./in/x", "in/x"}, {"in/../x", "x"}};
    for (const auto& [uri, name] : files) {
        const Folder folder;
        const Gltf gltf = showing(uri + ".png");
        folder.write(name + ".png", png_of(orange));
        folder.write(name + ".bin", gltf.buffer());
        CHECK(std::get<Image>(
                  scene::import_model(folder.write("model.gltf", gltf.text(uri + ".bin"))).model.images.at(0).content)
                  .bytes == orange);
    }
}

TEST_CASE("buffers and images may be embedded") {
    Gltf gltf = showing("data:image/x-anything;base64," + base64(png_of(orange)));
    const std::string text = gltf.text("data:application/gltf-buffer;base64," + base64(gltf.buffer()));
    const scene::Model model = scene::import_model(Folder().write("model.gltf", text)).model;
    CHECK(std::get<Image>(model.images.at(0).content).bytes == orange);
    CHECK(model.meshes.at(0).primitives.at(0).positions == Gltf().load().model.meshes[0].primitives[0].positions);

    gltf.set("images", fmt::format(R"([{{"bufferView": {}}}])", gltf.add_view(png_of(orange))));
    CHECK(std::get<Image>(gltf.load().model.images.at(0).content).bytes == orange);
}

TEST_CASE("a byte-order mark, upper case and a buffer with bytes to spare make no difference") {
    const Folder folder;
    folder.write("data.bin", Gltf().buffer() + "spare");
    CHECK(refusal(folder.write("MODEL.GLTF", "\xEF\xBB\xBF" + Gltf().text("data.bin") + "\r\n")) == "");
    CHECK(refusal(folder.write("MODEL.GLB", Gltf().glb())) == "");
    CHECK(refusal(folder.write("binary.gltf", Gltf().glb())) == "");
}

TEST_CASE("a model reads no file outside its folder") {
    const Folder folder;
    const fs::path outside = folder.write("models-private/image.png", png_of(orange));
    folder.write("data.bin", Gltf().buffer());
    CHECK_CONTAINS(refusal(folder.write("models/a.gltf", Gltf().text("../data.bin"))), "outside the model's folder");

    fs::create_symlink(outside, folder / "models/link.png");
    fs::create_directory_symlink(outside.parent_path(), folder / "models/linked");
    for (const std::string uri : {"../models-private/image.png", "%2E%2E/models-private/image.png", outside.c_str(),
                                  "link.png", "linked/image.png", "../absent.png"}) {
        const scene::Imported imported = scene::import_model(folder.write("models/b.glb", showing(uri).glb()));
        CHECK_CONTAINS(only_warning(imported), uri + "\" is not drawn: it is outside the model's folder");
        CHECK(imported.model.images.at(0).content.index() == 0);
    }
}

TEST_CASE("a missing or broken image is a warning, and an unused one is not even read") {
    const Folder folder;
    CHECK_CONTAINS(only_warning(showing("gone.png").load(folder)), "\"gone.png\" is not drawn: No such file");
    folder.write("cut.png", png_of(orange).substr(0, 45));
    CHECK_CONTAINS(only_warning(showing("cut.png").load(folder)), "broken PNG");

    const scene::Imported unused = Gltf().unlit(R"("normalTexture": {"index": 0})").load(folder);
    CHECK(only_warning(unused) == "only base colour textures are drawn, not these maps: normal");
    CHECK(unused.model.images.empty());
}

TEST_CASE("what is knowingly drawn wrong gets one warning") {
    CHECK(Gltf().load().warnings.empty());
    const Gltf twice = Gltf().set("scenes", R"([{"nodes": [0, 1]}])");
    CHECK_CONTAINS(only_warning(Gltf(twice).set("nodes", R"([{"mesh": 0, "skin": 0}, {"mesh": 0, "skin": 0}])").load()),
                   "skinning");
    CHECK_CONTAINS(only_warning(Gltf().set("nodes", R"([{"mesh": 0, "weights": [0, 0.5]}])").load()), "morph weights");
    CHECK(Gltf().set("nodes", R"([{"mesh": 0, "weights": [0]}])").load().warnings.empty());
    CHECK_CONTAINS(only_warning(Gltf().set("extensionsUsed", R"(["KHR_materials_unlit", "EXT_x"])").load()), "EXT_x");
    CHECK_CONTAINS(only_warning(Gltf().unlit(R"("emissiveTexture": {"index": 0})").load()), "emissive");

    Gltf infinite;
    infinite.add_floats({0, 0, 0, INFINITY, 0, 0}, 3);
    CHECK_CONTAINS(only_warning(infinite.primitive(R"("mode": 0, "attributes": {"POSITION": 2})").load()), "infinite");
}

TEST_CASE("a required extension is named, even when the file makes no sense without it") {
    Gltf gltf;
    CHECK(refusal(gltf.set("extensionsRequired", R"(["KHR_mesh_quantization"])")) == "");
    gltf.set("extensionsRequired", R"(["EXT_meshopt_compression"])").set("buffers", R"([{"byteLength": 9999}, {}])");
    CHECK_CONTAINS(refusal(gltf), "requires EXT_meshopt_compression");
}

TEST_CASE("a broken file is refused with its name and the cause") {
    const Folder folder;
    const auto refused = [&](const std::string& text) { return refusal(folder.write("m.gltf", text)); };
    CHECK_CONTAINS(refusal(folder / "absent.glb"), "absent.glb: No such file");
    CHECK_CONTAINS(refusal(folder / "."), "folder");
    CHECK_CONTAINS(refusal(folder.write("cube.obj", "v 0 0 0")), ".obj files are not supported");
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
