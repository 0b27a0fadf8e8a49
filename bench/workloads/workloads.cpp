#include "bench/workloads/workloads.hpp"

#include <algorithm>
#include <stdexcept>

#include "bench/workloads/scenes.hpp"

namespace tessera::bench {

namespace {

struct Workload {
    std::string_view name;
    void (*build)(FrameBuilder&, Random&);
    std::optional<Extent> fixed_size{};
};

constexpr auto workloads = std::to_array<Workload>({
    {"triangle", scenes::triangle},
    {"dense", scenes::dense},
    {"textured", scenes::textured},
    {"draws", scenes::draws},
    {"thumbnail", scenes::thumbnail, Extent{256, 256}},
    {"multisample", scenes::multisample},
    {"shadow", scenes::shadow},
    {"deferred", scenes::deferred},
    {"pbr", scenes::pbr},
    {"foliage", scenes::foliage},
    {"particles", scenes::particles},
    {"rectangles", scenes::rectangles},
    {"canvas", scenes::canvas},
    {"skinned", scenes::skinned},
    {"lines", scenes::lines},
    {"points", scenes::points},
    {"tessellated", scenes::tessellated},
    {"sprites", scenes::sprites},
    {"interface", scenes::interface},
    {"post", scenes::post},
    {"cad", scenes::cad},
    {"map", scenes::map},
    {"paths", scenes::paths},
    {"scan", scenes::scan},
    {"voxels", scenes::voxels},
    {"layers", scenes::layers},
});

}  // namespace

std::vector<std::string> workload_names() {
    std::vector<std::string> names(workloads.size());
    std::ranges::transform(workloads, names.begin(), &Workload::name);
    return names;
}

Frame build_workload(std::string_view name, const Recipe& recipe) {
    const auto* workload = std::ranges::find(workloads, name, &Workload::name);
    if (workload == workloads.end()) throw std::invalid_argument("there is no workload " + std::string(name));
    FrameBuilder frame(workload->fixed_size.value_or(recipe.size), recipe.scale);
    Random random(recipe.seed);
    workload->build(frame, random);
    return std::move(frame).finish();
}

}  // namespace tessera::bench
