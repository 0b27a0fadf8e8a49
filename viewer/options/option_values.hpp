// From an option's text to its value, whatever the locale. Each function throws Expected.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tessera::viewer {

/// An option's text is not what it takes; the message says what that is.
struct Expected : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Exactly `count` of them, between commas, each from `low` to `high`.
std::vector<double> read_numbers(std::string_view text, size_t count, double low, double high,
                                 const std::string& expected);
std::vector<uint32_t> read_integers(std::string_view text, size_t count, uint32_t low, uint32_t high,
                                    const std::string& expected);

/// `unit` is for the message: "degrees".
double read_number(std::string_view text, double low, double high, std::string_view unit);
uint32_t read_integer(std::string_view text, uint32_t low, uint32_t high);

glm::dvec3 read_point(std::string_view text);
/// An axis such as +Z or -x, or three numbers. The result has length 1.
glm::dvec3 read_direction(std::string_view text);
/// From sRGB, as three numbers from 0 to 1 or as #RRGGBB, to linear.
glm::vec3 read_color(std::string_view text);
/// Which of the words it is.
size_t read_word(std::string_view text, std::span<const std::string_view> words);
/// Any text but none.
std::string read_name(std::string_view text, const std::string& expected);

}  // namespace tessera::viewer
