// The names of all outputs of all shards, so every shard gives the same answers.
#pragma once

#include "output/name_groups.hpp"
#include "output/output_plan.hpp"

namespace tessera::viewer {

/// A series is all the frames of one output of one model.
class OutputNames {
public:
    /// Throws UsageError, with a cure, if two outputs would be written to one file.
    OutputNames(const OutputPlan& plan, const Options& options);

    /// Throws UsageError if `input`, the real path of a file that `model` has read, is the name of an output. It may
    /// then be a picture that has taken the place of a missing texture. That model has `frames` frames.
    void refuse_as_input(const std::string& input, size_t model, size_t frames) const;

private:
    struct Claim {
        size_t model = 0;
        size_t frame = 0;
        Output output = Output::Picture;
    };

    [[nodiscard]] Claim claim_of(size_t series, size_t frame) const;
    [[nodiscard]] std::string path_of(const Claim& claim) const;
    void compare(std::span<const size_t> group, size_t frames) const;
    [[noreturn]] void refuse(const Claim& first, const Claim& second) const;
    [[nodiscard]] std::string cure_for(const Claim& first, const Claim& second) const;
    [[noreturn]] void refuse_open_ended(const Claim& first, const Claim& second) const;

    const OutputPlan& plan_;
    size_t frames_;  ///< A clip's length is not known yet, but two frames show whether the names tell frames apart.
    std::vector<Output> outputs_;  ///< Those that go to files.
    NameGroups groups_;
};

}  // namespace tessera::viewer
