// Output names with variables in them, such as "out/{model}-{frame:4}.png".
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tessera::viewer {

inline constexpr std::string_view standard_output = "-";

struct NameValues {
    std::filesystem::path model = "model";
    size_t model_index = 0;
    size_t frame = 0;
};

/// Two braces stand for one. Throws UsageError for any other brace that is not a variable's.
std::string expand_name(std::string_view pattern, const NameValues& values);

}  // namespace tessera::viewer
