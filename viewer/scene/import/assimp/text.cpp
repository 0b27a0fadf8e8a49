#include "scene/import/assimp/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace tessera::scene::assimp {

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::string_view take_line(std::string_view& text) {
    const auto length =
        size_t(std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
    const std::string_view line = text.substr(0, length);
    text.remove_prefix(length);
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

std::optional<double> number_in(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    const auto length = size_t(end - word.data());
    if (length < word.size() && word[length] == ',') return number_in(std::string(word).replace(length, 1, "."));
    if (error != std::errc() || length < word.size() || !std::isfinite(value)) return {};
    return value;
}

std::vector<float> take_numbers(std::string_view& text, size_t most) {
    std::vector<float> numbers;
    for (std::string_view rest = text; numbers.size() < most; text = rest) {
        const std::optional<double> number = number_in(take_word(rest));
        if (!number) break;
        numbers.push_back(float(*number));
    }
    return numbers;
}

std::string excerpt(std::string_view text) {
    std::string start(text.substr(0, 32));
    std::ranges::replace_if(start, [](char c) { return uint8_t(c) < ' ' || uint8_t(c) > '~'; }, '?');
    return fmt::format("\"{}{}\"", start, text.size() > start.size() ? "..." : "");
}

}  // namespace tessera::scene::assimp
