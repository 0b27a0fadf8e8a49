#include "pipeline/spirv/refusal.hpp"

#include <algorithm>

namespace tessera::spirv {

std::string list_names(std::vector<std::string> names) {
    constexpr size_t most_listed = 40;
    std::erase(names, "");
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    if (names.empty()) return "none";
    std::string list;
    for (size_t index = 0; index < std::min(names.size(), most_listed); ++index)
        list += (index == 0 ? "" : ", ") + detail::quote(names[index]);
    if (names.size() > most_listed) list += detail::message(" and {} more", names.size() - most_listed);
    return list;
}

}  // namespace tessera::spirv
