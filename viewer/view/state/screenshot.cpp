#include "view/state/screenshot.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <tessera/error.hpp>

namespace tessera::viewer {
namespace {

/// Makes an empty file, unless the name is taken.
bool claim(const std::filesystem::path& path) {
    std::FILE* file = std::fopen(path.c_str(), "wx");
    if (file != nullptr) {
        std::fclose(file);
    } else if (errno != EEXIST) {
        throw Error(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
    }
    return file != nullptr;
}

}  // namespace

std::filesystem::path save_screenshot(const Image& image, const std::filesystem::path& folder, std::string_view stem) {
    for (unsigned number = 1;; ++number) {
        std::filesystem::path path = folder / fmt::format("{}-{:04}.png", stem, number);
        if (!claim(path)) continue;
        try {
            write_png(path, image);
        } catch (...) {
            std::remove(path.c_str());
            throw;
        }
        return path;
    }
}

}  // namespace tessera::viewer
