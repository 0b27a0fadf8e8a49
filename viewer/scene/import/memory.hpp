#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <vector>

namespace tessera::scene {

/// Empties `items` and makes room for `count`, in huge pages where whole ones fit. Faulting in small pages takes longer
/// than filling them.
template <class T>
void make_room(std::vector<T>& items, size_t count) {
    items = std::vector<T>();
    items.reserve(count);
#ifdef MADV_HUGEPAGE
    constexpr size_t huge_page = size_t{2} << 20;
    const size_t size = count * sizeof(T);
    const size_t before = -reinterpret_cast<uintptr_t>(items.data()) % huge_page;
    if (size < before + huge_page) return;
    madvise(reinterpret_cast<char*>(items.data()) + before, (size - before) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

}  // namespace tessera::scene
