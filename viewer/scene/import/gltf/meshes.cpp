#include "scene/import/gltf/meshes.hpp"

#include <algorithm>

#include "scene/import/gltf/primitives.hpp"
#include "scene/import/in_parallel.hpp"

namespace tessera::scene::gltf {
namespace {

/// The convention is `extras.targetNames`. Extras may be anything, so what does not fit is passed over.
void name_targets(std::vector<std::string>& names, const Json& owner) {
    const Json extras = owner["extras"];
    if (!extras.is_object()) return;
    const std::vector<Json> members = extras.members();
    const auto found = std::ranges::find(members, "targetNames", &Json::name);
    if (found == members.end() || !found->is_array()) return;
    const std::vector<Json> given = found->items();
    for (size_t i = 0; i < std::min(names.size(), given.size()); ++i) {
        if (given[i].is_text()) names[i] = given[i].text();
    }
}

std::vector<std::string> target_names_of(const Json& mesh, const std::vector<Json>& primitives) {
    std::vector<std::string> names;
    for (const Json& primitive : primitives) {
        names.resize(std::max(names.size(), primitive["targets"].items().size()));
        name_targets(names, primitive);
    }
    name_targets(names, mesh);
    return names;
}

}  // namespace

MeshImporter::MeshImporter(Document& document, Imported& imported)
    : document_(document), imported_(imported), materials_(document, imported), in_model_(document.meshes.size()) {}

uint32_t MeshImporter::use(size_t index) {
    if (!in_model_[index]) {
        in_model_[index] = uint32_t(imported_.model.meshes.size());
        document_.meshes.read(index, [&](const Json& source) { add(index, source); });
    }
    return *in_model_[index];
}

void MeshImporter::add(size_t index, const Json& source) {
    const std::vector<Json> primitives = source["primitives"].items();
    Mesh mesh{.name = std::string(source["name"].text()), .target_names = target_names_of(source, primitives)};
    for (const Json& primitive : primitives) {
        const Json attributes = primitive["attributes"];
        if (!attributes) attributes.refuse("an object");
        if (!attributes["POSITION"]) {
            imported_.warn("primitives without positions are not drawn");
            continue;
        }
        for (const Json& attribute : attributes.members()) {
            if (!is_drawn(attribute.name())) imported_.ignore(fmt::format("the attribute {}", attribute.name()));
        }
        const PrimitiveSize size = measure_primitive(document_, primitive);
        const size_t bytes = size.bytes + mesh.target_names.size() * sizeof(MorphTarget);
        triangles_.add(double(size.triangles));
        document_.allowance.claim(bytes);
        pending_bytes_ += bytes;
        pending_.push_back({index, primitive, imported_.model.meshes.size(), mesh.primitives.size()});
        mesh.primitives.push_back({.material = materials_.use(primitive["material"])});
    }
    imported_.model.meshes.push_back(std::move(mesh));
}

void MeshImporter::finish() {
    parallel_for_if_large(pending_.size(), pending_bytes_, document_.threads, [&](size_t i) {
        const Pending& pending = pending_[i];
        Mesh& mesh = imported_.model.meshes[pending.mesh];
        Primitive& primitive = mesh.primitives[pending.primitive];
        const uint32_t material = primitive.material;
        primitive = document_.meshes.read(pending.source_mesh, [&](const Json&) {
            return read_primitive(document_, pending.source, mesh.target_names.size());
        });
        primitive.material = material;
    });
    for (Mesh& mesh : imported_.model.meshes) {
        std::erase_if(mesh.primitives, [](const Primitive& primitive) { return primitive.indices.empty(); });
        for (const Primitive& primitive : mesh.primitives) check_uv_sets(primitive);
    }
    materials_.finish();
}

void MeshImporter::check_uv_sets(const Primitive& primitive) {
    for (const std::optional<TextureUse>& map : imported_.model.materials[primitive.material].maps) {
        if (!map || (map->uv_set < primitive.uvs.size() && !primitive.uvs[map->uv_set].empty())) continue;
        imported_.warn(fmt::format("a textured primitive lacks TEXCOORD_{}, so it has one colour", map->uv_set));
    }
}

}  // namespace tessera::scene::gltf
