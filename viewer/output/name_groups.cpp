// A name is text with runs of digits in it. The frame changes the digits of some runs, and nothing else. So two series
// can meet only if they have the same text, and the same digits in each run that no series with that text varies.
#include "output/name_groups.hpp"

#include <algorithm>

namespace tessera::viewer {
namespace {

/// A bit for each run of digits. Runs beyond the 64th share bits, which can only make groups larger.
using Runs = uint64_t;
constexpr Runs all_runs = ~Runs{0};

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Calls `visit` with the text before each run, the run, and its bit. The last run may be empty.
void visit_runs(std::string_view name, auto visit) {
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

}  // namespace

NameGroups::NameGroups(size_t count, const std::function<std::string(size_t)>& name_of) : keyed_(count) {
    for (size_t series = 0; series < count; ++series) {
        const std::string name = name_of(series);
        const Runs own = runs_with_frame(name);
        if (own != 0) varied_by_text_[hash_without(all_runs, name)] |= own;
        keyed_[series] = {hash_without(own, name), series};
    }
    // Names are made again rather than kept: they would take ten times the memory of their keys.
    if (!varied_by_text_.empty()) {
        for (auto& [key, series] : keyed_) key = key_of(name_of(series));
    }
    std::ranges::sort(keyed_);
}

size_t NameGroups::key_of(std::string_view name) const {
    const auto varied = varied_by_text_.find(hash_without(all_runs, name));
    return hash_without(varied == varied_by_text_.end() ? 0 : varied->second, name);
}

void NameGroups::visit_crowded(const std::function<void(std::span<const size_t>)>& visit) const {
    std::vector<size_t> group;
    for (size_t i = 0; i < keyed_.size(); ++i) {
        group.push_back(keyed_[i].second);
        if (i + 1 < keyed_.size() && keyed_[i + 1].first == keyed_[i].first) continue;
        if (group.size() > 1) visit(group);
        group.clear();
    }
}

std::vector<size_t> NameGroups::group_of(std::string_view name) const {
    const size_t key = key_of(name);
    std::vector<size_t> group;
    auto at = std::ranges::lower_bound(keyed_, std::pair<size_t, size_t>(key, 0));
    for (; at != keyed_.end() && at->first == key; ++at) group.push_back(at->second);
    return group;
}

std::vector<size_t> numbers_within(std::string_view name) {
    std::vector<size_t> numbers;
    for (; !name.empty(); name.remove_prefix(1)) {
        size_t number = 0;
        for (const char c : name) {
            if (!is_digit(c)) break;
            number = number * 10 + size_t(c - '0');
            if (number >= any_frame) break;
            numbers.push_back(number);
        }
    }
    return numbers;
}

}  // namespace tessera::viewer
