// Khronos's sample models, from the folder that TESSERA_MODELS names.
#include <cstdlib>

#include "gltf_support.hpp"
#include "scene/import/files.hpp"

namespace tessera::viewer_test {
namespace {

namespace fs = std::filesystem;

const char* const models = std::getenv("TESSERA_MODELS");

/// The files in NAME/glTF, NAME/glTF-Draco and so on, by NAME. The plainest comes first.
std::map<fs::path, std::vector<fs::path>> variants_in(const fs::path& folder) {
    std::map<fs::path, std::vector<fs::path>> variants;
    for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
        const std::string extension = scene::lower_case_extension(path);
        if ((extension == ".gltf" || extension == ".glb") &&
            path.parent_path().filename().string().starts_with("glTF")) {
            variants[path.parent_path().parent_path()].push_back(path);
        }
    }
    for (auto& [name, paths] : variants) std::ranges::sort(paths);
    return variants;
}

/// Half a second into its first clip, if it has one.
scene::Bounds posed_bounds(const scene::Model& model) {
    scene::Figure figure(shared_device(), model);
    if (!model.clips.empty()) figure.set_pose(pose_at(model, model.clips[0], 0.5));
    return figure.bounds();
}

/// In levels, over the pixels that either has drawn on.
double mean_difference(const Image& a, const Image& b) {
    int sum = 0;
    int count = 0;
    for (uint32_t i = 0; i < a.width * a.height; ++i) {
        const Pixel first = pixel_at(a, i % a.width, i / a.width);
        const Pixel second = pixel_at(b, i % a.width, i / a.width);
        if (first == black && second == black) continue;
        for (size_t c = 0; c < 3; ++c, ++count) sum += std::abs(first[c] - second[c]);
    }
    REQUIRE(count > 0);
    return double(sum) / count;
}

TEST_SUITE("corpus" * doctest::skip(models == nullptr || *models == '\0')) {
    TEST_CASE("every variant of a model looks and moves like the plain one") {
        int compared = 0;
        for (const auto& [name, paths] : variants_in(models)) {
            if (paths.size() < 2) continue;
            const scene::Model plain = scene::import_model(paths[0]).model;
            const scene::Bounds rest = scene::Figure(shared_device(), plain).bounds();
            const double size = glm::distance(rest.low, rest.high);
            const scene::Camera camera{.position = rest.center() + size * glm::dvec3(0.4, 0.4, 1),
                                       .focal_point = rest.center()};
            const Image expected = picture_of(plain, camera);
            const scene::Bounds posed = posed_bounds(plain);
            for (const fs::path& path : std::span(paths).subspan(1)) {
                INFO(path.string());
                const scene::Model variant = scene::import_model(path).model;
                CHECK(mean_difference(picture_of(variant, camera), expected) < 2);
                const scene::Bounds bounds = posed_bounds(variant);
                check_near({bounds.low, bounds.high}, {posed.low, posed.high}, float(0.005 * size));
                ++compared;
            }
        }
        CHECK(compared > 0);
    }
}

}  // namespace
}  // namespace tessera::viewer_test
