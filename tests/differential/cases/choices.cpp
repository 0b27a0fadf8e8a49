#include "tests/differential/cases/choices.hpp"

#include <sstream>

namespace tessera::test {

bool Choices::flag(std::string_view name, uint32_t count) {
    const bool set = one_in(count);
    record_.push_back({name, size_t(set), 2, set ? "yes" : "no"});
    return set;
}

Format Choices::format(std::string_view name, bool (*suits)(const FormatInfo&)) {
    std::vector<Format> options;
    for (size_t i = 1; i < format_count; ++i) {
        const FormatInfo& info = format_info(Format(i));
        // Frames hold no blocks, and the tolerances are not made for steps as coarse as the 16-bit packed formats'.
        if (!info.compressed() && info.channels[0].bits >= 8 && suits(info)) options.push_back(info.format);
    }
    const size_t index = below(options.size());
    record_.push_back({name, index, options.size(), std::string(format_info(options[index]).name)});
    return options[index];
}

std::string Choices::text(double value) {
    std::ostringstream out;
    out << value;
    return out.str();
}

std::string describe(std::span<const Choice> choices) {
    std::string text;
    for (const Choice& choice : choices) text += " " + std::string(choice.name) + "=" + choice.value;
    return text;
}

}  // namespace tessera::test
