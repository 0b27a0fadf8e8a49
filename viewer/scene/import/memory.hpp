#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace tessera::scene {

/// Asks the system for all the pages of new memory at once, and for huge ones where they fit. Faulting them in one by
/// one takes longer than filling them.
void fetch_pages(void* start, size_t size);

/// Empties `items` and makes room for `count`, which are about to be written.
template <class T>
void make_room(std::vector<T>& items, size_t count) {
    items = std::vector<T>();
    items.reserve(count);
    fetch_pages(items.data(), count * sizeof(T));
}

template <class T>
std::vector<T> copy_of(std::span<const T> items) {
    std::vector<T> copy;
    make_room(copy, items.size());
    copy.assign(items.begin(), items.end());
    return copy;
}

}  // namespace tessera::scene
