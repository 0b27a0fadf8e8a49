// The models of a run, and which file each output of each frame goes to, such that none replaces an input.
#pragma once

#include <functional>
#include <set>
#include <unordered_set>

#include "options/options.hpp"

namespace tessera::viewer {

/// A model is a place in the whole list, whatever the shard. Nothing is kept for each frame.
class OutputPlan {
public:
    /// Reads the list, and checks all the names that can be known before a model is read. Throws UsageError.
    explicit OutputPlan(const Options& options);

    /// The built-in scene counts as one.
    [[nodiscard]] size_t model_count() const { return std::max<size_t>(models_.size(), 1); }
    /// Nothing for the built-in scene.
    [[nodiscard]] std::optional<std::filesystem::path> model_path(size_t model) const;
    [[nodiscard]] std::string model_name(size_t model) const;
    /// The models that fall to this shard.
    [[nodiscard]] const std::vector<size_t>& share() const { return share_; }
    /// Of each model. Nothing if that depends on its clip.
    [[nodiscard]] std::optional<size_t> frame_count() const;
    /// Those that the options ask for.
    [[nodiscard]] const std::vector<Output>& outputs() const { return outputs_; }

    [[nodiscard]] std::filesystem::path path(size_t model, size_t frame, Output output) const;
    /// Whether --skip-existing leaves this file as it is.
    [[nodiscard]] bool keeps(size_t model, size_t frame, Output output) const;

    /// Adds to the inputs, which at first are the files that the options name.
    void protect(const std::filesystem::path& input);
    /// Throws UsageError if a file of the model's first `frames` would replace an input.
    void spare_inputs(size_t model, size_t frames);
    /// Likewise for all of the share, as far as its frames are known.
    void spare_inputs();
    /// Whether that found a file in this folder's tree that will be replaced.
    [[nodiscard]] bool replaces_within(const std::filesystem::path& folder) const;
    [[nodiscard]] bool replaces_any() const { return !folders_with_replaced_.empty(); }

private:
    /// Gives `visit` the real path of each file that is there and will be replaced. Throws UsageError for an input.
    void visit_replaced(size_t model, size_t frames, const std::function<void(const std::string&)>& visit);
    [[nodiscard]] bool is_input(const std::string& real);
    void check_log();

    const Options& options_;
    std::vector<std::string> models_;
    std::vector<size_t> share_;
    std::vector<Output> outputs_;
    std::unordered_set<size_t> input_hashes_;  ///< Of real paths.
    bool models_are_protected_ = false;
    std::set<std::string> folders_with_replaced_;
};

}  // namespace tessera::viewer
