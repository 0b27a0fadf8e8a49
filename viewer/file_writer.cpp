#include "file_writer.hpp"

#include <fmt/core.h>

#include <tessera/error.hpp>
#include <tessera/replace_file.hpp>

#include "name_template.hpp"
#include "report.hpp"

namespace tessera::viewer {
namespace {

/// Takes what it needs out of its arguments, or each job would keep all those before it in memory.
void encode_and_write(std::vector<OutputFile>&& given_files, std::shared_future<void>&& given_turn) {
    const std::vector<OutputFile> files = std::move(given_files);
    const std::shared_future<void> turn = std::move(given_turn);
    std::vector<std::vector<uint8_t>> contents;
    std::exception_ptr failure;
    try {
        for (const OutputFile& file : files) contents.push_back(file.encode());
    } catch (...) {
        failure = std::current_exception();
    }
    // Even after a failure, since the next job waits for this one alone.
    if (turn.valid()) turn.wait();
    if (failure) std::rethrow_exception(failure);
    for (size_t i = 0; i < files.size(); ++i) write_output(files[i].path, contents[i]);
}

}  // namespace

void write_output(const std::filesystem::path& path, std::span<const uint8_t> bytes) {
    if (path == standard_output) return print_result({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    std::error_code error;
    if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
    if (error) throw Error(fmt::format("cannot make the folder for \"{}\": {}", path.string(), error.message()));
    replace_file(path, bytes);
}

void FileWriter::add(std::vector<OutputFile> files, Failure failed) {
    const auto launch = most_pending_ == 0 ? std::launch::deferred : std::launch::async;
    std::shared_future<void> turn = jobs_.empty() ? std::shared_future<void>() : jobs_.back().written;
    jobs_.push_back({std::async(launch, encode_and_write, std::move(files), std::move(turn)), std::move(failed)});
    retire_down_to(most_pending_);
}

void FileWriter::retire_down_to(size_t count) {
    for (; jobs_.size() > count; jobs_.pop_front()) {
        try {
            jobs_.front().written.get();
        } catch (const std::exception& error) {
            jobs_.front().failed(error);
        }
    }
}

}  // namespace tessera::viewer
