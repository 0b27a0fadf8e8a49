#include "output/real_path.hpp"

#include <unistd.h>

#include <array>
#include <climits>

namespace tessera::viewer {
namespace {

const std::string& working_folder() {
    static const std::string folder = std::filesystem::current_path() == "/" ? "" : std::filesystem::current_path();
    return folder;
}

/// Leads `real`, which has no slash at its end, along `path`. On strings, since a list may have millions of names.
void walk(std::string& real, std::string_view path, int& links_left) {
    if (path.starts_with('/')) real.clear();
    while (!path.empty()) {
        const std::string_view step = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (step == ".." && !real.empty()) real.erase(real.rfind('/'));
        if (step.empty() || step == "." || step == "..") continue;

        const size_t folder = real.size();
        real.append("/").append(step);
        std::array<char, PATH_MAX> target;
        const ssize_t size = readlink(real.c_str(), target.data(), target.size());
        if (size < 0 || --links_left < 0) continue;
        real.erase(folder);
        walk(real, {target.data(), size_t(size)}, links_left);
    }
}

}  // namespace

std::string real_path(const std::filesystem::path& path) {
    std::string real = path.is_absolute() ? "" : working_folder();
    int links_left = 40;
    walk(real, path.native(), links_left);
    return real;
}

}  // namespace tessera::viewer
