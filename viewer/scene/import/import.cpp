#include "scene/import/import.hpp"

#include <algorithm>

#include "scene/bounds.hpp"
#include "scene/import/failure.hpp"
#include "scene/import/files.hpp"
#include "scene/import/gltf/gltf.hpp"

namespace tessera::scene {
namespace {

Imported import_by_extension(const std::filesystem::path& path, const ImportOptions& options) {
    const MappedFile file(path);
    const std::span<const uint8_t> bytes = file.bytes();
    if (bytes.empty()) fail("the file is empty");
    const ModelFolder folder(path, options.allowed_folders);
    const std::string extension = lower_case_extension(path);
    // A file with no extension, such as an upload, may well be glTF.
    if (extension == ".gltf" || extension == ".glb" || extension.empty() || gltf::is_binary(bytes)) {
        return gltf::read(bytes, folder, options);
    }
    fail("{} files are not supported, only .gltf and .glb", extension);
}

void check_geometry(Imported& imported) {
    bool draws_something = false;
    for (const Mesh& mesh : imported.model.meshes) {
        for (const Primitive& primitive : mesh.primitives) {
            draws_something |= !primitive.indices.empty();
            const auto is_usable = [&](uint32_t index) { return is_finite(primitive.positions[index]); };
            if (!std::ranges::all_of(primitive.indices, is_usable)) {
                imported.warn("some positions are NaN or infinite; what touches them is not drawn");
            }
        }
    }
    if (!draws_something) fail("the scene has nothing to draw");
}

}  // namespace

void Imported::warn(const std::string& warning) {
    if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(warning);
}

Imported import_model(const std::filesystem::path& path, const ImportOptions& options) {
    try {
        Imported imported = import_by_extension(path, options);
        check_geometry(imported);
        return imported;
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }
}

}  // namespace tessera::scene
