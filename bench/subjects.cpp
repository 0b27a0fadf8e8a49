#include "bench/subjects.hpp"

#include "bench/frames/compiled_backend.hpp"

namespace tessera::bench {

Frame build_frame(const std::string& workload, const Options& options, std::vector<std::string>& warnings) {
    if (workload == model_row(options)) return build_model_frame(options.model, options.recipe.size, warnings);
    return build_workload(workload, options.recipe);
}

std::unique_ptr<Backend> own_backend(const Device& device, [[maybe_unused]] const Options& options) {
#ifdef TESSERA_BENCH_HAS_COMPILER
    if (options.glsl) return make_compiled_backend(device);
#endif
    return make_tessera_backend(device);
}

Subject load(const Backend& backend, const Frame& frame) {
    const std::shared_ptr player = backend.load(frame);
    player->render();
    return {[player] { player->render(); },
            [player, output = frame.output] { return player->read(output, Aspect::All); },
            [player] { return player->statistics(); }};
}

}  // namespace tessera::bench
