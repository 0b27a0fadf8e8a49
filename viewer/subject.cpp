#include "subject.hpp"

#include "report.hpp"
#include "scene/built_in/still_life.hpp"
#include "scene/import/import.hpp"

namespace tessera::viewer {

void Subject::print_warnings() const {
    for (const std::string& warning : warnings) print_warning(warning);
}

Subject load_subject(const Device& device, const Options& options) {
    scene::Imported imported = options.model ? scene::import_model(*options.model, {.threads = options.threads})
                                             : scene::Imported{scene::make_still_life(options.threads), {}};
    return {scene::frame(imported.model, options.camera, double(options.width) / options.height),
            scene::Renderer(device, imported.model), std::move(imported.warnings)};
}

}  // namespace tessera::viewer
