#include "pipeline/spirv/refusal.hpp"

#include <algorithm>

namespace tessera::spirv {

std::string type_name(ScalarType type, uint32_t rows, uint32_t columns) {
    using detail::message;
    if (columns > 1) return rows == columns ? message("mat{}", rows) : message("mat{}x{}", columns, rows);
    const auto name = [&](const char* scalar, const char* vector) {
        return rows == 1 ? std::string(scalar) : message("{}{}", vector, rows);
    };
    if (type == ScalarType::Uint) return name("uint", "uvec") + " or " + name("bool", "bvec");
    return type == ScalarType::Float ? name("float", "vec") : name("int", "ivec");
}

std::string list_names(std::vector<std::string> names) {
    constexpr size_t most_listed = 40;
    std::erase(names, "");
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    if (names.empty()) return "none";
    std::string list;
    for (size_t index = 0; index < std::min(names.size(), most_listed); ++index) {
        list += (index == 0 ? "" : ", ") + detail::quote(names[index]);
    }
    if (names.size() > most_listed) list += detail::message(" and {} more", names.size() - most_listed);
    return list;
}

}  // namespace tessera::spirv
