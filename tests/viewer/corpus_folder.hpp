#pragma once

#include <cstdlib>
#include <filesystem>

namespace tessera::viewer_test {

/// The folder of other people's models that TESSERA_MODELS names, or an empty path.
inline std::filesystem::path corpus_folder() {
    const char* const folder = std::getenv("TESSERA_MODELS");
    return folder != nullptr ? folder : "";
}

}  // namespace tessera::viewer_test
