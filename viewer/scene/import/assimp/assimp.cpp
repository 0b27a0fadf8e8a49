#include "scene/import/assimp/assimp.hpp"

#include "scene/import/assimp/job.hpp"
#include "scene/import/encoding.hpp"
#include "scene/import/limits.hpp"

namespace tessera::scene::assimp {
namespace {

using Reader = void (*)(const Job&);

Reader reader_for(std::string_view extension) {
    if (extension == ".fbx") return read_fbx;
    if (extension == ".obj") return read_obj;
    if (extension == ".ply") return read_ply;
    return extension == ".stl" ? read_stl : nullptr;
}

}  // namespace

void Job::add_object(const std::string& name, std::vector<Primitive> primitives) const {
    if (primitives.empty()) return;
    model.nodes.push_back({.name = name, .mesh = uint32_t(model.meshes.size())});
    model.meshes.push_back({.name = name, .primitives = std::move(primitives)});
}

bool reads(std::string_view extension) { return reader_for(extension) != nullptr; }

Imported read(std::span<const uint8_t> bytes, const std::filesystem::path& path, const ModelFolder& folder,
              const ImportOptions& options) {
    Imported imported;
    Materials materials(imported, folder);
    Allowance allowance(bytes.size());
    const std::string_view content = as_text(bytes);
    reader_for(lower_case_extension(path))(
        {content, path.stem().string(), folder, imported, imported.model, materials, allowance});
    check_image_limits(imported.model.images);
    materials.interpret_maps(options.threads);
    return imported;
}

}  // namespace tessera::scene::assimp
