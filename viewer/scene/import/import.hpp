// From a file to a Model.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scene/model.hpp"

namespace tessera::scene {

struct ImportOptions {
    unsigned threads = 0;  ///< For decoding images; 0 means one for each CPU.
};

struct Imported {
    Model model;
    /// Each names something in the file that the model lacks or has wrong. None is repeated.
    std::vector<std::string> warnings;

    void warn(const std::string& warning);
};

/// Reads glTF and GLB, and no file outside the folder tree that `path` is in. Throws Error, with the path and the
/// cause, if the file is broken, requires what is not supported, or has nothing to draw.
Imported import_model(const std::filesystem::path& path, const ImportOptions& options = {});

}  // namespace tessera::scene
