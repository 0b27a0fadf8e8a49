#include "pipeline/executor/cpu_quota.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <limits>
#include <sstream>
#include <string>

namespace tessera::executor {

namespace {

using std::filesystem::path;

constexpr int64_t no_quota = std::numeric_limits<int>::max();

bool lists_cpu(const std::string& controllers) { return ("," + controllers + ",").find(",cpu,") != std::string::npos; }

/// Each line of the file is "number:controllers:group", and version 2's has no controllers. Empty if there is none.
path own_group(const path& root, bool version_2) {
    std::ifstream file(root / "proc/self/cgroup");
    std::string number, controllers, group;
    while (std::getline(file, number, ':') && std::getline(file, controllers, ':') && std::getline(file, group)) {
        if (version_2 ? controllers.empty() : lists_cpu(controllers)) return group;
    }
    return {};
}

/// Where there is no limit, version 2 has "max", which reads as 0, and version 1 has -1.
int64_t quota_in(const path& folder, bool version_2) {
    int64_t time = 0, period = 0;
    if (version_2) {
        std::ifstream(folder / "cpu.max") >> time >> period;
    } else {
        std::ifstream(folder / "cpu.cfs_quota_us") >> time;
        std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    return time > 0 && period > 0 ? (time - 1) / period + 1 : no_quota;
}

/// The file spells a space, a tab, a newline and a backslash as a backslash and three octal digits.
std::string unescaped(std::string text) {
    for (size_t at = text.find('\\'); at < text.size() && at + 3 < text.size(); at = text.find('\\', at + 1)) {
        text.replace(at, 4, 1, char((text[at + 1] & 7) << 6 | (text[at + 2] & 7) << 3 | (text[at + 3] & 7)));
    }
    return text;
}

/// A line of mountinfo is "id parent device top place ... - type source options". In a container, `top` may be a
/// group well down the tree, and those above it cannot be seen.
int64_t quota_under_mount(const path& root, const std::string& line) {
    const size_t dash = line.find(" - cgroup");
    if (dash == std::string::npos) return no_quota;
    std::string skipped, top, place, type, options;
    std::istringstream(line) >> skipped >> skipped >> skipped >> top >> place;
    std::istringstream(line.substr(dash)) >> skipped >> type >> skipped >> options;
    const bool version_2 = type == "cgroup2";
    if (!version_2 && !lists_cpu(options)) return no_quota;

    const path below = own_group(root, version_2).lexically_relative(unescaped(top));
    if (below.empty() || *below.begin() == "..") return no_quota;
    path folder = root / path(unescaped(place)).relative_path();
    int64_t least = quota_in(folder, version_2);
    for (const path& name : below) least = std::min(least, quota_in(folder /= name, version_2));
    return least;
}

}  // namespace

std::optional<unsigned> cpu_quota(const path& root) {
    int64_t least = no_quota;
    std::ifstream mounts(root / "proc/self/mountinfo");
    for (std::string line; std::getline(mounts, line);) least = std::min(least, quota_under_mount(root, line));
    return least == no_quota ? std::nullopt : std::optional(unsigned(least));
}

}  // namespace tessera::executor
