#include "batch/model_log.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cmath>

#include "json.hpp"
#include "options/name_template.hpp"
#include "output/file_writer.hpp"
#include "report.hpp"

namespace tessera::viewer {
namespace {

std::string log_line(const OutputPlan& plan, size_t model, const Outcome& outcome) {
    constexpr std::array statuses{"rendered", "skipped", "failed", "crashed", "timeout"};
    constexpr std::array kinds{"picture", "depth", "normals", "ids", "camera"};
    Json outputs = Json::object();
    for (const Output output : plan.outputs()) outputs[kinds[size_t(output)]] = plan.path(model, 0, output).string();
    const Json json{
        {"model", plan.model_name(model)},
        {"index", model},
        {"status", statuses[size_t(outcome.status)]},
        {"frames", json_of(outcome.frames)},
        {"written", outcome.files_written},
        {"seconds", std::round(outcome.seconds * 1000) / 1000},
        {"outputs", outputs},
        {"warnings", outcome.warnings},
        {"error", json_of(outcome.error)},
    };
    return text_of(json) + '\n';
}

}  // namespace

ModelLog::ModelLog(std::filesystem::path path) : path_(std::move(path)) {
    if (path_ == standard_output) return;
    make_folder_for(path_);
    file_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file_ < 0) fail(errno);
}

ModelLog::~ModelLog() {
    if (file_ >= 0) close(file_);
}

void ModelLog::add(const OutputPlan& plan, size_t model, const Outcome& outcome) const {
    const std::string line = log_line(plan, model, outcome);
    file_ < 0 ? print_result(line) : append(line);
}

/// In one write, unless the disk is full, so that the lines of several processes do not mix.
void ModelLog::append(std::string_view line) const {
    for (size_t done = 0; done < line.size();) {
        const ssize_t count = write(file_, line.data() + done, line.size() - done);
        if (count < 0) {
            const int error = errno;
            // The next run's first line would be joined to the part.
            if (done > 0) std::ignore = ftruncate(file_, lseek(file_, 0, SEEK_CUR) - off_t(done));
            fail(error);
        }
        done += size_t(count);
    }
}

void ModelLog::fail(int error) const {
    throw Error(fmt::format("cannot write the log \"{}\": {}", path_.string(), std::generic_category().message(error)));
}

}  // namespace tessera::viewer
