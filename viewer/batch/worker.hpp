// A child process that reads and draws models, and sends its parent the results. It writes no file and prints nothing,
// so whenever it dies, nothing is left half done.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>

#include "options/options.hpp"

namespace tessera::viewer {

/// A worker says Ready or Fatal, and then goes through its models in order. Of each it says Skipped, or Opened and one
/// Frame after another. Failed may come in place of any of these three.
struct News {
    enum class Kind : uint8_t { Ready, Fatal, Skipped, Opened, Frame, Failed };

    Kind kind = Kind::Ready;
    size_t model = 0;
    size_t frames = 0;  ///< How many the model has, if Skipped or Opened.
    std::vector<std::string> warnings{};
    std::vector<std::string> inputs{};  ///< The other files that the model uses.
    /// A frame's encoded files, by Output; empty for those that are not to be written.
    std::array<std::vector<uint8_t>, all_outputs.size()> files{};
    std::string error{};
};

/// For one thread at a time.
using SendNews = std::function<void(const News&)>;

/// The message says how: "crashed (Segmentation fault)".
struct WorkerLost : std::runtime_error {
    WorkerLost(const std::string& how, bool hang) : std::runtime_error(how), hung(hang) {}

    bool hung;
};

class Worker {
public:
    /// Forks, so the caller must have no other thread. The child does `work`, and dies with the caller.
    explicit Worker(const std::function<void(const SendNews&)>& work);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() { stop(); }

    /// Throws WorkerLost if the worker has ended, or is silent for `patience`.
    News receive(std::chrono::duration<double> patience);

private:
    void read_exactly(void* bytes, size_t size, std::chrono::duration<double> patience);
    /// Gives the status of wait().
    int stop();

    pid_t process_ = 0;
    int pipe_ = -1;
};

}  // namespace tessera::viewer
