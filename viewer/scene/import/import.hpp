// From a file to a Model.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scene/model.hpp"

namespace tessera::scene {

struct ImportOptions {
    unsigned threads = 0;  ///< 0 means one for each CPU.
    /// Trees in which the model may read files, besides its own. Files that are not where it says are sought there too.
    std::vector<std::filesystem::path> allowed_folders{};
    bool must_draw = true;  ///< Or else a file may have no geometry, as one that holds only a skeleton and its clips.
};

struct Imported {
    Model model;
    /// Each names something in the file that the model lacks or has wrong. None is repeated.
    std::vector<std::string> warnings;
    /// The real paths of the other files that it uses, such as textures.
    std::vector<std::filesystem::path> files{};

    void warn(const std::string& warning);
    /// Adds to Provenance::ignored, unless it is there.
    void ignore(const std::string& feature);
};

/// Whether the name ends as those of glTF, FBX, OBJ, PLY or STL files do, in either case. It does not look at the file.
bool has_model_extension(const std::filesystem::path& path);

/// Reads no file outside the folder tree that `path` is in and the allowed ones. Throws Error, with the path and the
/// cause, if the file is broken, requires what is not supported, or has nothing to draw.
Imported import_model(const std::filesystem::path& path, const ImportOptions& options = {});

}  // namespace tessera::scene
