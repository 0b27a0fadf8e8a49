#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <random>
#include <system_error>
#include <tessera/replace_file.hpp>

#include "pipeline/api/message.hpp"

namespace tessera {

using detail::message;
using detail::quote;

namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_errno(int number = errno) { throw std::system_error(number, std::generic_category()); }

class File {
public:
    File(const fs::path& path, int flags) : descriptor_(open(path.c_str(), flags | O_WRONLY | O_CLOEXEC, 0666)) {}
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() {
        if (is_open()) close(descriptor_);
    }

    [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
    [[nodiscard]] int descriptor() const { return descriptor_; }

    void write_all(std::span<const uint8_t> bytes) const {
        while (!bytes.empty()) {
            const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
            if (count < 0 && errno != EINTR) throw_errno();
            if (count > 0) bytes = bytes.subspan(size_t(count));
        }
        // NFS reports a full disk only when a descriptor is closed.
        const int copy = fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
        if (copy < 0 || close(copy) != 0) throw_errno();
    }

private:
    int descriptor_;
};

/// Where a chain of links ends, whether or not a file is there. Nothing if it leads through /proc, whose links stand
/// for open descriptors: replacing the file behind one would leave the descriptor on the old file.
std::optional<fs::path> follow_links(fs::path path) {
    while (fs::is_symlink(path)) {
        const fs::path directory = fs::canonical(fs::absolute(path).parent_path());
        if (directory.native().starts_with("/proc/")) return std::nullopt;
        path = directory / fs::read_symlink(path);
    }
    return path;
}

/// Writes a file that has no name until it is whole, so that even a kill leaves nothing. Returns false if the file
/// system cannot do that, or the name has been taken meanwhile.
bool write_and_link(const fs::path& path, std::span<const uint8_t> bytes) {
    const File file(path.parent_path() / ".", O_TMPFILE);
    if (!file.is_open()) return false;
    file.write_all(bytes);
    const std::string unnamed = message("/proc/self/fd/{}", file.descriptor());
    return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

/// Empties the file if it is this user's, still has this name and no other, and is not being written.
bool take_over(const File& file, const fs::path& name) {
    if (!file.is_open() || (flock(file.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)) return false;
    struct stat held{};
    struct stat named{};
    if (fstat(file.descriptor(), &held) != 0 || lstat(name.c_str(), &named) != 0) return false;
    if (held.st_ino != named.st_ino || held.st_uid != geteuid() || held.st_nlink != 1) return false;
    return ftruncate(file.descriptor(), 0) == 0;
}

void write_and_rename(const fs::path& path, const fs::file_status& old, std::span<const uint8_t> bytes) {
    const auto write_through = [&](const File& file, const fs::path& temporary) {
        try {
            file.write_all(bytes);
            if (fs::exists(old)) fs::permissions(temporary, old.permissions());
            fs::rename(temporary, path);
        } catch (...) {
            unlink(temporary.c_str());
            throw;
        }
    };
    // Its name follows from the target's, so what a kill leaves goes with the next write, and does not pile up.
    const fs::path usual = path.parent_path() / message(".tessera-{}.tmp", fs::hash_value(path.filename()));
    if (const File file(usual, O_CREAT | O_NOFOLLOW | O_NONBLOCK); take_over(file, usual)) {
        return write_through(file, usual);
    }
    const fs::path unique = path.parent_path() / message(".tessera-{}-{}.tmp", getpid(), std::random_device()());
    const File file(unique, O_CREAT | O_EXCL);
    if (!file.is_open()) throw_errno();
    write_through(file, unique);
}

void write_atomically(const fs::path& path, const fs::file_status& old, std::span<const uint8_t> bytes) {
    if (fs::exists(old) && access(path.c_str(), W_OK) != 0) throw_errno();
    if (fs::exists(old) || !write_and_link(path, bytes)) write_and_rename(path, old, bytes);
}

void write_in_place(const fs::path& path, std::span<const uint8_t> bytes) {
    const File file(path, O_APPEND);
    if (!file.is_open()) throw_errno();
    file.write_all(bytes);
}

}  // namespace

void replace_file(const fs::path& path, std::span<const uint8_t> bytes) {
    try {
        if (path.empty()) throw_errno(ENOENT);
        const fs::file_status old = fs::status(path);  // Throws for a loop of links.
        const std::optional<fs::path> target = follow_links(path);
        if (target && (!fs::exists(old) || fs::is_regular_file(old))) {
            write_atomically(*target, old, bytes);
        } else {
            write_in_place(path, bytes);
        }
    } catch (const std::system_error& error) {
        throw Error(message("cannot write {}: {}", quote(path.native()), error.code().message()));
    }
}

}  // namespace tessera
