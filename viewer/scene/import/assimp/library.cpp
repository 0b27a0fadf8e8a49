#include "scene/import/assimp/library.hpp"

#include <assimp/BaseImporter.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <assimp/Importer.hpp>

#include "scene/import/failure.hpp"
#include "scene/import/limits.hpp"

namespace tessera::scene::assimp {
namespace {

/// A file system with one file in it.
class OneFile final : public Assimp::IOSystem {
public:
    OneFile(std::string name, std::string_view bytes) : name_(std::move(name)), bytes_(bytes) {}

    bool Exists(const char* name) const override { return name == name_; }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!Exists(name)) return nullptr;
        return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes_.data()), bytes_.size());
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    std::string name_;
    std::string_view bytes_;
};

/// Otherwise Assimp may hand a file to any of its fifty importers, by a look at the content.
void keep_only(Assimp::Importer& importer, const char* format) {
    const Assimp::BaseImporter* wanted = importer.GetImporter(format);
    if (wanted == nullptr) fail("the installed Assimp was built without .{} files", format);
    for (size_t i = importer.GetImporterCount(); i-- > 0;) {
        Assimp::BaseImporter* other = importer.GetImporter(i);
        if (other != wanted && importer.UnregisterLoader(other) == aiReturn_SUCCESS) delete other;
    }
}

struct FaceCount {
    size_t triangles = 0;  ///< That the faces make.
    unsigned most_corners = 0;
};

/// Assimp's PLY importer passes any index on, and its later steps trust them.
FaceCount check_faces(std::span<const aiMesh* const> meshes) {
    FaceCount count;
    for (const aiMesh* mesh : meshes) {
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mFaces ? mesh->mNumFaces : 0)) {
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
                if (index < mesh->mNumVertices) continue;
                fail("vertex {} is used, but the file has only {}", int(index), mesh->mNumVertices);
            }
            count.triangles += std::max(face.mNumIndices, 2U) - 2;
            count.most_corners = std::max(count.most_corners, face.mNumIndices);
        }
    }
    return count;
}

[[noreturn]] void refuse(const Assimp::Importer& importer) {
    std::string reason = importer.GetErrorString();
    std::ranges::replace_if(reason, [](char c) { return uint8_t(c) < ' '; }, ' ');
    fail("the file is broken: {}", reason);
}

}  // namespace

Parsed::Parsed(std::string_view bytes, const char* format, Imported& imported) {
    const auto importer = std::make_shared<Assimp::Importer>();
    const std::string name = fmt::format("model.{}", format);
    keep_only(*importer, format);
    importer->SetIOHandler(new OneFile(name, bytes));
    for (const char* unused :
         {AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
          AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES}) {
        importer->SetPropertyBool(unused, false);
    }
    scene_ = {importer, importer->ReadFile(name, 0)};
    if (!scene_) refuse(*importer);

    const FaceCount before = check_faces(meshes());
    if (before.most_corners <= 3) return;
    model_limits::polygon_corners.check(before.most_corners);
    if (!importer->ApplyPostProcessing(aiProcess_Triangulate)) refuse(*importer);
    if (check_faces(meshes()).triangles < before.triangles) {
        imported.warn("some polygons cross themselves or have no area, and are not drawn whole");
    }
}

}  // namespace tessera::scene::assimp
