#include "bench/process.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <span>
#include <system_error>
#include <utility>

namespace tessera::bench {

namespace {

/// Standard output will not do, since drivers print to it.
constexpr int child_socket = 3;

/// Repeats `step`, a send() or recv(), until it has moved all of `bytes`.
template <class Byte>
bool move_all(std::span<Byte> bytes, auto step) {
    while (!bytes.empty()) {
        const ssize_t moved = step(bytes.data(), bytes.size());
        if (moved < 0 && errno == EINTR) continue;
        if (moved <= 0) return false;
        bytes = bytes.subspan(moved);
    }
    return true;
}

void inherit_the_rest(std::vector<std::string>& environment) {
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        const auto same_name = [&](const std::string& own) {
            return text.starts_with(own.substr(0, own.find('=') + 1));
        };
        if (std::ranges::none_of(environment, same_name)) environment.emplace_back(text);
    }
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

}  // namespace

Channel Channel::to_parent() { return Channel(child_socket); }

void Channel::send(std::string_view message) const {
    const auto step = [this](const void* from, size_t size) { return ::send(socket_, from, size, MSG_NOSIGNAL); };
    const std::array size{message.size()};
    if (move_all(std::as_bytes(std::span<const size_t>(size)), step)) move_all(std::span(message), step);
}

std::optional<std::string> Channel::receive() const {
    const auto step = [this](void* to, size_t size) { return recv(socket_, to, size, 0); };
    size_t size = 0;
    if (!move_all(std::as_writable_bytes(std::span(&size, 1)), step)) return std::nullopt;
    std::string message(size, 0);
    if (!move_all(std::span(message), step)) return std::nullopt;
    return message;
}

ChildProcess::ChildProcess(std::vector<std::string> arguments, std::vector<std::string> environment) {
    inherit_the_rest(environment);
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot connect to a peer's process");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], child_socket);
    const int error = posix_spawn(&id_, "/proc/self/exe", &actions, nullptr, null_terminated(arguments).data(),
                                  null_terminated(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    socket_ = ends[0];
    if (error == 0) return;
    close(socket_);
    throw std::system_error(error, std::generic_category(), "cannot start a peer's process");
}

ChildProcess::~ChildProcess() {
    if (socket_ >= 0) finish();
}

std::string ChildProcess::finish() {
    close(std::exchange(socket_, -1));
    int status = 0;
    waitpid(id_, &status, 0);
    return WIFSIGNALED(status) ? "signal " + std::to_string(WTERMSIG(status))
                               : "exit status " + std::to_string(WEXITSTATUS(status));
}

}  // namespace tessera::bench
