#include "name_clashes.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "name_groups.hpp"
#include "name_template.hpp"
#include "option_table.hpp"
#include "real_path.hpp"

namespace tessera::viewer {
namespace {

struct Claim {
    size_t model = 0;
    size_t frame = 0;
    Output output = Output::Picture;
};

/// A series is all the frames of one output of one model.
class ClashSearch {
public:
    ClashSearch(const OutputPlan& plan, const Options& options) : plan_(plan), frames_(plan.frame_count().value_or(2)) {
        for (const Output output : plan.outputs()) {
            if (options.output(output) != standard_output && !is_sink(output)) outputs_.push_back(output);
        }
    }

    void run() const {
        // Whether names tell frames apart is the same for every model.
        for (size_t series = 0; series < outputs_.size(); ++series) compare({&series, 1}, std::min<size_t>(frames_, 2));
        visit_alike_series(
            plan_.model_count() * outputs_.size(),
            [&](size_t series) { return real_path(path_of(claim_of(series, frames_ > 1 ? any_frame : 0))); },
            [&](std::span<const size_t> group) {
                compare(group, frames_);
                if (!plan_.frame_count()) refuse_open_ended(claim_of(group[0], 0), claim_of(group[1], 0));
            });
    }

private:
    /// One device or pipe takes any number of files.
    [[nodiscard]] bool is_sink(Output output) const {
        const std::filesystem::path name = plan_.path(0, 0, output);
        std::error_code absent;
        return name == plan_.path(plan_.model_count() - 1, 1, output) && is_other(status(name, absent));
    }

    [[nodiscard]] Claim claim_of(size_t series, size_t frame) const {
        return {series / outputs_.size(), frame, outputs_[series % outputs_.size()]};
    }

    [[nodiscard]] std::string path_of(const Claim& claim) const {
        return plan_.path(claim.model, claim.frame, claim.output);
    }

    void compare(std::span<const size_t> group, size_t frames) const {
        std::unordered_map<std::string, Claim> claims;
        for (const size_t series : group) {
            for (size_t frame = 0; frame < frames; ++frame) {
                const Claim claim = claim_of(series, frame);
                const auto [holder, is_new] = claims.emplace(real_path(path_of(claim)), claim);
                if (!is_new) refuse(holder->second, claim);
            }
        }
    }

    [[noreturn]] void refuse(const Claim& first, const Claim& second) const {
        const std::string name = path_of(second);
        const std::string option = option_name(second.output);
        if (first.output != second.output) {
            throw UsageError(fmt::format("{} and {} would both write {}: give them different names",
                                         option_name(first.output), option, name));
        }
        if (first.model == second.model) {
            throw UsageError(fmt::format("frames {} and {} would both be written to {}: put {{frame:4}} in {}",
                                         first.frame, second.frame, name, option));
        }
        throw UsageError(fmt::format("{} and {} would both be written to {}: put {} in {}",
                                     plan_.model_name(first.model), plan_.model_name(second.model), name,
                                     cure_for(first, second), option));
    }

    [[nodiscard]] std::string cure_for(const Claim& first, const Claim& second) const {
        if (first.frame != second.frame) return "a separator before {frame}";
        for (const char* variable : {"{model}", "{model.ext}", "{model_path}"}) {
            const auto value = [&](size_t model) { return expand_name(variable, {plan_.model_name(model)}); };
            if (value(first.model) != value(second.model)) return variable;
        }
        return "{model_index}";
    }

    /// A shard never learns the lengths of the other shards' clips.
    [[noreturn]] void refuse_open_ended(const Claim& first, const Claim& second) const {
        throw UsageError(
            fmt::format("the frames that follow {} and {} could get the same names: put a separator "
                        "between {{frame}} and other digits in {}",
                        path_of(first), path_of(second), option_name(second.output)));
    }

    const OutputPlan& plan_;
    size_t frames_;  ///< A clip's length is not known yet, but two frames show whether the names tell frames apart.
    std::vector<Output> outputs_;
};

}  // namespace

void refuse_clashes(const OutputPlan& plan, const Options& options) { ClashSearch(plan, options).run(); }

}  // namespace tessera::viewer
