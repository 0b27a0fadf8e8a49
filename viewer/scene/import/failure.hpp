// How importers refuse a file.
#pragma once

#include <fmt/core.h>

#include <string_view>
#include <tessera/error.hpp>
#include <vector>

namespace tessera::scene {

template <class... Values>
[[noreturn]] void fail(fmt::format_string<Values...> message, Values&&... values) {
    throw Error(fmt::format(message, std::forward<Values>(values)...));
}

/// Follows an index that came from the file. `kind` names one item, as in "accessor".
template <class T>
const T& look_up(const std::vector<T>& items, int index, std::string_view kind) {
    if (index < 0 || size_t(index) >= items.size()) {
        fail("{} {} is used, but the file has only {}", kind, index, items.size());
    }
    return items[size_t(index)];
}

}  // namespace tessera::scene
