// A file holds a digest of its key and its bytes, and then the bytes. The files are spread over shelves, which are
// subfolders with an equal share of the space each, so that making room lists only a few of them.
#include "pipeline/spirv/cache/disk_cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "pipeline/spirv/cache/digest.hpp"

namespace tessera::spirv {

namespace {

namespace fs = std::filesystem;

constexpr uint64_t shelves = 16;  ///< One for each first digit of a key.
constexpr std::string_view entry_extension = ".shader";

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    [[nodiscard]] int number() const { return number_; }

private:
    int number_;
};

/// Entries are machine code, so nobody else may have been able to write them.
bool is_private_file(const struct stat& status) {
    return S_ISREG(status.st_mode) && status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

void make_private_folders(const fs::path& folder) {
    fs::path partial;
    for (const fs::path& part : folder) mkdir((partial /= part).c_str(), S_IRWXU);
}

/// True for an unfinished entry too, which a process that was killed leaves behind.
bool is_entry_name(std::string_view name) {
    return name.size() > digest_length && name.substr(digest_length).starts_with(entry_extension);
}

void trim(const fs::path& shelf, uint64_t most_bytes) {
    struct File {
        fs::file_time_type used;
        uint64_t bytes;
        fs::path path;
    };
    std::vector<File> files;
    std::error_code error;
    for (fs::directory_iterator at(shelf, error); !error && at != fs::directory_iterator(); at.increment(error)) {
        if (!is_entry_name(at->path().filename().native())) continue;
        std::error_code gone;
        const uint64_t bytes = at->file_size(gone);
        if (!gone) files.push_back({at->last_write_time(gone), bytes, at->path()});
    }
    std::ranges::sort(files, std::greater(), &File::used);
    uint64_t total = 0;
    for (const File& file : files) {
        total += file.bytes;
        if (total > most_bytes) fs::remove(file.path, error);
    }
}

}  // namespace

fs::path DiskCache::default_folder() {
    if (const char* chosen = std::getenv("TESSERA_SHADER_CACHE")) return chosen;
    const auto absolute_path_in = [](const char* variable) {
        const char* value = std::getenv(variable);
        return value != nullptr && value[0] == '/' ? fs::path(value) : fs::path();
    };
    if (const fs::path caches = absolute_path_in("XDG_CACHE_HOME"); !caches.empty()) return caches / "tessera/shaders";
    if (const fs::path home = absolute_path_in("HOME"); !home.empty()) return home / ".cache/tessera/shaders";
    return {};
}

DiskCache::DiskCache(fs::path folder, uint64_t most_bytes)
    : folder_(std::move(folder)), shelf_bytes_(most_bytes / shelves) {}

fs::path DiskCache::path_of(const std::string& key) const {
    return folder_ / key.substr(0, 1) / (key + std::string(entry_extension));
}

std::optional<std::string> DiskCache::read(const std::string& key) const {
    if (folder_.empty()) return std::nullopt;
    // Opening a named pipe would otherwise wait for a writer.
    const Descriptor file(open(path_of(key).c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC));
    struct stat status{};
    if (fstat(file.number(), &status) != 0 || !is_private_file(status)) return std::nullopt;
    const auto size = size_t(status.st_size);
    if (size < digest_length || size > shelf_bytes_) return std::nullopt;

    std::string contents(size, '\0');
    if (::read(file.number(), contents.data(), size) != ssize_t(size)) return std::nullopt;
    std::string bytes = contents.substr(digest_length);
    if (!contents.starts_with(digest({key, bytes}))) return std::nullopt;
    futimens(file.number(), nullptr);
    return bytes;
}

void DiskCache::write(const std::string& key, std::string_view bytes) {
    if (folder_.empty() || digest_length + bytes.size() > shelf_bytes_) return;
    const std::string contents = digest({key, bytes}).append(bytes);
    const fs::path path = path_of(key);
    make_private_folders(path.parent_path());

    std::string temporary = path.native() + ".XXXXXX";
    const Descriptor file(mkostemp(temporary.data(), O_CLOEXEC));
    if (file.number() < 0) return;
    const bool written = ::write(file.number(), contents.data(), contents.size()) == ssize_t(contents.size());
    if (!written || rename(temporary.c_str(), path.c_str()) != 0) unlink(temporary.c_str());
    trim(path.parent_path(), shelf_bytes_);
}

}  // namespace tessera::spirv
