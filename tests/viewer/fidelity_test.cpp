// Silhouettes against other renderers' pictures, through the cameras of Khronos's render fidelity tests.
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numbers>

#include "corpus_folder.hpp"
#include "scene/import/files.hpp"
#include "scene/import/images.hpp"
#include "scene/render/renderer.hpp"
#include "support.hpp"

namespace tessera::viewer_test {
namespace {

scene::Camera fidelity_camera(const nlohmann::json& scenario) {
    const nlohmann::json& orbit = scenario["orbit"];
    const double theta = double(orbit["theta"]) * std::numbers::pi / 180;
    const double phi = double(orbit["phi"]) * std::numbers::pi / 180;
    const glm::dvec3 back(std::sin(phi) * std::sin(theta), std::cos(phi), std::sin(phi) * std::cos(theta));
    const std::array<double, 3> target = scenario["target"];
    const glm::dvec3 eye = glm::dvec3(target[0], target[1], target[2]) + back * double(orbit["radius"]);
    return {.position = eye, .focal_point = eye - back, .view_angle = scenario["verticalFoV"]};
}

/// The intersection over the union of the pixels that are mostly opaque.
double silhouette_overlap(const Image& a, const Image& b) {
    double both = 0;
    double either = 0;
    for (size_t alpha = 3; alpha < a.bytes.size(); alpha += 4) {
        const int count = int(a.bytes[alpha] >= 128) + int(b.bytes[alpha] >= 128);
        both += count == 2 ? 1 : 0;
        either += count > 0 ? 1 : 0;
    }
    return both / either;
}

/// The references whose own score says that their camera and their alpha can be trusted.
std::vector<std::string> trusted_references(const nlohmann::json& scenario) {
    std::vector<std::string> names;
    const nlohmann::json scores = scenario.value("silhouetteIoU", nlohmann::json());
    for (const auto& score : scores.items()) {
        if (score.value().is_number() && score.value() >= 0.95) names.push_back(score.key());
    }
    return names;
}

TEST_SUITE("corpus" * doctest::skip(corpus_folder().empty())) {
    TEST_CASE("silhouettes overlap other renderers' by 0.93 or more") {
        const std::filesystem::path folder = corpus_folder() / "fidelity";
        const Device device;
        const scene::Environment studio = scene::make_studio(device);
        int compared = 0;
        for (const nlohmann::json& scenario : nlohmann::json::parse(std::ifstream(folder / "cameras.json"))) {
            const std::vector<std::string> references = trusted_references(scenario);
            if (references.empty()) continue;
            scene::Renderer renderer({device, scene::import_model(folder / scenario["model"]).model}, studio);
            Image picture;
            for (const std::string& name : references) {
                const std::filesystem::path path = folder / scenario["name"] / name;
                const Image reference = scene::decode_image(scene::read_file(path));
                if (picture.width != reference.width || picture.height != reference.height) {
                    picture = renderer.render({reference.width, reference.height}, fidelity_camera(scenario),
                                              {.transparent = true});
                }
                INFO(path.string());
                CHECK(silhouette_overlap(picture, reference) >= 0.93);
                ++compared;
            }
        }
        CHECK(compared > 0);
    }
}

}  // namespace
}  // namespace tessera::viewer_test
