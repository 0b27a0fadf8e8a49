// From JSON text to tinygltf's structures, with the checks that tinygltf leaves out.
#include <algorithm>
#include <array>
#include <climits>
#include <nlohmann/json.hpp>

#include "scene/import/failure.hpp"
#include "scene/import/gltf/document.hpp"

namespace tessera::scene::gltf {
namespace {

using Json = nlohmann::json;
using namespace std::string_view_literals;

constexpr std::array supported_extensions{"KHR_materials_emissive_strength"sv, "KHR_materials_unlit"sv,
                                          "KHR_mesh_quantization"sv, "KHR_texture_transform"sv};

/// tinygltf takes any of these as absent when it is not a whole number, and the picture would be wrong without a word.
constexpr std::array index_properties{"bufferView"sv, "index"sv, "material"sv, "mesh"sv,    "mode"sv,
                                      "sampler"sv,    "scene"sv, "source"sv,   "texCoord"sv};
constexpr std::array size_properties{"byteLength"sv, "byteOffset"sv, "byteStride"sv};

bool contains(const auto& names, std::string_view name) { return std::ranges::find(names, name) != names.end(); }

/// Drops the tag, such as "[json.exception.parse_error.101] ", and the echo of the input.
std::string_view cause_of(const Json::exception& error) {
    std::string_view message = error.what();
    message.remove_prefix(message.find(' ') + 1);
    return message.substr(0, message.find("; last read"));
}

void check_property(const std::string& name, const Json& value) {
    const bool is_index = contains(index_properties, name) || (name == "indices" && !value.is_object());
    if (!is_index && !contains(size_properties, name)) return;
    if (!value.is_number_unsigned() || value.get<uint64_t>() > (is_index ? INT_MAX : UINT32_MAX)) {
        fail("\"{}\" is {:.40}, which is not a valid {}", name, value.dump(-1, ' ', true), is_index ? "index" : "size");
    }
}

/// Removes "extras" and nulls, writes 4.0 as 4, and checks the core's whole numbers. The limit on depth protects the
/// stack, here and in tinygltf.
void normalize(Json& value, int depth, bool in_extension) {
    if (depth > 64) fail("its JSON is nested too deeply");
    if (value.is_number_float()) {
        const double number = value.get<double>();
        if (number >= 0 && number <= INT_MAX && number == double(uint64_t(number))) value = uint64_t(number);
    } else if (value.is_array()) {
        for (Json& element : value) normalize(element, depth + 1, in_extension);
    } else if (value.is_object()) {
        auto& members = value.get_ref<Json::object_t&>();
        std::erase_if(members, [](const auto& member) { return member.first == "extras" || member.second.is_null(); });
        for (auto& [name, member] : members) {
            normalize(member, depth + 1, in_extension || name == "extensions");
            if (!in_extension) check_property(name, member);
        }
    }
}

void check_support(const Json& root) {
    const auto asset = root.find("asset");
    if (asset == root.end() || !asset->contains("version")) fail("it is not glTF: it has no asset.version");
    const Json& given = asset->at("version");
    const std::string version = given.is_string() ? given.get<std::string>() : given.dump();
    if (version != "2" && !version.starts_with("2.")) fail("it is glTF {:.20}, and only glTF 2 is supported", version);

    std::string missing;
    for (const Json& extension : root.value("extensionsRequired", Json::array())) {
        const auto name = extension.get<std::string>();
        if (!is_supported(name)) missing += (missing.empty() ? "" : " and ") + name;
    }
    if (!missing.empty()) fail("it requires {}, which Tessera does not support", missing);
}

std::vector<Source> take_sources(Json& root, const char* list) {
    std::vector<Source> sources;
    for (const Json& item : root[list]) {
        sources.push_back({item.value("uri", ""), item.value("bufferView", -1), item.value("byteLength", size_t{0})});
    }
    root.erase(list);
    return sources;
}

/// tinygltf refuses an index accessor with no buffer view, though that is valid. Each such accessor is pointed at a
/// placeholder, whose index this returns.
int add_placeholder_view(Json& root) {
    Json& views = root["bufferViews"];
    const int placeholder = int(views.size());
    views.push_back({{"buffer", 0}, {"byteLength", 1}});
    for (Json& accessor : root["accessors"]) {
        const int view = accessor.value("bufferView", -1);
        if (view >= placeholder) fail("buffer view {} is used, but the file has only {}", view, placeholder);
        if (view < 0) accessor["bufferView"] = placeholder;
    }
    return placeholder;
}

tinygltf::Model load(Json& root) {
    for (const char* unused : {"animations", "cameras", "extensions", "skins"}) root.erase(unused);
    const int placeholder = add_placeholder_view(root);
    const std::string text = root.dump();

    tinygltf::Model model;
    std::string error;
    std::string warning;
    const bool loaded =
        tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(), unsigned(text.size()), "", 0);
    // It reports some faults, such as a primitive that it dropped, and still returns true.
    if (!loaded || !error.empty()) fail("it is not valid glTF: {}", error.substr(0, error.find('\n')));

    model.bufferViews.pop_back();
    for (tinygltf::Accessor& accessor : model.accessors) {
        if (accessor.bufferView == placeholder) accessor.bufferView = -1;
    }
    return model;
}

}  // namespace

bool is_supported(std::string_view extension) { return contains(supported_extensions, extension); }

Parsed parse(Bytes text) {
    try {
        Json root = Json::parse(text.data(), text.data() + text.size());
        normalize(root, 0, false);
        check_support(root);
        std::vector<Source> buffers = take_sources(root, "buffers");
        std::vector<Source> images = take_sources(root, "images");
        return {load(root), std::move(buffers), std::move(images)};
    } catch (const Json::exception& error) {
        fail("it is not valid glTF: {}", cause_of(error));
    }
}

}  // namespace tessera::scene::gltf
