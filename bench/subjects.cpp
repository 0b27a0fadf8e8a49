#include "bench/subjects.hpp"

namespace tessera::bench {

Frame build_frame(const std::string& workload, const Options& options) {
    return build_workload(workload, options.recipe);
}

Subject load(const Backend& backend, const Frame& frame) {
    const std::shared_ptr player = backend.load(frame);
    player->render();
    return {[player] { player->render(); },
            [player, output = frame.output] { return player->read(output, Aspect::All); }};
}

}  // namespace tessera::bench
