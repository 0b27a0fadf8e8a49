// A name is text with runs of digits in it. The frame changes the digits of some runs, and nothing else. So two series
// can meet only if they have the same text, and the same digits in each run that no series with that text varies.
#include "name_groups.hpp"

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace tessera::viewer {
namespace {

/// A bit for each run of digits. Runs beyond the 64th share bits, which can only make groups larger.
using Runs = uint64_t;
constexpr Runs all_runs = ~Runs{0};

/// Calls `visit` with the text before each run, the run, and its bit. The last run may be empty.
void visit_runs(std::string_view name, auto visit) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    for (size_t run = 0; !name.empty(); ++run) {
        const auto* const first = std::ranges::find_if(name, is_digit);
        const auto* const last = std::find_if_not(first, name.end(), is_digit);
        visit(std::string_view(name.begin(), first), std::string_view(first, last), Runs{1} << (run % 64));
        name = {last, name.end()};
    }
}

Runs runs_with_frame(std::string_view name) {
    static const std::string frame = std::to_string(any_frame);
    Runs runs = 0;
    visit_runs(name, [&](std::string_view, std::string_view digits, Runs run) {
        if (digits.find(frame) != std::string_view::npos) runs |= run;
    });
    return runs;
}

size_t hash_without(Runs ignored, std::string_view name) {
    std::string kept;
    visit_runs(name, [&](std::string_view text, std::string_view digits, Runs run) {
        kept.append(text).append((ignored & run) != 0 && !digits.empty() ? "0" : digits);
    });
    return std::hash<std::string>()(kept);
}

/// Each series after a key that it shares with all that it could meet.
std::vector<std::pair<size_t, size_t>> keyed_series(size_t count, const std::function<std::string(size_t)>& name_of) {
    std::vector<std::pair<size_t, size_t>> keyed(count);
    std::unordered_map<size_t, Runs> varied_by_text;
    for (size_t series = 0; series < count; ++series) {
        const std::string name = name_of(series);
        const Runs own = runs_with_frame(name);
        if (own != 0) varied_by_text[hash_without(all_runs, name)] |= own;
        keyed[series] = {hash_without(own, name), series};
    }
    if (varied_by_text.empty()) return keyed;

    // Names are made again rather than kept: they would take ten times the memory of their keys.
    for (auto& [key, series] : keyed) {
        const std::string name = name_of(series);
        key = hash_without(varied_by_text[hash_without(all_runs, name)], name);
    }
    return keyed;
}

}  // namespace

void visit_alike_series(size_t count, const std::function<std::string(size_t)>& name_of,
                        const std::function<void(std::span<const size_t>)>& visit) {
    std::vector<std::pair<size_t, size_t>> keyed = keyed_series(count, name_of);
    std::ranges::sort(keyed);

    std::vector<size_t> group;
    for (size_t i = 0; i < keyed.size(); ++i) {
        group.push_back(keyed[i].second);
        if (i + 1 < keyed.size() && keyed[i + 1].first == keyed[i].first) continue;
        if (group.size() > 1) visit(group);
        group.clear();
    }
}

}  // namespace tessera::viewer
