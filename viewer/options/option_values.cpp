#include "options/option_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <glm/geometric.hpp>
#include <memory>
#include <tessera/simd/scalar_math.hpp>

namespace tessera::viewer {
namespace {

/// Positions are floats when they are drawn.
constexpr double farthest = 1e38;

template <class Number>
bool parse_all(std::string_view text, Number& value, auto... base) {
    const char* const first = std::to_address(text.begin());
    const char* const last = first + text.size();
    const auto [end, error] = std::from_chars(first, last, value, base...);
    return error == std::errc() && end == last;
}

template <class Number>
std::vector<Number> read_list(std::string_view text, size_t count, Number low, Number high,
                              const std::string& expected) {
    std::vector<Number> values(count);
    for (size_t i = 0; i < count; ++i) {
        const size_t length = i + 1 < count ? text.find(',') : text.size();
        if (length == std::string_view::npos) throw Expected(expected);
        std::string_view field = text.substr(0, length);
        while (field.starts_with(' ')) field.remove_prefix(1);
        while (field.ends_with(' ')) field.remove_suffix(1);
        if (field.starts_with('+')) field.remove_prefix(1);
        const bool valid = parse_all(field, values[i]) && values[i] >= low && values[i] <= high;
        if (!valid) throw Expected(expected);
        text.remove_prefix(std::min(length + 1, text.size()));
    }
    return values;
}

glm::dvec3 read_vector(std::string_view text, double low, double high, const std::string& expected) {
    const std::vector<double> values = read_numbers(text, 3, low, high, expected);
    return {values[0], values[1], values[2]};
}

}  // namespace

std::vector<double> read_numbers(std::string_view text, size_t count, double low, double high,
                                 const std::string& expected) {
    return read_list(text, count, low, high, expected);
}

std::vector<uint32_t> read_integers(std::string_view text, size_t count, uint32_t low, uint32_t high,
                                    const std::string& expected) {
    return read_list(text, count, low, high, expected);
}

double read_number(std::string_view text, double low, double high, std::string_view unit) {
    return read_numbers(text, 1, low, high, fmt::format("{} from {} to {}", unit, low, high))[0];
}

uint32_t read_integer(std::string_view text, uint32_t low, uint32_t high) {
    return read_integers(text, 1, low, high, fmt::format("a whole number from {} to {}", low, high))[0];
}

glm::dvec3 read_point(std::string_view text) {
    return read_vector(text, -farthest, farthest, "three numbers between commas, such as 9.5,1.8,-2");
}

glm::dvec3 read_direction(std::string_view text) {
    const std::string expected = "an axis such as +Z or -Y, or three numbers that are not all 0";
    const std::string_view axis = text.substr(text.starts_with('+') || text.starts_with('-') ? 1 : 0);
    glm::dvec3 direction(0);
    if (const size_t letter = std::string_view("XYZxyz").find(axis); axis.size() == 1 && letter < 6) {
        direction[int(letter % 3)] = text.starts_with('-') ? -1 : 1;
    } else {
        direction = read_vector(text, -farthest, farthest, expected);
    }
    if (glm::length(direction) < 1 / farthest) throw Expected(expected);
    return glm::normalize(direction);
}

glm::vec3 read_color(std::string_view text) {
    uint32_t code = 0;
    const bool hexadecimal = text.size() == 7 && text.starts_with('#') && parse_all(text.substr(1), code, 16);
    const glm::dvec3 srgb =
        hexadecimal ? glm::dvec3(code >> 16, (code >> 8) & 255, code & 255) / 255.0
                    : read_vector(text, 0, 1, "red, green and blue from 0 to 1, such as 1,0.5,0, or #RRGGBB");
    return {exact::linear_from_srgb(float(srgb.r)), exact::linear_from_srgb(float(srgb.g)),
            exact::linear_from_srgb(float(srgb.b))};
}

size_t read_word(std::string_view text, std::span<const std::string_view> words) {
    const auto found = std::ranges::find(words, text);
    if (found == words.end()) {
        throw Expected(fmt::format("{} or {}", fmt::join(words.first(words.size() - 1), ", "), words.back()));
    }
    return size_t(found - words.begin());
}

std::string read_name(std::string_view text, const std::string& expected) {
    if (text.empty()) throw Expected(expected);
    return std::string(text);
}

}  // namespace tessera::viewer
