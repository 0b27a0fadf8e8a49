#include "scene/import/assimp/fbx/scene.hpp"
#include "scene/import/assimp/text.hpp"
#include "scene/import/encoding.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::assimp {
namespace {

/// Nothing unless the settings name three different axes.
std::optional<glm::dmat3> axes_of(const fbx::Properties& settings) {
    glm::dmat3 axes(0);
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const double axis = settings.number(name, row);
        if (axis < 0 || axis > 2) return {};
        axes[int(axis)][row++] = settings.number(name + "Sign", 1) < 0 ? -1 : 1;
    }
    return glm::determinant(axes) != 0 ? std::optional(axes) : std::nullopt;
}

Provenance provenance_of(const fbx::Document& document, bool binary) {
    const double centimetres = document.settings().number("UnitScaleFactor", 1);
    if (centimetres <= 0) fail("UnitScaleFactor is {}, and must be above 0", centimetres);
    return {.format = fmt::format("FBX {}, {}", document.version(), binary ? "binary" : "ASCII"),
            .generator = document.generator(),
            .metres_per_unit = centimetres / 100,
            .axes = axes_of(document.settings())};
}

void claim_compressed_arrays(const fbx::Record& record, Allowance& allowance) {
    for (const fbx::Value& value : record.values) {
        if (value.compressed) allowance.claim(value.count, sizeof(double));
    }
    for (const fbx::Record& child : record.children) claim_compressed_arrays(child, allowance);
}

}  // namespace

void read_fbx(const Job& job) {
    std::string storage;
    const std::string_view bytes = without_mark(job.bytes, storage);
    const fbx::Document document(bytes);
    claim_compressed_arrays(*document.root().record, job.allowance);
    job.model.provenance = provenance_of(document, fbx::is_binary(bytes));
    fbx::Scene scene{job, document};
    read_nodes(scene);
    read_meshes(scene);
    read_cameras_and_lights(scene);
    read_clips(scene);
    for (const fbx::Object& object : document.objects()) {
        if (object.kind() == "Constraint") job.imported.ignore("constraints");
    }
}

}  // namespace tessera::scene::assimp
