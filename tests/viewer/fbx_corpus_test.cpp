// Other people's FBX files, from the folder that TESSERA_MODELS names.
#include <algorithm>
#include <fstream>

#include "corpus_folder.hpp"
#include "fbx_support.hpp"

namespace tessera::viewer_test {
namespace {

/// An FBX file, and an OBJ file that the authoring program exported of it at one time.
struct ReferencePair {
    std::string fbx;
    std::string obj;
    std::string clip;
    std::string seconds;
    std::string frame;
    std::string caveats;
};

std::vector<ReferencePair> reference_pairs(const std::filesystem::path& list) {
    std::ifstream file(list);
    std::vector<ReferencePair> pairs;
    for (ReferencePair pair; file >> pair.fbx >> pair.obj >> pair.clip >> pair.seconds >> pair.frame;) {
        std::getline(file, pair.caveats);
        if (pair.fbx != "fbx") pairs.push_back(pair);
    }
    return pairs;
}

/// In the space that the reference is in: the file's own, unless a caveat says otherwise.
std::vector<glm::dvec3> points_for(const ReferencePair& pair, scene::Model model) {
    const auto says = [&](const char* caveat) { return pair.caveats.find(caveat) != std::string::npos; };
    if (!says("obj_is_metres")) model.provenance = {};
    if (says("obj_is_metres_Z_up")) model.provenance.axes = glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0);
    for (scene::Node& node : model.nodes) node.hidden |= says("obj_has_only_Cube") && node.name != "Cube";
    if (pair.seconds == "static") return drawn_points(model, scene::rest_pose(model));

    const auto is_meant = [&](const scene::Clip& clip) {
        return pair.clip == "-" || clip.name.find(pair.clip) != std::string::npos;
    };
    const auto clip = std::ranges::find_if(model.clips, is_meant);
    REQUIRE(clip != model.clips.end());
    return drawn_points(model, scene::pose_at(model, *clip, std::stod(pair.seconds) - clip->start));
}

/// How far the loneliest of `points` is from `others`, or `limit` if that is less.
double farthest(const std::vector<glm::dvec3>& points, std::vector<glm::dvec3> others, double limit) {
    const auto x_of = [](const glm::dvec3& point) { return point.x; };
    std::ranges::sort(others, {}, x_of);
    double worst = 0;
    for (const glm::dvec3& point : points) {
        double nearest = limit;
        auto other = std::ranges::lower_bound(others, point.x - limit, {}, x_of);
        for (; other != others.end() && other->x < point.x + nearest && nearest > worst; ++other) {
            nearest = std::min(nearest, glm::distance(point, *other));
        }
        worst = std::max(worst, nearest);
    }
    return worst;
}

TEST_SUITE("corpus" * doctest::skip(corpus_folder().empty())) {
    TEST_CASE("FBX vertices are within 0.5% of the model's size of where the authoring program has them") {
        const std::filesystem::path folder = corpus_folder() / "fbx/ufbx";
        int matches = 0;
        for (const ReferencePair& pair : reference_pairs(folder / "PAIRS.tsv")) {
            INFO(pair.fbx, " against ", pair.obj);
            if (pair.fbx.find("_6100_") != std::string::npos) {
                CHECK_CONTAINS(refusal(folder / pair.fbx), "FBX 6100 is an old layout");
                continue;
            }
            const scene::Imported imported = scene::import_model(folder / pair.fbx);
            const scene::Model reference = scene::import_model(folder / pair.obj).model;
            const std::vector<glm::dvec3> expected = drawn_points(reference, scene::rest_pose(reference));
            const std::vector<glm::dvec3> actual = points_for(pair, imported.model);
            const scene::Bounds bounds = drawn_bounds(reference);
            const double size = glm::distance(bounds.low, bounds.high);
            const double error =
                std::max(farthest(actual, expected, size / 20), farthest(expected, actual, size / 20)) / size;
            matches += error <= 0.005;
            if (pair.fbx.find("_dq_") == std::string::npos) {
                CHECK(error <= 0.005);
            } else {
                CHECK_CONTAINS(imported.warnings.at(0), "dual-quaternion");
            }
        }
        CHECK(matches >= 59);
    }
}

}  // namespace
}  // namespace tessera::viewer_test
