#include <unistd.h>

#include <cerrno>
#include <cstdio>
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

void write_and_close(std::FILE* file, std::span<const uint8_t> bytes) {
    const int write_error = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() ? 0 : errno;
    if (std::fclose(file) != 0) throw_errno();
    if (write_error != 0) throw_errno(write_error);
}

std::FILE* open_file(const fs::path& path, const char* mode) {
    std::FILE* file = std::fopen(path.c_str(), mode);
    if (file == nullptr) throw_errno();
    return file;
}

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

void write_and_rename(const fs::path& path, const fs::file_status& old, std::span<const uint8_t> bytes) {
    if (fs::exists(old) && access(path.c_str(), W_OK) != 0) throw_errno();
    const fs::path temporary = path.parent_path() / message(".tessera-{}-{}.tmp", getpid(), std::random_device()());
    std::FILE* file = open_file(temporary, "wbx");
    try {
        write_and_close(file, bytes);
        if (fs::exists(old)) fs::permissions(temporary, old.permissions());
        fs::rename(temporary, path);
    } catch (...) {
        unlink(temporary.c_str());
        throw;
    }
}

}  // namespace

void replace_file(const fs::path& path, std::span<const uint8_t> bytes) {
    try {
        if (path.empty()) throw_errno(ENOENT);
        const fs::file_status old = fs::status(path);  // Throws for a loop of links.
        const std::optional<fs::path> target = follow_links(path);
        if (target && (!fs::exists(old) || fs::is_regular_file(old))) {
            write_and_rename(*target, old, bytes);
        } else {
            write_and_close(open_file(path, "ab"), bytes);
        }
    } catch (const std::system_error& error) {
        throw Error(message("cannot write {}: {}", quote(path.native()), error.code().message()));
    }
}

}  // namespace tessera
