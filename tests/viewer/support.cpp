#include "support.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "scene/render/renderer.hpp"

namespace tessera::viewer_test {
namespace {

std::string json_array(const std::vector<std::string>& objects) {
    std::string text;
    for (const std::string& members : objects) text += (text.empty() ? "{" : ",{") + members + "}";
    return "[" + text + "]";
}

std::string chunk(std::string content, const std::string& type, char padding) {
    content.resize((content.size() + 3) / 4 * 4, padding);
    return bytes_of<uint32_t>({uint32_t(content.size())}) + type + content;
}

}  // namespace

Folder::Folder() {
    std::string name = std::filesystem::temp_directory_path() / "tessera-viewer-XXXXXX";
    REQUIRE(mkdtemp(name.data()) != nullptr);
    path_ = name;
}

Folder::~Folder() { std::filesystem::remove_all(path_); }

std::filesystem::path Folder::write(const std::string& name, std::string_view content) const {
    std::filesystem::path path = path_ / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << content;
    return path;
}

std::string Folder::read(const std::string& name) const {
    std::ostringstream content;
    content << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return content.str();
}

std::string png_of(const std::vector<uint8_t>& rgba) {
    return bytes_of(encode_png({uint32_t(rgba.size() / 4), 1, Format::Rgba8UnormSrgb, rgba}));
}

Gltf::Gltf() {
    add_floats({-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0}, 3);
    add_floats({0, 1, 1, 1, 1, 0, 0, 0}, 2);
    set("asset", R"({"version": "2.0"})").set("scenes", R"([{"nodes": [0]}])").set("nodes", R"([{"mesh": 0}])");
    primitive(R"("attributes": {"POSITION": 0}, "mode": 6)");
}

Gltf& Gltf::set(const std::string& name, const std::string& json) {
    properties_[name] = json;
    if (json.empty()) properties_.erase(name);
    return *this;
}

Gltf& Gltf::primitive(const std::string& members) { return set("meshes", R"([{"primitives": [{)" + members + "}]}]"); }

Gltf& Gltf::unlit(const std::string& members, const std::string& more_attributes) {
    set("materials", R"([{"extensions": {"KHR_materials_unlit": {}}, )" + members + "}]");
    set("textures", R"([{"source": 0}])").set("images", R"([{"uri": "image.png"}])");
    return primitive(R"("mode": 6, "material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1)" + more_attributes +
                     "}");
}

int Gltf::add_view(const std::string& bytes, int stride) {
    views_.push_back(fmt::format(R"("buffer": 0, "byteOffset": {}, "byteLength": {})", buffer_.size(), bytes.size()));
    if (stride != 0) views_.back() += fmt::format(R"(, "byteStride": {})", stride);
    buffer_ += bytes + std::string(-bytes.size() % 4, '\0');
    return int(views_.size()) - 1;
}

int Gltf::add_accessor(const std::string& members) {
    accessors_.push_back(members);
    return int(accessors_.size()) - 1;
}

int Gltf::add_floats(const std::vector<float>& values, int components) {
    return add_accessor(fmt::format(R"("bufferView": {}, "componentType": 5126, "type": "VEC{}", "count": {})",
                                    add_view(bytes_of(values)), components, values.size() / size_t(components)));
}

int Gltf::add_indices(const std::vector<uint16_t>& indices) {
    return add_accessor(fmt::format(R"("bufferView": {}, "componentType": 5123, "type": "SCALAR", "count": {})",
                                    add_view(bytes_of(indices)), indices.size()));
}

std::string Gltf::text(const std::string& uri) const {
    std::map<std::string, std::string> all = properties_;
    const std::string place = uri.empty() ? "" : fmt::format(R"(, "uri": "{}")", uri);
    all.emplace("buffers", json_array({fmt::format(R"("byteLength": {}{})", buffer_.size(), place)}));
    all.emplace("bufferViews", json_array(views_));
    all.emplace("accessors", json_array(accessors_));
    std::string members;
    for (const auto& [name, json] : all) {
        members += fmt::format("{}\"{}\": {}", members.empty() ? "" : ",\n", name, json);
    }
    return "{" + members + "}";
}

std::string Gltf::glb() const {
    const std::string chunks = chunk(text(""), "JSON", ' ') + chunk(buffer_, std::string("BIN\0", 4), '\0');
    return "glTF" + bytes_of<uint32_t>({2, uint32_t(12 + chunks.size())}) + chunks;
}

scene::Imported Gltf::load(const Folder& folder) const { return scene::import_model(folder.write("model.glb", glb())); }

std::string only_warning(const scene::Imported& imported) {
    REQUIRE(imported.warnings.size() == 1);
    return imported.warnings[0];
}

std::string refusal(const std::filesystem::path& path) {
    try {
        scene::import_model(path);
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

std::string refusal(const Gltf& gltf) { return refusal(Folder().write("model.glb", gltf.glb())); }

Image picture_of(scene::Model model, const scene::Camera& camera, const scene::Look& look) {
    model.staging.background = glm::vec3(0);
    static const Device device;
    static const scene::Environment studio = scene::make_studio(device);
    return scene::Renderer({device, std::move(model)}, studio).render({32, 32}, camera, look);
}

Pixel pixel_at(const Image& image, uint32_t x, uint32_t y) {
    const uint8_t* at = &image.bytes.at(size_t{4} * (y * image.width + x));
    return {at[0], at[1], at[2], at[3]};
}

}  // namespace tessera::viewer_test
