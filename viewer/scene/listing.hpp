// For messages that say what a model has instead of what was asked for.
#pragma once

#include <string>
#include <vector>

namespace tessera::scene {

/// Such as "a, b, c", or "none". A long list is cut short.
inline std::string listing(const std::vector<std::string>& items) {
    constexpr size_t most = 100;
    std::string text = items.empty() ? "none" : items[0];
    for (size_t i = 1; i < items.size() && i < most; ++i) text.append(", ").append(items[i]);
    if (items.size() > most) text.append(" and ").append(std::to_string(items.size() - most)).append(" more");
    return text;
}

/// Of things that have a name and are chosen by index: `0 "Walk", 1 "Run", 2`.
template <class Named>
std::string numbered_listing(const std::vector<Named>& things) {
    std::vector<std::string> items;
    for (const Named& thing : things) {
        items.push_back(std::to_string(items.size()));
        if (!thing.name.empty()) items.back().append(" \"").append(thing.name).append("\"");
    }
    return listing(items);
}

}  // namespace tessera::scene
