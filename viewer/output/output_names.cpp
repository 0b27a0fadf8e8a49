#include "output/output_names.hpp"

#include <fmt/core.h>

#include "options/name_template.hpp"
#include "options/option_table.hpp"
#include "output/real_path.hpp"

namespace tessera::viewer {
namespace {

/// One device or pipe takes any number of files.
bool is_sink(const OutputPlan& plan, Output output) {
    const std::filesystem::path name = plan.path(0, 0, output);
    std::error_code absent;
    return name == plan.path(plan.model_count() - 1, 1, output) && is_other(status(name, absent));
}

std::vector<Output> outputs_to_files(const OutputPlan& plan, const Options& options) {
    std::vector<Output> outputs = plan.outputs();
    std::erase_if(outputs,
                  [&](Output output) { return options.output(output) == standard_output || is_sink(plan, output); });
    return outputs;
}

}  // namespace

OutputNames::OutputNames(const OutputPlan& plan, const Options& options)
    : plan_(plan),
      frames_(plan.frame_count().value_or(2)),
      outputs_(outputs_to_files(plan, options)),
      groups_(plan.model_count() * outputs_.size(),
              [&](size_t series) { return real_path(path_of(claim_of(series, frames_ > 1 ? any_frame : 0))); }) {
    // Whether names tell frames apart is the same for every model.
    for (size_t series = 0; series < outputs_.size(); ++series) compare({&series, 1}, std::min<size_t>(frames_, 2));
    groups_.visit_crowded([&](std::span<const size_t> group) {
        compare(group, frames_);
        if (!plan_.frame_count()) refuse_open_ended(claim_of(group[0], 0), claim_of(group[1], 0));
    });
}

void OutputNames::refuse_as_input(const std::string& input, size_t model, size_t frames) const {
    for (const size_t series : groups_.group_of(input)) {
        std::vector<size_t> candidates = numbers_within(input);
        candidates.push_back(0);
        for (const size_t frame : candidates) {
            const Claim claim = claim_of(series, frame);
            const size_t end = claim.model == model ? frames : plan_.frame_count().value_or(any_frame);
            if (frame >= end || real_path(path_of(claim)) != input) continue;
            throw UsageError(fmt::format("it reads {}, which is also the {} of {}: choose another name", path_of(claim),
                                         option_name(claim.output), plan_.model_name(claim.model)));
        }
    }
}

OutputNames::Claim OutputNames::claim_of(size_t series, size_t frame) const {
    return {series / outputs_.size(), frame, outputs_[series % outputs_.size()]};
}

std::string OutputNames::path_of(const Claim& claim) const {
    return plan_.path(claim.model, claim.frame, claim.output);
}

void OutputNames::compare(std::span<const size_t> group, size_t frames) const {
    std::unordered_map<std::string, Claim> claims;
    for (const size_t series : group) {
        for (size_t frame = 0; frame < frames; ++frame) {
            const Claim claim = claim_of(series, frame);
            const auto [holder, is_new] = claims.emplace(real_path(path_of(claim)), claim);
            if (!is_new) refuse(holder->second, claim);
        }
    }
}

void OutputNames::refuse(const Claim& first, const Claim& second) const {
    const std::string name = path_of(second);
    const std::string option = option_name(second.output);
    if (first.output != second.output) {
        throw UsageError(fmt::format("{} and {} would both write {}: give them different names",
                                     option_name(first.output), option, name));
    }
    if (first.model == second.model) {
        throw UsageError(fmt::format("frames {} and {} would both be written to {}: put {{frame:4}} in {}", first.frame,
                                     second.frame, name, option));
    }
    throw UsageError(fmt::format("{} and {} would both be written to {}: put {} in {}", plan_.model_name(first.model),
                                 plan_.model_name(second.model), name, cure_for(first, second), option));
}

std::string OutputNames::cure_for(const Claim& first, const Claim& second) const {
    if (first.frame != second.frame) return "a separator before {frame}";
    for (const char* variable : {"{model}", "{model.ext}", "{model_path}"}) {
        const auto value = [&](size_t model) { return expand_name(variable, {plan_.model_name(model)}); };
        if (value(first.model) != value(second.model)) return variable;
    }
    return "{model_index}";
}

/// A shard never learns the lengths of the other shards' clips.
void OutputNames::refuse_open_ended(const Claim& first, const Claim& second) const {
    throw UsageError(
        fmt::format("the frames that follow {} and {} could get the same names: put a separator "
                    "between {{frame}} and other digits in {}",
                    path_of(first), path_of(second), option_name(second.output)));
}

}  // namespace tessera::viewer
