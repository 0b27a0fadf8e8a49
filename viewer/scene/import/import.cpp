#include "scene/import/import.hpp"

#include <algorithm>
#include <atomic>

#include "scene/bounds.hpp"
#include "scene/geometry.hpp"
#include "scene/import/assimp/assimp.hpp"
#include "scene/import/failure.hpp"
#include "scene/import/files.hpp"
#include "scene/import/gltf/gltf.hpp"
#include "scene/import/in_parallel.hpp"
#include "scene/import/limits.hpp"
#include "scene/pose.hpp"

namespace tessera::scene {
namespace {

Imported import_by_extension(const std::filesystem::path& path, const ModelFolder& folder,
                             const ImportOptions& options) {
    const MappedFile file(path);
    const std::span<const uint8_t> bytes = file.bytes();
    if (bytes.empty()) fail("the file is empty");
    const std::string extension = lower_case_extension(path);
    // A file with no extension, such as an upload, may well be glTF.
    if (extension == ".gltf" || extension == ".glb" || extension.empty() || gltf::is_binary(bytes)) {
        return gltf::read(bytes, folder, options);
    }
    if (assimp::reads(extension)) return assimp::read(bytes, path, folder, options);
    fail("{} files are not supported, only .gltf, .glb, .fbx, .obj, .ply and .stl", extension);
}

void finish_geometry(Imported& imported, const ImportOptions& options) {
    std::vector<Primitive*> primitives;
    size_t indices = 0;
    for (Mesh& mesh : imported.model.meshes) {
        for (Primitive& primitive : mesh.primitives) {
            primitives.push_back(&primitive);
            indices += primitive.indices.size();
        }
    }
    std::atomic<bool> all_finite = true;
    std::atomic<bool> any_finite = false;
    parallel_for_if_large(primitives.size(), indices * sizeof(uint32_t), options.threads, [&](size_t i) {
        drop_unused_vertices(*primitives[i]);
        const auto is_usable = [](const glm::vec3& position) { return is_finite(position); };
        if (!std::ranges::all_of(primitives[i]->positions, is_usable)) all_finite = false;
        if (std::ranges::any_of(primitives[i]->positions, is_usable)) any_finite = true;
    });
    if (!all_finite) imported.warn("some positions are NaN or infinite; what touches them is not drawn");
    if (any_finite || !options.must_draw) return;
    fail("the scene has nothing to draw{}", indices > 0 ? ": every position is NaN or infinite" : "");
}

void check_placement(Imported& imported) {
    const Model& model = imported.model;
    const auto is_usable = [](const glm::dmat4& m) { return is_finite(m[0] + m[1] + m[2] + m[3]); };
    const auto has_usable_copies = [&](const Node& node) { return std::ranges::all_of(node.copies, is_usable); };
    if (!std::ranges::all_of(world_transforms(model, rest_pose(model)), is_usable) ||
        !std::ranges::all_of(model.nodes, has_usable_copies)) {
        imported.warn("some transforms are NaN or infinite; what they place is not drawn");
    }
}

/// A hostile file could make the list, and the time to search it, as long as it likes.
void note_once(std::vector<std::string>& notes, const std::string& note) {
    constexpr size_t most_notes = 1000;
    if (notes.size() > most_notes || std::ranges::find(notes, note) != notes.end()) return;
    notes.push_back(notes.size() < most_notes ? note : fmt::format("more than these {} are not listed", most_notes));
}

}  // namespace

void Imported::warn(const std::string& warning) { note_once(warnings, warning); }

void Imported::ignore(const std::string& feature) { note_once(model.provenance.ignored, feature); }

bool has_model_extension(const std::filesystem::path& path) {
    const std::string extension = lower_case_extension(path);
    return extension == ".gltf" || extension == ".glb" || assimp::reads(extension);
}

Imported import_model(const std::filesystem::path& path, const ImportOptions& options) {
    try {
        const ModelFolder folder(path, options.allowed_folders);
        Imported imported = import_by_extension(path, folder, options);
        imported.files = folder.found();
        check_limits(imported.model);
        finish_geometry(imported, options);
        check_placement(imported);
        return imported;
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    } catch (const std::bad_alloc&) {
        fail("{}: there is not enough memory for it", path.string());
    }
}

}  // namespace tessera::scene
