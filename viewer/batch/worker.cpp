#include "batch/worker.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <utility>

#include "report.hpp"

namespace tessera::viewer {
namespace {

/// Sends or receives a value, as `move` does its bytes. Both ends are the same program.
template <class Value>
void transfer(Value& value, const auto& move) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
        move(&value, sizeof value);
    } else {
        size_t size = value.size();
        transfer(size, move);
        if constexpr (requires { value.resize(size); }) value.resize(size);
        if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
            if (size > 0) move(value.data(), size * sizeof value[0]);
        } else {
            for (auto& element : value) transfer(element, move);
        }
    }
}

void transfer_news(auto& news, const auto& move) {
    auto& [kind, model, frames, warnings, inputs, files, error] = news;
    [&](auto&... fields) { (transfer(fields, move), ...); }(kind, model, frames, warnings, inputs, files, error);
}

/// It never returns, and runs no destructor of what it shares with the parent.
[[noreturn]] void be_worker(pid_t parent, int pipe, const std::function<void(const SendNews&)>& work) noexcept {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::FILE* const stream = fdopen(pipe, "wb");
    if (getppid() != parent || stream == nullptr) _exit(1);
    const SendNews send = [stream](const News& news) {
        transfer_news(news, [stream](const void* bytes, size_t size) { std::fwrite(bytes, 1, size, stream); });
        std::fflush(stream);
    };
    try {
        work(send);
    } catch (const std::exception& error) {
        send({.kind = News::Kind::Fatal, .error = message_of(error)});
    }
    _exit(0);
}

/// Counts short waits instead of reading a clock, so that the time for which a job is suspended does not count.
bool wait_for_input(int file, std::chrono::duration<double> patience) {
    constexpr std::chrono::milliseconds step(100);
    pollfd input{file, POLLIN, 0};
    for (; patience.count() > 0; patience -= step) {
        if (poll(&input, 1, int(step.count())) > 0) return true;
    }
    return false;
}

std::string describe_end(int status) {
    if (WIFEXITED(status)) return fmt::format("crashed (exit status {})", WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGKILL) return "was killed, perhaps for lack of memory";
    return fmt::format("crashed ({})", strsignal(WTERMSIG(status)));
}

}  // namespace

Worker::Worker(const std::function<void(const SendNews&)>& work) {
    std::signal(SIGCHLD, SIG_DFL);  // If it were ignored, as it may be by inheritance, no status would be kept.
    const pid_t parent = getpid();
    std::array<int, 2> ends{};
    process_ = pipe(ends.data()) == 0 ? fork() : -1;
    if (process_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a worker process");
    close(ends[process_ == 0 ? 0 : 1]);
    if (process_ == 0) be_worker(parent, ends[1], work);
    pipe_ = ends[0];
    fcntl(pipe_, F_SETFL, O_NONBLOCK);
    fcntl(pipe_, F_SETPIPE_SZ, 1 << 20);  // Room for a usual picture. A smaller pipe only takes more turns.
}

News Worker::receive(std::chrono::duration<double> patience) {
    News news;
    transfer_news(news, [&](void* bytes, size_t size) { read_exactly(bytes, size, patience); });
    return news;
}

void Worker::read_exactly(void* bytes, size_t size, std::chrono::duration<double> patience) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = read(pipe_, static_cast<char*>(bytes) + done, size - done);
        if (count == 0) throw WorkerLost(describe_end(stop()), false);
        if (count > 0) {
            done += size_t(count);
        } else if (!wait_for_input(pipe_, patience)) {
            throw WorkerLost(fmt::format("took more than {:g} s (see --timeout)", patience.count()), true);
        }
    }
}

int Worker::stop() {
    int status = 0;
    if (process_ == 0) return status;
    kill(process_, SIGKILL);
    waitpid(std::exchange(process_, 0), &status, 0);
    close(pipe_);
    return status;
}

}  // namespace tessera::viewer
