// `tessera info`.
#include "commands.hpp"
#include "info/info_facts.hpp"
#include "report.hpp"
#include "subject.hpp"

namespace tessera::viewer {

void run_info(const Options& options) {
    scene::Imported imported = load_model(options.files[0], options);
    const scene::Figure figure(Device({.threads = options.threads}), std::move(imported.model));
    Json facts = facts_of(options.files[0], figure);
    facts["warnings"] = imported.warnings;
    print_result(options.json ? text_of(facts, 2) + '\n' : facts_as_text(facts));
}

}  // namespace tessera::viewer
