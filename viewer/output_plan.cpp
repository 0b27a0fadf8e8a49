#include "output_plan.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "name_template.hpp"
#include "option_table.hpp"

namespace tessera::viewer {
namespace {

namespace fs = std::filesystem;

/// One name for all the ways to a file, whether or not it is there. What cannot be followed fails when it is used.
std::string real_path(const fs::path& path) {
    constexpr int most_links = 40;
    std::error_code error;
    fs::path real = fs::absolute(path);
    // weakly_canonical stops at a link to a file that is not there yet.
    for (int links = 0; links < most_links && fs::is_symlink(real, error); ++links) {
        real = real.parent_path() / fs::read_symlink(real);
    }
    // It also stops following links at the first folder that is not there, even if ".." leads out of that again.
    real = fs::weakly_canonical(fs::weakly_canonical(real, error), error);
    return real.empty() ? fs::absolute(path).lexically_normal() : real;
}

}  // namespace

OutputPlan::OutputPlan(const Options& options) : options_(options) {
    for (const Output output : all_outputs) {
        if (output != Output::Camera && options.output(output) == standard_output && isatty(STDOUT_FILENO) != 0) {
            throw UsageError("standard output is a terminal, which cannot show a picture: redirect it, or name a file");
        }
    }
    for (const fs::path& file : options.files) protect(file);
    if (options.hdri_file) protect(*options.hdri_file);
    for (const fs::path& image : options.channels) {
        if (!image.empty()) protect(image);
    }
    // A clip's length is not known yet, but two frames show whether the names tell frames apart.
    const size_t frames = options.turntable.value_or(options.frame_rate ? 2 : 1);
    for (size_t model = 0; model < std::max<size_t>(options.files.size(), 1); ++model) claim(model, frames);
}

fs::path OutputPlan::path(size_t model, size_t frame, Output output) const {
    const fs::path file = options_.files.empty() ? fs::path(options_.demo.value_or("built-in")) : options_.files[model];
    const std::string& pattern = options_.output(output);
    const std::string name = expand_name(pattern, {file, model, frame});
    // A model's name must neither choose standard output nor, by being empty, the root folder.
    const bool astray = (name == standard_output && name != pattern) || (name.starts_with('/') && pattern[0] != '/');
    return astray ? "./" + name : name;
}

void OutputPlan::claim(size_t model, size_t frames) {
    for (size_t frame = 0; frame < frames; ++frame) {
        for (const Output output : all_outputs) {
            const std::string& pattern = options_.output(output);
            if (!pattern.empty() && pattern != standard_output) add({model, frame, output});
        }
    }
}

void OutputPlan::add(const Claim& claim) {
    const fs::path name = path(claim.model, claim.frame, claim.output);
    std::error_code absent;
    const fs::file_status status = fs::status(name, absent);
    if (fs::is_other(status)) return;  // A device or a pipe takes any number of files.
    const std::string real = real_path(name);
    if (inputs_.contains(real)) refuse_input(claim);
    const Claim& holder = claims_.emplace(real, claim).first->second;
    if (holder != claim) refuse_clash(holder, claim);
    if (fs::exists(status)) replaced_.insert(real);
}

void OutputPlan::protect(const fs::path& input) {
    const std::string real = real_path(input);
    inputs_.insert(real);
    if (const auto found = claims_.find(real); found != claims_.end()) refuse_input(found->second);
}

bool OutputPlan::replaces_within(const fs::path& folder) const {
    const std::string start = fs::path(real_path(folder)) / "";
    const auto next = replaced_.lower_bound(start);
    return next != replaced_.end() && next->starts_with(start);
}

void OutputPlan::refuse_clash(const Claim& first, const Claim& second) const {
    const std::string name = path(second.model, second.frame, second.output);
    if (first.output != second.output) {
        throw UsageError(fmt::format("{} and {} would both write {}: give them different names",
                                     option_name(first.output), option_name(second.output), name));
    }
    if (first.model == second.model) {
        throw UsageError(fmt::format("frames {} and {} would both be written to {}: put {{frame:4}} in {}", first.frame,
                                     second.frame, name, option_name(second.output)));
    }
    const fs::path& one = options_.files[first.model];
    const fs::path& other = options_.files[second.model];
    const char* const cure = first.frame != second.frame          ? "a separator before {frame}"
                             : one.stem() != other.stem()         ? "{model}"
                             : one.filename() != other.filename() ? "{model.ext}"
                                                                  : "{model_folder} or {model_index}";
    throw UsageError(fmt::format("{} and {} would both be written to {}: put {} in {}", one.string(), other.string(),
                                 name, cure, option_name(second.output)));
}

void OutputPlan::refuse_input(const Claim& claim) const {
    throw UsageError(fmt::format("{} would overwrite {}, which is an input: choose another name",
                                 option_name(claim.output), path(claim.model, claim.frame, claim.output).string()));
}

}  // namespace tessera::viewer
