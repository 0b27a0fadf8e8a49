#include "output/output_plan.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "options/name_template.hpp"
#include "options/option_table.hpp"
#include "output/model_list.hpp"
#include "output/real_path.hpp"

namespace tessera::viewer {

namespace fs = std::filesystem;

OutputPlan::OutputPlan(const Options& options) : options_(options) {
    for (const Output output : all_outputs) {
        if (output != Output::Camera && options.output(output) == standard_output && isatty(STDOUT_FILENO) != 0) {
            throw UsageError("standard output is a terminal, which cannot show a picture: redirect it, or name a file");
        }
        if (!options.output(output).empty()) outputs_.push_back(output);
    }
    models_ = options.list ? read_model_list(*options.list)
                           : std::vector<std::string>(options.files.begin(), options.files.end());
    for (size_t model = options.shard.index; model < model_count(); model += options.shard.count) {
        share_.push_back(model);
    }

    if (options.list && options.list != standard_output) protect(*options.list);
    if (options.hdri_file) protect(*options.hdri_file);
    for (const fs::path& image : options.channels) {
        if (!image.empty()) protect(image);
    }
    if (options.log && options.log != standard_output) check_log();
    if (!options.skip_existing) spare_inputs();
}

std::optional<fs::path> OutputPlan::model_path(size_t model) const {
    return models_.empty() ? std::nullopt : std::optional<fs::path>(models_[model]);
}

std::string OutputPlan::model_name(size_t model) const {
    return models_.empty() ? options_.demo.value_or("built-in") : models_[model];
}

std::optional<size_t> OutputPlan::frame_count() const {
    if (options_.frame_rate && !options_.turntable) return std::nullopt;
    return options_.turntable.value_or(1);
}

fs::path OutputPlan::path(size_t model, size_t frame, Output output) const {
    const std::string& pattern = options_.output(output);
    const std::string name = expand_name(pattern, {model_name(model), model, frame});
    // A model's name must neither choose standard output nor, by being empty, the root folder.
    const bool astray = (name == standard_output && name != pattern) || (name.starts_with('/') && pattern[0] != '/');
    return astray ? "./" + name : name;
}

bool OutputPlan::keeps(size_t model, size_t frame, Output output) const {
    if (!options_.skip_existing) return false;
    std::error_code not_a_file;
    // A power cut can leave a new file empty, and no output is.
    return fs::file_size(path(model, frame, output), not_a_file) > 0 && !not_a_file;
}

void OutputPlan::protect(const fs::path& input) { input_hashes_.insert(std::hash<std::string>()(real_path(input))); }

bool OutputPlan::is_input(const std::string& real) {
    // Not before, so that a run into a new folder does not look at the models of all the other shards.
    if (!std::exchange(models_are_protected_, true)) {
        for (const std::string& model : models_) protect(model);
    }
    return input_hashes_.contains(std::hash<std::string>()(real));
}

void OutputPlan::check_log() {
    const std::string real = real_path(*options_.log);
    std::error_code absent;
    if (fs::is_regular_file(real, absent) && is_input(real)) {
        throw UsageError(
            fmt::format("--log would add to {}, which is an input: choose another name", options_.log->string()));
    }
    protect(*options_.log);
}

void OutputPlan::visit_replaced(size_t model, size_t frames, const std::function<void(const std::string&)>& visit) {
    for (const Output output : outputs_) {
        if (options_.output(output) == standard_output) continue;
        for (size_t frame = 0; frame < frames; ++frame) {
            if (keeps(model, frame, output)) continue;
            const fs::path name = path(model, frame, output);
            const std::string real = real_path(name);
            if (std::error_code absent; !fs::is_regular_file(real, absent)) continue;
            if (is_input(real)) {
                throw UsageError(fmt::format("{} would overwrite {}, which is an input: choose another name",
                                             option_name(output), name.string()));
            }
            visit(real);
        }
    }
}

void OutputPlan::spare_inputs(size_t model, size_t frames) {
    visit_replaced(model, frames, [](const std::string&) {});
}

void OutputPlan::spare_inputs() {
    const auto note = [&](const std::string& real) { folders_with_replaced_.emplace(real, 0, real.rfind('/') + 1); };
    // Of a clip, the first two frames are all but certain.
    for (const size_t model : share_) visit_replaced(model, frame_count().value_or(2), note);
}

bool OutputPlan::replaces_within(const fs::path& folder) const {
    const std::string start = real_path(folder) + '/';
    const auto next = folders_with_replaced_.lower_bound(start);
    return next != folders_with_replaced_.end() && next->starts_with(start);
}

}  // namespace tessera::viewer
