#include "options/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace tessera::viewer {
namespace {

/// Levenshtein's distance, with one row of the table kept.
size_t edits_between(std::string_view from, std::string_view to) {
    std::vector<size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i < row.size(); ++i) {
            const size_t edits = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == to[i - 1] ? 0 : 1)});
            diagonal = std::exchange(row[i], edits);
        }
    }
    return row.back();
}

}  // namespace

std::optional<std::string> meant_by(const std::string& word, std::span<const std::string> names) {
    // Two edits make almost any short word of another.
    const size_t most_edits = word.size() < 7 ? 1 : 2;
    const auto edits_to = [&](const std::string& name) { return edits_between(word, name); };
    const auto nearest = std::ranges::min_element(names, {}, edits_to);
    if (nearest != names.end() && edits_to(*nearest) <= most_edits) return *nearest;

    const auto is_begun = [&](const std::string& name) { return name.starts_with(word); };
    if (std::ranges::count_if(names, is_begun) == 1) return *std::ranges::find_if(names, is_begun);
    return std::nullopt;
}

}  // namespace tessera::viewer
