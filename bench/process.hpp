// Another run of this program, and messages to and from it.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tessera::bench {

/// One end of a connection between two processes.
class Channel {
public:
    explicit Channel(int socket) : socket_(socket) {}
    /// In a ChildProcess.
    static Channel to_parent();

    /// If the other end has gone, the next receive() tells.
    void send(std::string_view message) const;
    /// Nothing once the other end has gone.
    [[nodiscard]] std::optional<std::string> receive() const;

private:
    int socket_;
};

/// The child is to exit when its channel closes.
class ChildProcess {
public:
    /// `environment` has NAME=VALUE entries, which replace this process's of those names.
    ChildProcess(std::vector<std::string> arguments, std::vector<std::string> environment);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    [[nodiscard]] Channel channel() const { return Channel(socket_); }
    /// Closes the channel, waits for the child, and says how it ended.
    std::string finish();

private:
    int socket_ = -1;
    pid_t id_ = 0;
};

}  // namespace tessera::bench
