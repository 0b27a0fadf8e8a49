// Which file each output of each frame goes to, such that none replaces another or an input.
#pragma once

#include <map>
#include <set>

#include "options.hpp"

namespace tessera::viewer {

class OutputPlan {
public:
    /// Checks all the names that can be known before a model is read. Throws UsageError.
    explicit OutputPlan(const Options& options);

    /// `model` is an index into the options' files.
    [[nodiscard]] std::filesystem::path path(size_t model, size_t frame, Output output) const;

    /// Reserves the names of the model's first `frames`. Throws UsageError.
    void claim(size_t model, size_t frames);
    /// Keeps every output from this file. Throws UsageError if one has claimed it.
    void protect(const std::filesystem::path& input);
    /// Whether a claimed name is that of a file somewhere in this folder's tree.
    [[nodiscard]] bool replaces_within(const std::filesystem::path& folder) const;

private:
    struct Claim {
        size_t model = 0;
        size_t frame = 0;
        Output output = Output::Picture;

        bool operator==(const Claim&) const = default;
    };

    void add(const Claim& claim);
    [[noreturn]] void refuse_clash(const Claim& first, const Claim& second) const;
    [[noreturn]] void refuse_input(const Claim& claim) const;

    const Options& options_;
    // By real paths.
    std::map<std::string, Claim> claims_;
    std::set<std::string> inputs_;
    std::set<std::string> replaced_;
};

}  // namespace tessera::viewer
