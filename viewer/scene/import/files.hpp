// The only way in which importers reach the disk. Errors give the cause and leave naming the file to the caller.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tessera::scene {

/// A file's bytes where the system has them already. Nothing is copied, and parts that are not used are never read.
class MappedFile {
public:
    /// Refuses anything but a regular file, since a pipe or a device might never end.
    explicit MappedFile(const std::filesystem::path& path);

    [[nodiscard]] std::span<const uint8_t> bytes() const { return {start_.get(), size_}; }

private:
    size_t size_ = 0;
    std::shared_ptr<uint8_t> start_;
};

/// A copy of what MappedFile gives.
std::vector<uint8_t> read_file(const std::filesystem::path& path);

/// With its dot.
std::string lower_case_extension(const std::filesystem::path& path);

/// The folder trees that a model's references are confined to: a stranger's upload must not draw the server's files.
/// Nothing outside them is looked at, so no result tells what exists there. Any thread may use it.
class ModelFolder {
public:
    /// The tree that `model` is in, and the `allowed` ones. Throws Error if one of those is not a folder.
    explicit ModelFolder(const std::filesystem::path& model, const std::vector<std::filesystem::path>& allowed = {});

    /// The real path of the file that `reference` names, from the model's folder. It may be written as on another
    /// system: with backslashes, another letter case or Unicode form, or as a path on the author's disk, whose end is
    /// then looked for beside the model, in the usual folders for textures and in the allowed ones. Throws Error if
    /// there is no such file within the trees.
    [[nodiscard]] std::filesystem::path find(const std::string& reference) const;
    [[nodiscard]] std::vector<uint8_t> read(const std::string& reference) const { return read_file(find(reference)); }
    /// All that find() has given.
    [[nodiscard]] std::vector<std::filesystem::path> found() const;

private:
    struct Tree {
        std::filesystem::path real;
        std::filesystem::path given;  ///< Absolute, but perhaps through links.
    };

    [[nodiscard]] std::filesystem::path search(const std::string& reference) const;
    void add_tree(const std::filesystem::path& folder);
    [[nodiscard]] bool contains(const std::filesystem::path& real) const;
    /// Where an absolute path leads; nothing if it breaks off inside a tree. Outside them it is taken at its word.
    [[nodiscard]] std::optional<std::filesystem::path> follow(const std::filesystem::path& path, int& links_left) const;
    [[nodiscard]] std::optional<std::filesystem::path> follow(const std::filesystem::path& path) const;
    /// The tree's real path if `path` is another name for one, or else `path`.
    [[nodiscard]] std::filesystem::path enter(const std::filesystem::path& path) const;
    /// The entry of a real folder that has this name or, failing that, one that reads the same.
    [[nodiscard]] std::optional<std::filesystem::path> entry(const std::filesystem::path& folder,
                                                             const std::filesystem::path& name) const;
    /// In the order in which they are tried.
    [[nodiscard]] std::vector<std::filesystem::path> places_for(const std::filesystem::path& reference) const;

    std::vector<Tree> trees_;  ///< The model's comes first.
    std::vector<std::filesystem::path> search_path_;
    mutable std::mutex mutex_;
    mutable std::vector<std::filesystem::path> found_;
    /// Each folder's entries by their folded names.
    mutable std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> listings_;
};

}  // namespace tessera::scene
