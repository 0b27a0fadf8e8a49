// The file of --log: a line of JSON for each model. docs/clusters.md lists the fields.
#pragma once

#include "output/output_plan.hpp"

namespace tessera::viewer {

/// What became of a model.
struct Outcome {
    enum class Status : uint8_t { Rendered, Skipped, Failed, Crashed, TimedOut };

    Status status = Status::Rendered;
    std::optional<size_t> frames{};  ///< Known once it has been read.
    size_t files_written = 0;
    double seconds = 0;
    std::vector<std::string> warnings{};
    std::optional<std::string> error{};
};

class ModelLog {
public:
    /// Adds to the file, or writes to standard output for "-". Throws Error.
    explicit ModelLog(std::filesystem::path path);
    ModelLog(const ModelLog&) = delete;
    ModelLog& operator=(const ModelLog&) = delete;
    ~ModelLog();

    /// Adds a whole line or none. Throws Error.
    void add(const OutputPlan& plan, size_t model, const Outcome& outcome) const;

private:
    void append(std::string_view line) const;
    [[noreturn]] void fail(int error) const;

    std::filesystem::path path_;
    int file_ = -1;
};

}  // namespace tessera::viewer
