// The only way in which importers reach the disk. Errors give the cause and leave naming the file to the caller.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace tessera::scene {

/// Refuses anything but a regular file, since a pipe or a device might never end.
std::vector<uint8_t> read_file(const std::filesystem::path& path);

/// With its dot.
std::string lower_case_extension(const std::filesystem::path& path);

/// The folder tree that a model's references are confined to: a stranger's upload must not draw the server's files.
class ModelFolder {
public:
    explicit ModelFolder(const std::filesystem::path& model);

    /// Throws Error if `reference` leads out of the tree, by "..", by being absolute or through a link.
    [[nodiscard]] std::vector<uint8_t> read(const std::string& reference) const;

private:
    std::filesystem::path root_;
};

}  // namespace tessera::scene
