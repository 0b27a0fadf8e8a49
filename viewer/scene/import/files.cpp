#include "scene/import/files.hpp"

#include <sys/mman.h>
#include <utf8proc.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>

#include "scene/import/encoding.hpp"
#include "scene/import/failure.hpp"
#include "scene/import/memory.hpp"

namespace tessera::scene {

namespace fs = std::filesystem;

namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

/// The same for names that Windows or macOS take for the same. One that is not UTF-8 keeps its other bytes.
std::string folded(const std::string& name) {
    utf8proc_uint8_t* mapped = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), utf8proc_ssize_t(name.size()), &mapped,
                     utf8proc_option_t(UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE));
    if (size < 0) return lower_case(name);
    std::string result(mapped, mapped + size);
    std::free(mapped);
    return result;
}

/// Of names that fold to the same, the first in byte order, whatever the order on the disk.
std::map<std::string, fs::path> entries_by_folded_name(const fs::path& folder) {
    std::map<std::string, fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator(); at.increment(error)) {
        fs::path& kept = entries[folded(at->path().filename())];
        if (kept.empty() || at->path() < kept) kept = at->path();
    }
    return entries;
}

/// With slashes, and with the root in place of a drive.
fs::path as_on_this_system(std::string reference) {
    std::ranges::replace(reference, '\\', '/');
    if (reference.starts_with("file://")) reference.erase(0, 7);
    if (reference.find(":/") == 1) reference.erase(0, 2);
    return fs::path(reference).lexically_normal();
}

}  // namespace

MappedFile::MappedFile(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) fail("{}", error.message());
    if (fs::is_directory(status)) fail("it is a folder, not a file");
    if (!fs::is_regular_file(status)) fail("it is not a regular file");

    const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
    if (!file) fail("{}", std::generic_category().message(errno));
    size_ = fs::file_size(path, error);
    if (error) fail("{}", error.message());
    if (size_ == 0) return;
    void* const start = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
    if (start == MAP_FAILED) fail("{}", std::generic_category().message(errno));
    start_.reset(static_cast<uint8_t*>(start), [size = size_](uint8_t* mapped) { munmap(mapped, size); });
}

std::vector<uint8_t> read_file(const fs::path& path) { return copy_of(MappedFile(path).bytes()); }

std::string lower_case_extension(const fs::path& path) { return lower_case(path.extension().native()); }

ModelFolder::ModelFolder(const fs::path& model, const std::vector<fs::path>& allowed) {
    add_tree(fs::absolute(model).parent_path());
    const fs::path own = trees_[0].real;
    // FBX programs unpack a file's textures into NAME.fbm. Downloads often have "textures" beside the model's folder.
    search_path_ = {own, own / "textures", own / "texture", own / model.stem().concat(".fbm"), own / "../textures"};
    for (const fs::path& folder : allowed) {
        add_tree(folder);
        search_path_.insert(search_path_.end(), {trees_.back().real, trees_.back().real / "textures"});
    }
}

void ModelFolder::add_tree(const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(folder / ".", error);
    if (folder.empty()) error = std::make_error_code(std::errc::no_such_file_or_directory);
    if (error) fail("cannot use the folder \"{}\": {}", folder.string(), error.message());
    trees_.push_back({real, (fs::absolute(folder) / "").lexically_normal().parent_path()});
}

bool ModelFolder::contains(const fs::path& real) const {
    return std::ranges::any_of(
        trees_, [&](const Tree& tree) { return std::ranges::mismatch(tree.real, real).in1 == tree.real.end(); });
}

fs::path ModelFolder::enter(const fs::path& path) const {
    if (contains(path)) return path;
    const std::string name = folded(path);
    for (const Tree& tree : trees_) {
        if (name == folded(tree.real) || name == folded(tree.given)) return tree.real;
    }
    return path;
}

std::optional<fs::path> ModelFolder::entry(const fs::path& folder, const fs::path& name) const {
    std::error_code error;
    if (fs::exists(fs::symlink_status(folder / name, error))) return folder / name;

    const std::scoped_lock lock(mutex_);
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) listing->second = entries_by_folded_name(folder);
    const auto found = listing->second.find(folded(name));
    return found == listing->second.end() ? std::nullopt : std::optional(found->second);
}

std::optional<fs::path> ModelFolder::follow(const fs::path& path, int& links_left) const {
    fs::path at = "/";
    for (const fs::path& name : path.relative_path()) {
        if (name.empty() || name == ".") continue;
        if (name == "..") {
            at = at.parent_path();
        } else if (!contains(at)) {
            at = enter(at / name);
        } else {
            std::optional<fs::path> next = entry(at, name);
            std::error_code error;
            if (next && fs::is_symlink(*next, error)) {
                if (links_left-- == 0) fail("its symbolic links form a loop");
                next = follow(at / fs::read_symlink(*next, error), links_left);
            }
            if (!next || error) return std::nullopt;
            at = *next;
        }
    }
    return at;
}

std::optional<fs::path> ModelFolder::follow(const fs::path& path) const {
    int links_left = 40;
    return follow(path, links_left);
}

std::vector<fs::path> ModelFolder::places_for(const fs::path& reference) const {
    std::vector<fs::path> ends;
    for (const fs::path& name : reference.relative_path()) {
        if (name == "..") continue;
        ends.emplace_back();
        for (fs::path& end : ends) end /= name;
    }
    std::vector<fs::path> places;
    for (const fs::path& end : ends) {
        for (const fs::path& folder : search_path_) places.push_back(folder / end);
    }
    return places;
}

fs::path ModelFolder::find(const std::string& reference) const {
    const fs::path path = search(reference);
    const std::lock_guard lock(mutex_);
    return found_.emplace_back(path);
}

std::vector<fs::path> ModelFolder::found() const {
    const std::lock_guard lock(mutex_);
    return found_;
}

fs::path ModelFolder::search(const std::string& reference) const {
    const fs::path written = as_on_this_system(reference);
    constexpr int most_folders = 64;
    if (reference.empty() || reference.size() > PATH_MAX || reference.find('\0') != std::string::npos ||
        std::ranges::distance(written) > most_folders) {
        fail("it is not a file name");
    }
    const auto is_file = [&](const std::optional<fs::path>& path) {
        std::error_code error;
        return path && contains(*path) && fs::is_regular_file(*path, error);
    };
    const fs::path& own = trees_[0].real;
    const std::optional<fs::path> meant = follow((own / written).lexically_normal());
    if (is_file(meant)) return *meant;

    std::vector<fs::path> places = places_for(written);
    // An archive from Windows may be unpacked with the backslashes left in the names.
    if (reference.find('/') == std::string::npos) places.insert(places.begin(), own / reference);
    for (const fs::path& place : places) {
        if (const std::optional<fs::path> found = follow(place); is_file(found)) return *found;
    }
    if (!meant) fail("{}", std::generic_category().message(ENOENT));
    if (!contains(*meant)) fail("it is outside the model's folder; --allow-folder lets a model read another one");
    fail("it is not a regular file");
}

}  // namespace tessera::scene
