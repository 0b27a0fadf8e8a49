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
    scene::Renderer renderer(scene::Figure(device, std::move(imported.model)), scene::make_studio(device));
    for (const std::string& warning : renderer.warnings()) imported.warn(warning);
    return {scene::frame(renderer.figure(), options.camera, double(options.width) / options.height),
            std::move(renderer), std::move(imported.warnings)};
}

}  // namespace tessera::viewer
